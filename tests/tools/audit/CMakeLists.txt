clotscan_tests(audit audit_test.cpp code_table_test.cpp command_test.cpp join_test.cpp
  summary_test.cpp
  LINK clotscan::audit clotscan::program_tests)
