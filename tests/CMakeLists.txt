find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

# Test code takes longer to optimise than to run.
set(test_options -O0)
clotscan_headers(test ${CLOTSCAN_USUAL_HEADERS} <gmock/gmock.h> <rapidcheck/gtest.h>)
target_link_libraries(clotscan_test_headers PRIVATE GTest::gmock rapidcheck)
target_compile_options(clotscan_test_headers PRIVATE ${test_options})

# clotscan_tests(<name> <source>... LINK <library>...) adds the test program <name>_tests.
function(clotscan_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" LINK)
  add_executable(${name}_tests ${arg_UNPARSED_ARGUMENTS})
  target_link_libraries(${name}_tests PRIVATE ${arg_LINK} GTest::gmock_main rapidcheck)
  target_compile_definitions(${name}_tests PRIVATE CLOTSCAN_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_compile_options(${name}_tests PRIVATE ${test_options})
  clotscan_reuse_headers(${name}_tests test)
  gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES)
endfunction()

# For tests that run the program through support/program.h.
add_library(clotscan_program_tests INTERFACE)
add_library(clotscan::program_tests ALIAS clotscan_program_tests)
target_link_libraries(clotscan_program_tests INTERFACE clotscan_settings fmt::fmt)
target_compile_definitions(clotscan_program_tests
  INTERFACE CLOTSCAN_PROGRAM_DIR="$<TARGET_FILE_DIR:clotscan>")
add_dependencies(clotscan_program_tests clotscan)

add_subdirectory(corpora)
add_subdirectory(nlp)
add_subdirectory(embeddings)
add_subdirectory(models)
add_subdirectory(active_learning)
add_subdirectory(tools)
add_subdirectory(fuzz)
add_subdirectory(web)
add_subdirectory(docs)
