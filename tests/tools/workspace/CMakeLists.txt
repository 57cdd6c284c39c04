clotscan_tests(workspace audit_test.cpp feed_test.cpp durability_test.cpp episodes_test.cpp
  identity_test.cpp import_test.cpp labelling_test.cpp old_workspaces_test.cpp
  LINK clotscan::workspace)
