clotscan_library(calculator calculator.cpp chart_form.cpp table_form.cpp track_record.cpp)
target_link_libraries(clotscan_calculator
  PUBLIC clotscan::risk
  PRIVATE clotscan::warning nlohmann_json::nlohmann_json)
# The time goes in the predictor.
clotscan_optimise_lightly(clotscan_calculator)
