clotscan_tests(demo hospital_test.cpp report_generator_test.cpp
  LINK clotscan::demo clotscan::nlp clotscan::tables)
