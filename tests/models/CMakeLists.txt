clotscan_tests(metrics
  metrics/kappa_test.cpp metrics/predictions_test.cpp metrics/scores_test.cpp
  LINK clotscan::metrics)
clotscan_tests(assessment risk/assessment_test.cpp shap_test.cpp LINK clotscan::assessment)
clotscan_tests(models
  class_names_test.cpp model_file_test.cpp prediction_table_test.cpp evaluation/evaluation_test.cpp
  explanation/word_weights_test.cpp
  hybrid/fitting_test.cpp hybrid/learning_test.cpp trained/training_test.cpp
  LINK clotscan::trained)
add_subdirectory(learners)
clotscan_tests(nets neural/nets/nets_test.cpp LINK clotscan::nets)
clotscan_tests(bert neural/bert_test.cpp neural/kernels_test.cpp
  LINK clotscan::bert clotscan::checkpoint clotscan::tables)
find_package(OpenSSL REQUIRED)
clotscan_tests(checkpoint neural/checkpoint/checkpoint_test.cpp neural/checkpoint/download_test.cpp
  LINK clotscan::checkpoint clotscan::model_file clotscan::tables OpenSSL::Crypto)
clotscan_tests(risk risk/pipeline_test.cpp risk/reading_test.cpp LINK clotscan::risk)
clotscan_tests(neural_training neural/training/fit_test.cpp LINK clotscan::neural_training clotscan::trained)
clotscan_tests(warning risk/warning_test.cpp LINK clotscan::warning)
