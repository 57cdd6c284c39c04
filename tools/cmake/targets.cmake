# Gives every target the same include root, warnings, precompiled headers and install rules.

# clotscan_export(<target> <name>) calls it clotscan::<name>, both here and once installed.
function(clotscan_export target name)
  add_library(clotscan::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  install(TARGETS ${target} EXPORT clotscan-targets DESTINATION lib)
endfunction()

add_library(clotscan_settings INTERFACE)
clotscan_export(clotscan_settings settings)
target_compile_features(clotscan_settings INTERFACE cxx_std_20)
target_include_directories(clotscan_settings INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}> $<INSTALL_INTERFACE:include/clotscan>)
target_link_libraries(clotscan_settings INTERFACE fmt::fmt)
if(PROJECT_IS_TOP_LEVEL)
  # Designated initializers that leave members at their defaults are how options are written here.
  # The presets compile a dozen files as one, where GCC's wider warnings on names would be wrong.
  target_compile_options(clotscan_settings INTERFACE
    $<BUILD_INTERFACE:-Wall -Wextra -Wpedantic -Wshadow=local -Wno-subobject-linkage -Wno-missing-field-initializers>)
endif()

# Every library in one target, for other projects.
add_library(clotscan_libraries INTERFACE)
clotscan_export(clotscan_libraries clotscan)

# Under the build folder, and under the installed prefix.
set(CLOTSCAN_MODULE_DIR lib/clotscan)
# Properties of what is installed. An RPATH that CMake means to rewrite is padded with empty
# entries, which would have the loader search the caller's directory.
set(CLOTSCAN_FINAL_RPATH BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH_USE_LINK_PATH ON)
# For sources whose headers' assertions would build this machine's paths into a package.
set(CLOTSCAN_RELATIVE_PATHS -fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=)

# clotscan_headers(<name> <header>...) parses headers once, for targets that reuse them from
# clotscan_<name>_headers. The linter does without, so a file must still include what it uses.
function(clotscan_headers name)
  file(CONFIGURE OUTPUT ${name}_headers.cpp CONTENT "")
  add_library(clotscan_${name}_headers OBJECT ${CMAKE_CURRENT_BINARY_DIR}/${name}_headers.cpp)
  target_link_libraries(clotscan_${name}_headers PRIVATE clotscan_settings)
  target_precompile_headers(clotscan_${name}_headers PRIVATE ${ARGN})
endfunction()

function(clotscan_reuse_headers target name)
  if(NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
    set_target_properties(${target} PROPERTIES PRECOMPILE_HEADERS_REUSE_FROM clotscan_${name}_headers)
  endif()
endfunction()

set(CLOTSCAN_USUAL_HEADERS
  <algorithm> <array> <chrono> <cmath> <filesystem> <functional> <map> <memory> <mutex> <numeric>
  <optional> <random> <ranges> <set> <span> <string> <unordered_map> <variant> <vector>
  <fmt/format.h> <fmt/ranges.h>)
clotscan_headers(usual ${CLOTSCAN_USUAL_HEADERS})

# clotscan_library(<name> <source>...) adds the static library clotscan::<name>.
function(clotscan_library name)
  add_library(clotscan_${name} STATIC ${ARGN})
  clotscan_export(clotscan_${name} ${name})
  target_link_libraries(clotscan_libraries INTERFACE clotscan_${name})
  target_link_libraries(clotscan_${name} PUBLIC clotscan_settings)
  clotscan_reuse_headers(clotscan_${name} usual)
  # Highway has a file include itself for each instruction set, so it must be compiled alone.
  foreach(source ${ARGN})
    file(STRINGS ${source} includes_itself REGEX "^#define HWY_TARGET_INCLUDE")
    if(includes_itself)
      set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    endif()
  endforeach()
endfunction()

# clotscan_module(<name> <source>...) adds clotscan_<name>.so, for code that links a C++ library
# that is slow to load. corpora/shared_library.h opens it.
function(clotscan_module name)
  add_library(clotscan_${name} MODULE ${ARGN})
  set_target_properties(clotscan_${name} PROPERTIES
    PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${CLOTSCAN_MODULE_DIR}
    INSTALL_RPATH $ORIGIN/.. ${CLOTSCAN_FINAL_RPATH})
  target_link_libraries(clotscan_${name} PRIVATE clotscan_settings)
  install(TARGETS clotscan_${name} DESTINATION ${CLOTSCAN_MODULE_DIR})
endfunction()

# clotscan_optimise_lightly(<library>) builds faster, for code whose time is spent in other libraries.
# No less than -O1, since the linker may give the whole program this code's copy of std::string.
set(CLOTSCAN_LIGHT_OPTIMISATION $<IF:$<CONFIG:Release>,-O1,-Og>)
clotscan_headers(light ${CLOTSCAN_USUAL_HEADERS})
target_compile_options(clotscan_light_headers PRIVATE ${CLOTSCAN_LIGHT_OPTIMISATION})
function(clotscan_optimise_lightly target)
  target_compile_options(${target} PRIVATE ${CLOTSCAN_LIGHT_OPTIMISATION})
  clotscan_reuse_headers(${target} light)
endfunction()
