clotscan_tests(corpora label_test.cpp LINK clotscan::records)
