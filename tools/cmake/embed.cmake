# clotscan_embed(<target> <namespace>::<function> <file>...) builds files into a target.
#
# It defines `std::span<const clotscan::EmbeddedFile> <function>()`, which the target declares in
# a header of its own. Run as a script, this file writes that definition.

if(CMAKE_SCRIPT_MODE_FILE)
  set(entries "")
  foreach(path IN LISTS FILES)
    cmake_path(GET path FILENAME name)
    file(SIZE ${path} size)
    file(READ ${path} bytes HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
    string(APPEND entries "      {\"${name}\", {\"${bytes}\", ${size}}},\n")
  endforeach()
  string(REGEX MATCH "^(.*)::(.*)$" ignored ${FUNCTION})
  file(WRITE ${OUTPUT}
    "#include <span>\n#include \"corpora/embedded_file.h\"\n"
    "namespace ${CMAKE_MATCH_1} {\nstd::span<const EmbeddedFile> ${CMAKE_MATCH_2}() {\n"
    "  static constexpr EmbeddedFile files[] = {\n${entries}  };\n  return files;\n}\n}\n")
  return()
endif()

function(clotscan_embed target function)
  set(files "")
  foreach(path IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH path)
    list(APPEND files ${path})
  endforeach()
  string(MAKE_C_IDENTIFIER ${function} stem)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${stem}.cpp)
  add_custom_command(OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} "-DFILES=${files}" -DFUNCTION=${function} -DOUTPUT=${output}
            -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    DEPENDS ${files} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    VERBATIM)
  target_sources(${target} PRIVATE ${output})
  set_source_files_properties(${output} PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
endfunction()
