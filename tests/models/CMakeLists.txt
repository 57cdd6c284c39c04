clotscan_tests(metrics metrics/scores_test.cpp LINK clotscan::metrics)
clotscan_tests(models evaluation/evaluation_test.cpp prediction_table_test.cpp LINK clotscan::models)
