clotscan_library(warning
  charts.cpp coded_history.cpp feature_file.cpp hourly_features.cpp hourly_risks.cpp
  prediction_times.cpp stay_reader.cpp training_set.cpp training_table.cpp warning_model.cpp)
target_link_libraries(clotscan_warning
  PUBLIC clotscan::clinical clotscan::clinical_scores clotscan::risk
  PRIVATE clotscan::parallel)
