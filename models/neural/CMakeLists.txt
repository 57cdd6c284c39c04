clotscan_library(weights weights.cpp)
target_link_libraries(clotscan_weights PUBLIC clotscan::records)
