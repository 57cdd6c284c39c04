clotscan_tests(workspace durability_test.cpp import_test.cpp labelling_test.cpp
  LINK clotscan::workspace)
