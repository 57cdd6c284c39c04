clotscan_library(records label.cpp)
target_link_libraries(clotscan_records PUBLIC fmt::fmt)

clotscan_library(parallel batch_pipeline.cpp parallel.cpp)
target_link_libraries(clotscan_parallel PUBLIC Threads::Threads)

clotscan_library(output_file output_file.cpp)
target_link_libraries(clotscan_output_file PUBLIC clotscan::records)

# Table readers and writers, and the reader of reports.
add_library(clotscan_tables INTERFACE)
add_library(clotscan::tables ALIAS clotscan_tables)
target_link_libraries(clotscan_tables INTERFACE clotscan::output_file)

add_subdirectory(demo)
