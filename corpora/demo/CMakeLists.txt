clotscan_library(demo grammar.cpp report_generator.cpp scenario.cpp
  hospital/charting.cpp hospital/coding.cpp hospital/histories.cpp hospital/hospital.cpp)
target_link_libraries(clotscan_demo PUBLIC clotscan::records PRIVATE clotscan::tables)
clotscan_embed(clotscan_demo clotscan::demo::wording_files
  wording/layout.txt wording/exams.txt wording/clots.txt wording/chest.txt wording/limbs.txt
  wording/abdomen.txt wording/head_and_spine.txt wording/patients.txt)
