cmake_minimum_required(VERSION 3.28)
project(clotscan VERSION 0.2.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(tools/cmake/dependencies.cmake)
include(tools/cmake/targets.cmake)
include(tools/cmake/embed.cmake)

# Each folder may use only those above it.
add_subdirectory(corpora)
add_subdirectory(nlp)
add_subdirectory(embeddings)
add_subdirectory(models)
add_subdirectory(active_learning)
add_subdirectory(tools)

include(tools/cmake/install.cmake)

if(PROJECT_IS_TOP_LEVEL)
  include(CTest)
  if(BUILD_TESTING)
    add_subdirectory(tests)
  endif()
endif()
