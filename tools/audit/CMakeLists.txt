clotscan_library(audit
  audit.cpp code_table.cpp comparison.cpp examination.cpp join.cpp query.cpp shown_clots.cpp
  sites.cpp summary.cpp)
target_link_libraries(clotscan_audit PUBLIC clotscan::clinical clotscan::models)
clotscan_embed(clotscan_audit clotscan::audit::code_files codes.txt)
