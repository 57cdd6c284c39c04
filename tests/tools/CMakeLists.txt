find_package(nlohmann_json REQUIRED)

clotscan_tests(cli cli/commands_test.cpp LINK clotscan::program_tests nlohmann_json::nlohmann_json)
clotscan_tests(vectors_cli cli/vectors_test.cpp LINK clotscan::program_tests)
