# What `cmake --install` gives, beside the libraries and modules that targets.cmake installs.

# The program finds its modules and a conda environment's libraries wherever the prefix is moved.
set_target_properties(clotscan PROPERTIES
  INSTALL_RPATH "$ORIGIN/../${CLOTSCAN_MODULE_DIR};$ORIGIN/../lib" ${CLOTSCAN_FINAL_RPATH})
install(TARGETS clotscan DESTINATION bin)

install(DIRECTORY corpora nlp embeddings models active_learning tools
  DESTINATION include/clotscan
  FILES_MATCHING PATTERN *.h
  REGEX "/tools/(bench|cli|cmake|lint|packaging|setup|spark|web/node_modules|web/src)$" EXCLUDE)

set(config_dir lib/cmake/clotscan)
include(CMakePackageConfigHelpers)
write_basic_package_version_file(clotscan-config-version.cmake COMPATIBILITY SameMinorVersion)
install(EXPORT clotscan-targets NAMESPACE clotscan:: DESTINATION ${config_dir})
install(FILES tools/cmake/clotscan-config.cmake tools/cmake/dependencies.cmake
  ${PROJECT_BINARY_DIR}/clotscan-config-version.cmake
  DESTINATION ${config_dir})

# A machine with no network still has the manual, and something to try.
install(FILES README.md CHANGELOG.md DESTINATION share/doc/clotscan)
install(DIRECTORY docs DESTINATION share/doc/clotscan)
install(FILES corpora/samples/reports.csv DESTINATION share/clotscan)
install(DIRECTORY tools/packaging/example DESTINATION share/clotscan)
install(DIRECTORY tools/spark DESTINATION share/clotscan FILES_MATCHING PATTERN *.py
  PATTERN __pycache__ EXCLUDE)
foreach(bundle IN ITEMS app report)
  install(FILES ${PROJECT_BINARY_DIR}/tools/web/${bundle}/licenses.md
    DESTINATION share/doc/clotscan RENAME bundled-licences-${bundle}.md)
endforeach()
