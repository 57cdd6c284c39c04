# bundle(<mode> <page> [<file>...]) has Vite build one entry, and lists its files in <mode>_files.
function(bundle mode page)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${mode})
  set(files ${page} ${ARGN})
  list(TRANSFORM files PREPEND ${folder}/)
  add_custom_command(OUTPUT ${files}
    COMMAND ./install_packages.sh .
    COMMAND node_modules/.bin/vite build --logLevel warn --mode ${mode} --outDir ${folder}
    DEPENDS ${page} package-lock.json single_file.ts tsconfig.json vite.config.ts
    DEPFILE ${folder}/${page}.d
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    COMMENT "Bundling the ${mode} pages"
    VERBATIM)
  set(${mode}_files ${files} PARENT_SCOPE)
endfunction()

bundle(report report.html)
bundle(app index.html app.js app.css app.svg)

clotscan_library(web report_page.cpp)
target_link_libraries(clotscan_web PUBLIC clotscan::output_file)
clotscan_embed(clotscan_web clotscan::web::report_template ${report_files})
clotscan_embed(clotscan_web clotscan::web::app_files ${app_files})
