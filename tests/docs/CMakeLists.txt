# Other tests run these commands under the sanitizers.
if(CMAKE_BUILD_TYPE STREQUAL "Sanitize")
  return()
endif()

add_test(NAME Docs.EveryLinkAndAnchorResolves
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/links_test.sh ${PROJECT_SOURCE_DIR})

# The folder's date tells of a new guide. The glob's own check would run before every command.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/guides)
file(GLOB guides ${PROJECT_SOURCE_DIR}/docs/guides/*.md)
foreach(guide IN LISTS guides)
  cmake_path(GET guide STEM name)
  add_test(NAME Docs.TheGuidesCommandsRun/${name}
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/guide_test.sh $<TARGET_FILE:clotscan> ${guide})
endforeach()
