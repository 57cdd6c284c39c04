clotscan_library(nlp reading.cpp vessel.cpp)
target_link_libraries(clotscan_nlp PUBLIC clotscan::records)
