clotscan_tests(corpora
  archive_test.cpp
  label_test.cpp
  output_file_test.cpp
  parallel_test.cpp
  report_reader_test.cpp
  times_test.cpp
  splits_test.cpp
  table/table_reader_test.cpp
  table/table_writer_test.cpp
  LINK clotscan::parallel clotscan::tables simdjson::simdjson ZLIB::ZLIB)

add_subdirectory(demo)
clotscan_tests(measurement clinical/measurement_test.cpp LINK clotscan::clinical)
clotscan_tests(diagnosis clinical/diagnosis_test.cpp LINK clotscan::clinical)
clotscan_tests(feeds feeds/feeds_test.cpp feeds/senders_test.cpp LINK clotscan::clinical)
