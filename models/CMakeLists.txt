add_subdirectory(learners)
add_subdirectory(neural)
add_subdirectory(risk)

clotscan_library(metrics
  metrics/bootstrap.cpp metrics/calibration.cpp metrics/confusion_matrix.cpp metrics/estimate.cpp
  metrics/kappa.cpp metrics/poisson.cpp metrics/probabilities.cpp metrics/ranking.cpp
  metrics/regression.cpp
  metrics/score_text.cpp metrics/scores.cpp metrics/threshold.cpp)
target_link_libraries(clotscan_metrics PRIVATE clotscan::parallel)

clotscan_library(shap shap/sampled_shap.cpp shap/shap.cpp shap/tree_shap.cpp)
target_link_libraries(clotscan_shap PUBLIC clotscan::learners PRIVATE clotscan::parallel)

# What a run of `risk train` found, as text and as JSON.
clotscan_library(assessment risk/assessment.cpp risk/assessment_json.cpp risk/assessment_text.cpp)
target_link_libraries(clotscan_assessment
  PUBLIC clotscan::metrics clotscan::shap
  PRIVATE nlohmann_json::nlohmann_json)

clotscan_library(models
  class_names.cpp evidence.cpp prediction_table.cpp reader_classifier.cpp
  explanation/passages.cpp explanation/word_weights.cpp explanation/word_weights_json.cpp
  evaluation/answer.cpp evaluation/evaluation.cpp
  evaluation/evaluation_json.cpp evaluation/evaluation_text.cpp)
target_link_libraries(clotscan_models
  PUBLIC clotscan::metrics clotscan::nlp clotscan::tables
  PRIVATE ICU::uc nlohmann_json::nlohmann_json)

clotscan_library(hybrid
  hybrid/design.cpp hybrid/dual_ascent.cpp hybrid/features.cpp hybrid/model.cpp hybrid/problem.cpp
  hybrid/reader_vote.cpp hybrid/temperature.cpp hybrid/training.cpp)
target_link_libraries(clotscan_hybrid
  PUBLIC clotscan::learners clotscan::nlp
  PRIVATE clotscan::models clotscan::parallel)

clotscan_library(model_file checksum.cpp model_file.cpp)
target_link_libraries(clotscan_model_file PRIVATE clotscan::models clotscan_external::sodium)

# Classifiers of reports that learn from labels, and their files.
clotscan_library(trained
  trained/comparison.cpp trained/neural_trainer.cpp
  trained/decision.cpp trained/hybrid_scorer.cpp trained/methods.cpp trained/site_reader.cpp
  trained/trained_classifier.cpp trained/training.cpp trained/training_set.cpp
  trained/vector_scorer.cpp)
target_link_libraries(clotscan_trained
  PUBLIC clotscan::embeddings clotscan::hybrid clotscan::model_file clotscan::models
  PRIVATE clotscan::neural_training clotscan::parallel)

clotscan_library(distillation
  distillation/distillation.cpp distillation/likeness.cpp distillation/opinions.cpp
  distillation/variants.cpp)
target_link_libraries(clotscan_distillation
  PUBLIC clotscan::trained
  PRIVATE clotscan::neural_training clotscan::parallel nlohmann_json::nlohmann_json)
