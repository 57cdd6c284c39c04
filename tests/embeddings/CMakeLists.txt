clotscan_tests(embeddings
  contract_test.cpp
  files_test.cpp
  words_test.cpp
  LINK clotscan::vector_files clotscan::similarity)

# Apart, because Faiss, its oracle, is slow to load.
clotscan_tests(similarity neighbours_test.cpp
  LINK clotscan::shared_library clotscan::similarity ${FAISS_LIBRARY})
target_include_directories(similarity_tests SYSTEM PRIVATE ${FAISS_INCLUDE_DIR})
