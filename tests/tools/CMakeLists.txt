find_package(nlohmann_json REQUIRED)

clotscan_tests(cli cli/commands_test.cpp LINK clotscan::program_tests nlohmann_json::nlohmann_json)
