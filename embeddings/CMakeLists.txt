clotscan_library(embeddings
  base_forms.cpp
  census.cpp
  corpus.cpp
  doc_vectors.cpp
  row_kernels.cpp
  term_vectors.cpp
  training/glove.cpp
  training/passages.cpp
  training/prediction.cpp
  training/word2vec.cpp
  training/word_sampler.cpp
  vector_kinds.cpp
  vectorizer.cpp
  vocabulary.cpp
  weight_table.cpp
  word_vectors.cpp
  words.cpp)
target_link_libraries(clotscan_embeddings
  PUBLIC clotscan::records clotscan::text
  PRIVATE clotscan::parallel hwy::hwy ICU::uc SQLite3::SQLite3)
clotscan_embed(clotscan_embeddings clotscan::embeddings::lemma_files lemmas.txt)

# The formats of other tools.
clotscan_library(vector_files
  files/matrix_formats.cpp
  files/spellings.cpp
  files/word2vec_format.cpp)
target_link_libraries(clotscan_vector_files PUBLIC clotscan::embeddings clotscan::tables)

find_library(FAISS_LIBRARY faiss REQUIRED)
find_library(OPENMP_LIBRARY gomp REQUIRED)
find_path(FAISS_INCLUDE_DIR faiss/Index.h REQUIRED)

clotscan_module(faiss similarity/cell_index.cpp)
target_include_directories(clotscan_faiss SYSTEM PRIVATE ${FAISS_INCLUDE_DIR})
target_link_libraries(clotscan_faiss PRIVATE ${FAISS_LIBRARY} ${OPENMP_LIBRARY})

clotscan_library(similarity similarity/cosine.cpp similarity/neighbours.cpp)
target_link_libraries(clotscan_similarity
  PRIVATE clotscan::embeddings clotscan::parallel clotscan::shared_library)
add_dependencies(clotscan_similarity clotscan_faiss)
