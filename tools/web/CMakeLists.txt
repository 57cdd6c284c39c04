set(page ${CMAKE_CURRENT_BINARY_DIR}/pages/report.html)

add_custom_command(OUTPUT ${page}
  COMMAND ./install_packages.sh .
  COMMAND node_modules/.bin/vite build --logLevel warn --outDir ${CMAKE_CURRENT_BINARY_DIR}/pages
  DEPENDS package-lock.json report.html single_file.ts tsconfig.json vite.config.ts
  DEPFILE ${page}.d
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  COMMENT "Bundling the report pages"
  VERBATIM)

clotscan_library(web report_page.cpp)
target_link_libraries(clotscan_web PUBLIC clotscan::output_file)
clotscan_embed(clotscan_web clotscan::web::report_template ${page})
