# A program without the sanitizers cannot link libraries that have them.
if(NOT CMAKE_BUILD_TYPE STREQUAL "Sanitize")
  add_test(NAME Install.TheProgramAndTheExampleRunFromAMovedPrefix
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install_test.sh ${PROJECT_BINARY_DIR})
endif()
