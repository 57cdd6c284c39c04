clotscan_tests(active_learning
  loop_test.cpp simulation_test.cpp stopping_test.cpp strategies_test.cpp
  LINK clotscan::simulation clotscan::demo)
