// What the module that links Faiss offers: vectors sorted into cells, of which a search opens few.
#pragma once

#include <cstdint>
#include <span>

namespace clotscan::embeddings {

class CellIndex {
 public:
  virtual ~CellIndex() = default;

  // Fills `found` with an equal number of rows for each query, by highest dot product, and with -1
  // where there are too few. It runs on the calling thread alone; several threads may call it.
  virtual void search(std::span<const float> queries, std::span<std::int64_t> found) const = 0;
};

// `vectors` has rows of length 1, or of zeros. The caller owns the index.
extern "C" CellIndex* clotscan_new_cell_index(std::span<const float> vectors,
                                              std::size_t dimensions);

}  // namespace clotscan::embeddings
