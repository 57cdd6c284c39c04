# Encounters, diagnoses and the other tables of a hospital's record.
clotscan_library(clinical
  clinical_table.cpp
  diagnosis.cpp
  diagnosis_layout.cpp
  diagnosis_reader.cpp
  encounter.cpp
  encounter_reader.cpp
  table_kind.cpp)
target_link_libraries(clotscan_clinical PUBLIC clotscan::tables PRIVATE clotscan::parallel)
target_sources(clotscan_clinical PRIVATE
  drug_reader.cpp drug_rules.cpp measurement_blocks.cpp measurement_kinds.cpp measurement_reader.cpp
  measurement_text.cpp rule_file.cpp written_number.cpp)
clotscan_embed(clotscan_clinical clotscan::clinical_rule_files drug_rules.txt measurement_kinds.txt)
