# Encounters, diagnoses and the other tables of a hospital's record.
clotscan_library(clinical
  clinical_table.cpp
  diagnosis.cpp
  diagnosis_layout.cpp
  diagnosis_reader.cpp
  encounter.cpp
  encounter_reader.cpp
  table_kind.cpp
  identifier.cpp)
target_link_libraries(clotscan_clinical PUBLIC clotscan::tables)
