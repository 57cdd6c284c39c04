clotscan_tests(server access_test.cpp audit_test.cpp calculator_test.cpp durability_test.cpp
  demo_test.cpp labelling_test.cpp lexicon_test.cpp overview_test.cpp risk_training_test.cpp served.cpp
  watch_test.cpp
  LINK clotscan::program_tests clotscan::server clotscan_httplib SQLite3::SQLite3)
