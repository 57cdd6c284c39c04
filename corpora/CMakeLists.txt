clotscan_library(records clinical/identifier.cpp label.cpp splits.cpp times.cpp written_time.cpp)
target_link_libraries(clotscan_records PUBLIC fmt::fmt)

clotscan_library(parallel batch_pipeline.cpp parallel.cpp)
target_link_libraries(clotscan_parallel PUBLIC Threads::Threads)

clotscan_library(shared_library shared_library.cpp)
target_link_libraries(clotscan_shared_library PRIVATE clotscan::records ${CMAKE_DL_LIBS})
# This puts the modules on the RPATH of every program that links the library.
target_link_directories(clotscan_shared_library INTERFACE
  $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/${CLOTSCAN_MODULE_DIR}>
  $<INSTALL_INTERFACE:${CLOTSCAN_MODULE_DIR}>)

clotscan_library(output_file output_file.cpp)
target_link_libraries(clotscan_output_file PUBLIC clotscan::records)

find_package(Parquet REQUIRED)

clotscan_module(parquet table/parquet_sink.cpp table/parquet_source.cpp)
target_link_libraries(clotscan_parquet PRIVATE fmt::fmt Parquet::parquet_shared)

# Table readers and writers, and the reader of reports.
clotscan_library(tables
  feeds/attachment.cpp
  feeds/current_reports.cpp
  feeds/examination.cpp
  feeds/feed_clock.cpp
  feeds/feed_input.cpp
  feeds/feed_table.cpp
  feeds/fhir_file.cpp
  feeds/hl7_file.cpp
  feeds/hl7_message.cpp
  feeds/hl7_orders.cpp
  feeds/report_text.cpp
  feeds/sending.cpp
  report_layout.cpp
  report_reader.cpp
  report_rows.cpp
  table/byte_stream.cpp
  table/column_search.cpp
  table/csv_source.cpp
  table/csv_splitter.cpp
  table/header.cpp
  table/json_objects.cpp
  table/json_source.cpp
  table/row_batch.cpp
  table/table_reader.cpp
  table/table_writer.cpp
  table/text_source.cpp
  table/text_stream.cpp
  table/xlsx/number_style.cpp
  table/xlsx/sheet_reader.cpp
  table/xlsx/workbook.cpp
  table/xlsx/xml_part.cpp
  table/xlsx_source.cpp)
target_link_libraries(clotscan_tables
  PUBLIC clotscan::output_file
  PRIVATE clotscan::shared_library EXPAT::EXPAT hwy::hwy ICU::i18n ICU::uc
          simdjson::simdjson ZLIB::ZLIB clotscan_external::minizip)
add_dependencies(clotscan_tables clotscan_parquet)

add_subdirectory(clinical)
add_subdirectory(demo)
