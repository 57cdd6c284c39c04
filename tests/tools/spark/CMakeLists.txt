add_test(NAME Spark.JobIfAskedFor
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run_tests.sh $<TARGET_FILE:clotscan>)
set_tests_properties(Spark.JobIfAskedFor PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 900)
