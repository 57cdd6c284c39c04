find_package(nlohmann_json REQUIRED)
find_library(SODIUM_LIBRARY sodium REQUIRED)

add_subdirectory(learners)
add_subdirectory(neural)

clotscan_library(metrics
  metrics/calibration.cpp metrics/confusion_matrix.cpp metrics/estimate.cpp metrics/kappa.cpp
  metrics/scores.cpp)

clotscan_library(models
  class_names.cpp evidence.cpp prediction_table.cpp reader_classifier.cpp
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

# Classifiers of reports that learn from labels, and their files.
clotscan_library(trained
  checksum.cpp model_file.cpp
  trained/decision.cpp trained/hybrid_scorer.cpp trained/methods.cpp trained/site_reader.cpp
  trained/trained_classifier.cpp trained/training.cpp trained/training_set.cpp
  trained/vector_scorer.cpp)
target_link_libraries(clotscan_trained
  PUBLIC clotscan::embeddings clotscan::hybrid clotscan::models
  PRIVATE clotscan::nets clotscan::parallel ${SODIUM_LIBRARY})
