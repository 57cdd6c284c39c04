# What find_package(clotscan) reads.

block(SCOPE_FOR VARIABLES)
  # In a conda environment, the libraries beside Clotscan must come before the system's.
  cmake_path(SET prefix NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../../..)
  list(APPEND CMAKE_PREFIX_PATH ${prefix})
  include(${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake)
endblock()
include(${CMAKE_CURRENT_LIST_DIR}/clotscan-targets.cmake)
