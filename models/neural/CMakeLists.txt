clotscan_library(weights weights.cpp)
target_link_libraries(clotscan_weights PUBLIC clotscan::records)

find_package(hwy REQUIRED)
clotscan_library(kernels kernels/dense.cpp kernels/int8_dense.cpp kernels/row_functions.cpp)
target_link_libraries(clotscan_kernels PUBLIC hwy::hwy)

clotscan_library(bert bert/scorer.cpp bert/transformer.cpp bert/windows.cpp)
target_link_libraries(clotscan_bert
  PUBLIC clotscan::kernels clotscan::learners clotscan::weights
  PRIVATE clotscan::parallel)
add_subdirectory(training)
