# These spend their time in Node.js and the browser, where the sanitizers see nothing.
if(CMAKE_BUILD_TYPE STREQUAL "Sanitize")
  return()
endif()

set(run ${CMAKE_CURRENT_SOURCE_DIR}/run_tests.sh ${PROJECT_BINARY_DIR})
add_test(NAME Web.Logic COMMAND ${run} logic)
add_test(NAME Web.PagesIfChromiumIsOnPath COMMAND ${run} chromium)
set_tests_properties(Web.PagesIfChromiumIsOnPath PROPERTIES
  SKIP_RETURN_CODE 77 RUN_SERIAL ON TIMEOUT 900)
