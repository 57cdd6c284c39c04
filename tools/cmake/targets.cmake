# Gives every target the same include root and warnings.

add_library(clotscan_settings INTERFACE)
target_include_directories(clotscan_settings INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
# Designated initializers that leave members at their defaults are how options are written here.
target_compile_options(clotscan_settings INTERFACE
  $<BUILD_INTERFACE:-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers>)

# clotscan_library(<name> <source>...) adds the static library clotscan::<name>.
function(clotscan_library name)
  add_library(clotscan_${name} STATIC ${ARGN})
  add_library(clotscan::${name} ALIAS clotscan_${name})
  target_link_libraries(clotscan_${name} PUBLIC clotscan_settings)
endfunction()

# clotscan_module(<name> <source>...) adds clotscan_<name>.so beside the programs, for code that
# links a C++ library that is slow to load. corpora/shared_library.h opens it.
function(clotscan_module name)
  add_library(clotscan_${name} MODULE ${ARGN})
  set_target_properties(clotscan_${name} PROPERTIES
    PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
  target_link_libraries(clotscan_${name} PRIVATE clotscan_settings)
endfunction()
