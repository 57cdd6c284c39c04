clotscan_library(workspace
  access_log.cpp accounts.cpp apply.cpp backup.cpp code_settings.cpp counts.cpp decisions.cpp
  derive.cpp double_reading.cpp export.cpp import.cpp label_history.cpp labels.cpp names.cpp
  queue.cpp reports.cpp search.cpp settings.cpp stored_models.cpp training_data.cpp validation.cpp
  risk_models.cpp worklist.cpp workspace.cpp
  demo_mark.cpp hospital_clock.cpp
  listings.cpp overview.cpp exporting/surveillance_tables.cpp
  episode_settings.cpp timeline.cpp exporting/timeline_table.cpp
  deriving/episode_rows.cpp deriving/histories.cpp
  patient_risks.cpp risk_training.cpp watch_list.cpp exporting/watch_table.cpp
  watching/forecaster.cpp watching/inpatients.cpp watching/patient_stays.cpp watching/results.cpp
  watching/stored_risks.cpp watching/table_model.cpp watching/timed_rows.cpp
  deriving/audit_cases.cpp deriving/patient_record.cpp
  exporting/case_table.cpp exporting/record_tables.cpp exporting/report_tables.cpp
  importing/clinical_staging.cpp importing/incoming.cpp importing/staging.cpp
  importing/report_sendings.cpp importing/result_sendings.cpp importing/timed_staging.cpp
  storage/clinical_rows.cpp storage/database.cpp storage/events.cpp storage/long_job.cpp
  storage/report_rows.cpp storage/rows.cpp storage/schema.cpp storage/search_words.cpp
  storage/stored_findings.cpp storage/turns.cpp)
target_link_libraries(clotscan_workspace
  PUBLIC clotscan::active_learning clotscan::audit clotscan::clinical clotscan::risk clotscan::surveillance
  clotscan::warning
  PRIVATE clotscan::calculator
  clotscan::parallel ICU::uc clotscan_external::SQLiteCpp SQLite3::SQLite3 clotscan_external::sodium)
# In the order of their versions.
clotscan_embed(clotscan_workspace clotscan::workspace::schema_files
  schema/1_labelling.sql schema/2_clinical.sql schema/3_risk_models.sql schema/4_withdrawals.sql
  schema/5_episodes.sql schema/6_watch.sql schema/7_demo.sql schema/8_shared_results.sql)
