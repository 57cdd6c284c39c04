clotscan_library(weights weights.cpp)
target_link_libraries(clotscan_weights PUBLIC clotscan::records)
add_subdirectory(checkpoint)

clotscan_library(kernels kernels/dense.cpp kernels/int8_dense.cpp kernels/row_functions.cpp)
target_link_libraries(clotscan_kernels PUBLIC hwy::hwy)

clotscan_library(bert bert/scorer.cpp bert/transformer.cpp bert/windows.cpp)
target_link_libraries(clotscan_bert
  PUBLIC clotscan::kernels clotscan::learners clotscan::subwords clotscan::text clotscan::weights
  PRIVATE clotscan::parallel)
add_subdirectory(training)

clotscan_library(nets
  nets/cnn.cpp nets/folded_embedding.cpp nets/kernels.cpp nets/lstm.cpp nets/scorer.cpp
  nets/shape.cpp nets/vocabulary.cpp)
target_link_libraries(clotscan_nets
  PUBLIC clotscan::embeddings clotscan::kernels clotscan::learners clotscan::sentencepiece
         clotscan::weights
  PRIVATE clotscan::parallel clotscan::vector_files)
