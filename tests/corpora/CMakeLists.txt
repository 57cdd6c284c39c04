clotscan_tests(corpora label_test.cpp LINK clotscan::records)

add_subdirectory(demo)
