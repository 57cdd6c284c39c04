set(parsers
  clotscan::calculator clotscan::checkpoint clotscan::clinical clotscan::trained
  nlohmann_json::nlohmann_json)
clotscan_tests(fuzz finds_test.cpp targets.cpp LINK ${parsers})

# Only Clang has libFuzzer: see fuzz.sh.
add_executable(fuzzer EXCLUDE_FROM_ALL fuzzer.cpp targets.cpp)
target_link_libraries(fuzzer PRIVATE ${parsers})
target_compile_definitions(fuzzer PRIVATE CLOTSCAN_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(fuzzer PRIVATE ${test_options})
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
set_target_properties(fuzzer PROPERTIES ENABLE_EXPORTS ON)
