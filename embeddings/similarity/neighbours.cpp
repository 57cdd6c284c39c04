#include "embeddings/similarity/neighbours.h"

#include <algorithm>
#include <memory>
#include <mutex>
#include <optional>
#include <unordered_map>

#include "corpora/parallel.h"
#include "corpora/rng.h"
#include "corpora/shared_library.h"
#include "embeddings/similarity/cell_index.h"
#include "embeddings/similarity/cosine.h"
#include "embeddings/words.h"

namespace clotscan::embeddings {
namespace {

constexpr std::size_t block_queries = 256;
constexpr std::size_t sketch_dimensions = 256;
// Building an index costs about as much as this many exact queries.
constexpr std::size_t few_queries = 200;
// Equal rows have a cosine of 1 only to within rounding.
constexpr float rounding = 1e-5F;

std::size_t fingerprint(Row row) {
  const auto hash = [](auto items) {
    return std::hash<std::string_view>()(
        {reinterpret_cast<const char*>(items.data()), items.size_bytes()});
  };
  return join(hash(row.values), hash(row.columns));
}

// Rows that are probably near a query.
class Candidates {
 public:
  // Of equal rows, only the first `count` + 1 can be among a query's first `count`. An archive has
  // thousands of each normal template, which would make one cell as slow as no index.
  Candidates(const Matrix& rows, std::size_t count)
      : rows_(rows), dimensions_(rows.is_sparse() ? sketch_dimensions : rows.columns()) {
    std::unordered_map<std::size_t, std::size_t> copies;
    for (std::size_t row = 0; row < rows.rows(); ++row) {
      if (copies[fingerprint(rows.row(row))]++ <= count) indexed_.push_back(row);
    }
    auto* const create =
        open_module("faiss").function<decltype(clotscan_new_cell_index)>("clotscan_new_cell_index");
    index_.reset(create(sketches(indexed_), dimensions_));
  }

  // `each` rows for each query, or -1.
  [[nodiscard]] std::vector<std::int64_t> propose(std::span<const std::size_t> queries,
                                                  std::size_t each) const {
    std::vector<std::int64_t> found(queries.size() * each);
    index_->search(sketches(queries), found);
    for (std::int64_t& row : found) {
      if (row >= 0) row = static_cast<std::int64_t>(indexed_[row]);
    }
    return found;
  }

 private:
  [[nodiscard]] std::vector<float> sketches(std::span<const std::size_t> rows) const {
    std::vector<float> all(rows.size() * dimensions_);
    for (std::size_t i = 0; i < rows.size(); ++i) {
      sketch(rows_.row(rows[i]), std::span(all).subspan(i * dimensions_, dimensions_));
    }
    return all;
  }

  // Faiss takes dense rows. Adding each sparse value at a few random places, with random signs,
  // makes a short row with nearly the same cosines.
  static void sketch(Row row, std::span<float> out) {
    constexpr int places = 4;
    if (row.columns.empty()) std::ranges::copy(row.values, out.begin());
    for (std::size_t i = 0; i < row.columns.size(); ++i) {
      Rng rng(row.columns[i]);
      for (int place = 0; place < places; ++place) {
        const std::uint64_t bits = rng();
        out[bits % sketch_dimensions] += row.values[i] * (static_cast<float>(bits >> 63) - 0.5F);
      }
    }
    const float scale = inverse_length({.values = out});
    for (float& value : out) value *= scale;
  }

  const Matrix& rows_;
  std::size_t dimensions_;
  std::vector<std::size_t> indexed_;
  std::unique_ptr<const CellIndex> index_;
};

// Keeps the best rows that it is offered, in order.
void offer(std::vector<Neighbour>& best, Neighbour next, const SearchOptions& options) {
  const auto better = [](Neighbour a, Neighbour b) {
    return a.similarity != b.similarity ? a.similarity > b.similarity : a.row < b.row;
  };
  if (best.size() == options.count && !better(next, best.back())) return;
  if (next.similarity <= 0 || next.similarity < options.least_similarity - rounding) return;
  if (best.size() == options.count) best.pop_back();
  best.insert(std::ranges::upper_bound(best, next, better), next);
}

}  // namespace

bool compares_every_pair(std::size_t rows, std::size_t queries, const SearchOptions& options) {
  return queries <= few_queries || queries * rows <= options.most_exact_pairs;
}

std::vector<std::vector<Neighbour>> find_neighbours(const Matrix& rows,
                                                    std::span<const std::size_t> queries,
                                                    const SearchOptions& options) {
  std::vector<std::vector<Neighbour>> neighbours(queries.size());
  if (options.count == 0) return neighbours;
  const Cosines cosines(rows);
  std::optional<Candidates> candidates;
  if (!compares_every_pair(rows.rows(), queries.size(), options))
    candidates.emplace(rows, options.count);
  const std::size_t each = candidates ? (4 * options.count) + 80 : rows.rows();

  std::mutex progress;
  std::size_t done = 0;
  const std::size_t blocks = (queries.size() + block_queries - 1) / block_queries;
  parallel_for(blocks, options.threads, [&](std::size_t block, std::size_t) {
    const std::size_t first = block * block_queries;
    const auto asked = queries.subspan(first, std::min(block_queries, queries.size() - first));
    const auto proposed =
        candidates ? candidates->propose(asked, each) : std::vector<std::int64_t>();
    Cosines::Query query;
    for (std::size_t i = 0; i < asked.size(); ++i) {
      query.assign(rows.row(asked[i]), rows.columns());
      for (std::size_t n = 0; n < each; ++n) {
        const std::size_t row = candidates ? proposed[(i * each) + n] : n;
        if (row >= rows.rows() || row == asked[i]) continue;
        offer(neighbours[first + i], {static_cast<std::uint32_t>(row), cosines.between(query, row)},
              options);
      }
    }
    const std::scoped_lock lock(progress);
    if (options.on_progress) options.on_progress(done += asked.size());
  });
  return neighbours;
}

}  // namespace clotscan::embeddings
