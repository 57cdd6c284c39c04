clotscan_library(records label.cpp)
target_link_libraries(clotscan_records PUBLIC fmt::fmt)
