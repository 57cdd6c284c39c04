find_package(nlohmann_json REQUIRED)

clotscan_library(metrics
  metrics/calibration.cpp metrics/confusion_matrix.cpp metrics/estimate.cpp metrics/scores.cpp)

clotscan_library(models
  evidence.cpp prediction_table.cpp reader_classifier.cpp
  evaluation/answer.cpp evaluation/evaluation.cpp
  evaluation/evaluation_json.cpp evaluation/evaluation_text.cpp)
target_link_libraries(clotscan_models
  PUBLIC clotscan::metrics clotscan::nlp clotscan::tables
  PRIVATE ICU::uc nlohmann_json::nlohmann_json)
