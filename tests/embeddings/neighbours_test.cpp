#include "embeddings/similarity/neighbours.h"

#include <faiss/IndexFlat.h>
#include <faiss/utils/distances.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <memory>
#include <numeric>

#include "corpora/rng.h"
#include "corpora/shared_library.h"
#include "embeddings/similarity/cell_index.h"
#include "tests/embeddings/rows.h"

namespace clotscan::embeddings {
namespace {

using testing::ElementsAre;
using testing::Field;
using testing::IsEmpty;

constexpr std::size_t width = 120;
constexpr std::size_t top = 5;

auto is_row(std::uint32_t row) { return Field(&Neighbour::row, row); }

// 600 rows in 40 clusters, each of which has 12 columns of its own choice.
Matrix clustered_rows(bool sparse) {
  Matrix rows = sparse ? Matrix::sparse(width) : Matrix::dense(width);
  Rng rng(1);
  for (std::size_t row = 0; row < 600; ++row) {
    Rng cluster(2, row % 40);
    std::vector<std::uint32_t> columns;
    std::vector<float> values;
    for (std::size_t first = 0; first < width; first += 10) {
      columns.push_back(first + cluster.below(10));
      values.push_back(static_cast<float>(1000 + rng.below(4000)));
    }
    const std::vector<float> dense = test::filled({values, columns}, width);
    rows.append(sparse ? Row{values, columns} : Row{dense});
  }
  return rows;
}

std::vector<std::vector<Neighbour>> search_all(const Matrix& rows, const SearchOptions& options) {
  std::vector<std::size_t> queries(rows.rows());
  std::iota(queries.begin(), queries.end(), 0);
  return find_neighbours(rows, queries, options);
}

class DenseOrSparse : public testing::TestWithParam<bool> {
 protected:
  Matrix rows = clustered_rows(GetParam());
};

TEST_P(DenseOrSparse, ExactSearchEqualsFaissFlatIndex) {
  std::vector<float> units;
  for (const auto& row : test::filled(rows)) units.insert(units.end(), row.begin(), row.end());
  faiss::fvec_renorm_L2(width, rows.rows(), units.data());
  faiss::IndexFlatIP index(width);
  index.add(static_cast<faiss::idx_t>(rows.rows()), units.data());

  const auto found = search_all(rows, {.count = top, .threads = 2});
  for (std::size_t query = 0; query < rows.rows(); query += 7) {
    // Faiss gives the query itself first.
    std::array<float, top + 1> cosines{};
    std::array<faiss::idx_t, top + 1> labels{};
    index.search(1, &units[query * width], top + 1, cosines.data(), labels.data());
    ASSERT_EQ(found[query].size(), top);
    for (std::size_t rank = 0; rank < top; ++rank) {
      EXPECT_EQ(found[query][rank].row, labels[rank + 1]);
      EXPECT_NEAR(found[query][rank].similarity, cosines[rank + 1], 1e-6);
    }
  }
}

TEST_P(DenseOrSparse, TheIndexFindsNearlyAllOfThemAndTheSameOnAnyThreads) {
  const auto exact = search_all(rows, {.count = top});
  const auto indexed = search_all(rows, {.count = top, .most_exact_pairs = 0});
  std::size_t same = 0;
  for (std::size_t query = 0; query < rows.rows(); ++query)
    same += indexed[query] == exact[query] ? 1 : 0;
  EXPECT_GE(same, rows.rows() * 99 / 100);
  EXPECT_TRUE(search_all(rows, {.count = top, .most_exact_pairs = 0, .threads = 3}) == indexed);
}

TEST_P(DenseOrSparse, OfManyEqualRowsTheIndexGivesTheEarliest) {
  const Matrix originals = rows;
  for (int copy = 0; copy < 300; ++copy) rows.append(originals.row(9));
  const auto found = search_all(rows, {.count = 3, .least_similarity = 1, .most_exact_pairs = 0});
  EXPECT_THAT(found[9], ElementsAre(is_row(600), is_row(601), is_row(602)));
  EXPECT_THAT(found.back(), ElementsAre(is_row(9), is_row(600), is_row(601)));
  EXPECT_THAT(found[10], IsEmpty());
}

INSTANTIATE_TEST_SUITE_P(Neighbours, DenseOrSparse, testing::Bool());

// A change to it can hang a product that another thread has begun.
TEST(CellIndex, LeavesTheThreadCountOfTheBlasAlone) {
  const auto blas_threads =
      SharedLibrary("libopenblas.so.0").function<int()>("openblas_get_num_threads");
  const int before = blas_threads();
  const auto make =
      open_module("faiss").function<decltype(clotscan_new_cell_index)>("clotscan_new_cell_index");
  const std::unique_ptr<CellIndex> index(make(std::vector<float>{1, 0, 0, 1}, 2));
  EXPECT_EQ(blas_threads(), before);
}

TEST(Neighbours, ZeroOppositeAndUnrelatedRowsAreNobodysNeighbours) {
  Matrix rows = Matrix::dense(2);
  for (const auto& row : std::vector<std::vector<float>>{{1, 0}, {0, 0}, {-1, 0}, {0, -1}, {3, 4}})
    rows.append({row});
  const auto found = search_all(rows, {});
  ASSERT_THAT(found[0], ElementsAre(is_row(4)));
  EXPECT_FLOAT_EQ(found[0][0].similarity, 0.6F);
  EXPECT_THAT(found[1], IsEmpty());
  EXPECT_THAT(search_all(rows, {.least_similarity = 0.7F})[0], IsEmpty());
}

}  // namespace
}  // namespace clotscan::embeddings
