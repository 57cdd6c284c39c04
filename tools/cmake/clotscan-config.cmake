# What find_package(clotscan) reads.

include(${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/clotscan-targets.cmake)
