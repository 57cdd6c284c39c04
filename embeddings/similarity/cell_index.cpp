#include "embeddings/similarity/cell_index.h"

#include <faiss/IndexFlat.h>
#include <faiss/IndexIVFFlat.h>

#include <algorithm>
#include <cmath>
#include <vector>

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
int omp_get_max_threads();
void omp_set_num_threads(int count);
}
// NOLINTEND(readability-identifier-naming)

namespace clotscan::embeddings {
namespace {

// The caller shares the work out, so --threads holds and the answers do not depend on it.
//
// OpenMP's setting belongs to a thread, and OpenBLAS follows it: LibTorch needs its OpenMP build.
// Never use openblas_set_num_threads. That belongs to the process, and a change can hang a product
// that another thread has begun.
class OneOpenMpThread {
 public:
  OneOpenMpThread() { omp_set_num_threads(1); }
  OneOpenMpThread(const OneOpenMpThread&) = delete;
  OneOpenMpThread& operator=(const OneOpenMpThread&) = delete;
  ~OneOpenMpThread() { omp_set_num_threads(before_); }

 private:
  int before_ = omp_get_max_threads();
};

class FaissIndex final : public CellIndex {
 public:
  FaissIndex(std::span<const float> vectors, std::size_t dimensions)
      : rows_(static_cast<faiss::idx_t>(vectors.size() / dimensions)),
        centres_(static_cast<faiss::idx_t>(dimensions)),
        cells_(&centres_, dimensions,
               std::min<std::size_t>(rows_, static_cast<std::size_t>(3 * std::sqrt(rows_))),
               faiss::METRIC_INNER_PRODUCT) {
    const OneOpenMpThread one_thread;
    cells_.nprobe = 24;
    cells_.cp.niter = 4;
    cells_.cp.min_points_per_centroid = 1;  // Faiss prints a warning below it.
    cells_.cp.max_points_per_centroid = 24;
    cells_.train(rows_, vectors.data());
    cells_.add(rows_, vectors.data());
  }

  void search(std::span<const float> queries, std::span<std::int64_t> found) const override {
    const OneOpenMpThread one_thread;
    const auto count = static_cast<faiss::idx_t>(queries.size()) / cells_.d;
    std::vector<float> products(found.size());
    cells_.search(count, queries.data(), static_cast<faiss::idx_t>(found.size()) / count,
                  products.data(), found.data());
  }

 private:
  faiss::idx_t rows_;
  faiss::IndexFlatIP centres_;
  faiss::IndexIVFFlat cells_;
};

}  // namespace

CellIndex* clotscan_new_cell_index(std::span<const float> vectors, std::size_t dimensions) {
  return new FaissIndex(vectors, dimensions);
}

}  // namespace clotscan::embeddings
