clotscan_tests(cli cli/commands_test.cpp cli/old_models_test.cpp cli/training_test.cpp
  LINK clotscan::program_tests clotscan::nlp clotscan::tables nlohmann_json::nlohmann_json)
add_subdirectory(workspace)
clotscan_tests(workspace_cli cli/workspace_test.cpp LINK clotscan::program_tests clotscan::workspace)
clotscan_tests(vectors_cli cli/vectors_test.cpp LINK clotscan::program_tests)
add_subdirectory(server)
clotscan_tests(simulate_cli cli/simulate_test.cpp LINK clotscan::program_tests)
clotscan_tests(distill_cli cli/distill_test.cpp
  LINK clotscan::program_tests clotscan::distillation nlohmann_json::nlohmann_json)
add_subdirectory(audit)
add_subdirectory(surveillance)
clotscan_tests(risk_cli cli/risk_test.cpp LINK clotscan::program_tests clotscan::risk)
clotscan_tests(neural_cli cli/neural_test.cpp LINK clotscan::program_tests)
clotscan_tests(warning_cli cli/risk_warning_test.cpp
  LINK clotscan::program_tests clotscan::tables nlohmann_json::nlohmann_json)
add_subdirectory(packaging)
add_subdirectory(spark)
