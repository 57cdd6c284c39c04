find_package(SQLiteCpp REQUIRED)
find_library(SODIUM_LIBRARY sodium REQUIRED)

clotscan_library(workspace
  access_log.cpp accounts.cpp apply.cpp backup.cpp counts.cpp double_reading.cpp export.cpp
  import.cpp label_history.cpp labels.cpp names.cpp queue.cpp reports.cpp search.cpp settings.cpp
  stored_models.cpp training_data.cpp validation.cpp workspace.cpp
  exporting/record_tables.cpp exporting/report_tables.cpp
  importing/incoming.cpp importing/staging.cpp
  storage/database.cpp storage/events.cpp storage/long_job.cpp storage/report_rows.cpp
  storage/rows.cpp storage/schema.cpp storage/search_words.cpp storage/stored_findings.cpp
  storage/turns.cpp)
target_link_libraries(clotscan_workspace
  PUBLIC clotscan::active_learning
  PRIVATE clotscan::parallel ICU::uc SQLiteCpp ${SODIUM_LIBRARY})
# The time goes in SQLite, so harder optimisation would only lengthen the build.
target_compile_options(clotscan_workspace PRIVATE -O1)
# In the order of their versions.
clotscan_embed(clotscan_workspace clotscan::workspace::schema_files schema/1_labelling.sql)
