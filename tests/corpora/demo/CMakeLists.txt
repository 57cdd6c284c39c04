clotscan_tests(demo report_generator_test.cpp LINK clotscan::demo)
