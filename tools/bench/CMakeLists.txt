add_executable(forest_timer forest_timer.cpp)
target_link_libraries(forest_timer PRIVATE clotscan::learners)
add_executable(step_timer step_timer.cpp)
target_link_libraries(step_timer PRIVATE clotscan::active_learning)
