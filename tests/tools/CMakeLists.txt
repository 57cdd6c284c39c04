find_package(nlohmann_json REQUIRED)

clotscan_tests(cli cli/commands_test.cpp LINK clotscan::records nlohmann_json::nlohmann_json)
target_compile_definitions(cli_tests PRIVATE CLOTSCAN_PROGRAM_DIR="$<TARGET_FILE_DIR:clotscan>")
add_dependencies(cli_tests clotscan)
