add_executable(forest_timer forest_timer.cpp)
target_link_libraries(forest_timer PRIVATE clotscan::learners)
