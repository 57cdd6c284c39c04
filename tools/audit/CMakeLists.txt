clotscan_library(audit
  audit.cpp audit_table.cpp cleared.cpp code_table.cpp comparison.cpp encounter_parts.cpp
  examination.cpp join.cpp ledger.cpp query.cpp report_clots.cpp shown_clots.cpp sites.cpp
  sources.cpp summary.cpp)
target_link_libraries(clotscan_audit PUBLIC clotscan::clinical clotscan::models PRIVATE clotscan::parallel)
clotscan_embed(clotscan_audit clotscan::audit::code_files codes.txt)
