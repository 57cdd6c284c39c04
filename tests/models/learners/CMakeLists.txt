clotscan_tests(learners
  classifier_contract_test.cpp peers_test.cpp regressor_contract_test.cpp table_learners_test.cpp
  trees_test.cpp
  LINK clotscan::learners clotscan::shared_library)
clotscan_tests(openi openi_test.cpp LINK clotscan::program_tests)
