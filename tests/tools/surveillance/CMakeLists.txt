clotscan_tests(surveillance episode_test.cpp rates_test.cpp LINK clotscan::surveillance)
