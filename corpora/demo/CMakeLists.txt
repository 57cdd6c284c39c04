clotscan_library(demo grammar.cpp report_generator.cpp scenario.cpp)
target_link_libraries(clotscan_demo PUBLIC clotscan::records)
clotscan_embed(clotscan_demo clotscan::demo::wording_files
  wording/layout.txt wording/exams.txt wording/clots.txt wording/chest.txt wording/limbs.txt
  wording/abdomen.txt wording/head_and_spine.txt)
