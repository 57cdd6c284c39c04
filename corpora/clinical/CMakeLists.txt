# Encounters, diagnoses and the other tables of a hospital's record.
clotscan_library(clinical
  clinical_table.cpp
  identifier.cpp)
target_link_libraries(clotscan_clinical PUBLIC clotscan::tables)
