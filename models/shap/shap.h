// SHAP values: each column's share of the gap between a row's prediction and the usual one.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "corpora/matrix.h"
#include "models/learners/classifier.h"
#include "models/learners/regressor.h"

namespace clotscan::shap {

// What the values add up to. Boosted and linear classifiers are additive in log-odds.
enum class Scale { probability, log_odds, target };

// For each row, the base plus its values is the model's output.
struct Explanation {
  Scale scale = Scale::target;
  bool exact = true;
  double base = 0;
  std::size_t columns = 0;
  std::vector<double> values;  // Row after row, in the order asked for.

  [[nodiscard]] std::span<const double> row(std::size_t index) const {
    return std::span(values).subspan(index * columns, columns);
  }
  // Each column's mean absolute value.
  [[nodiscard]] std::vector<double> importances() const;
  // Each column's highest value less its lowest.
  [[nodiscard]] std::vector<double> ranges() const;
};

// Some rows of a dense matrix.
struct Rows {
  const Matrix& matrix;
  std::span<const std::size_t> rows;
};

// A row's values depend on the seed, and not on the threads or on the rows beside it.
struct Options {
  // For a sampled estimate: this many rows of the background are drawn, or it is gone through
  // again if it has fewer. Each costs two predictions for every column of every row explained.
  std::size_t samples = 32;
  std::uint64_t seed = 0;
  std::size_t threads = 1;
};

// Exact for trees and linear models, and sampled for the rest. `background` is what a row is
// compared with: training rows, or a few that stand for them. Trees carry their own and read none.
// A classifier has two classes, and the second is explained.
Explanation explain(const learners::Classifier& model, Rows rows, Rows background,
                    const Options& options = {});
Explanation explain(const learners::Regressor& model, Rows rows, Rows background,
                    const Options& options = {});

}  // namespace clotscan::shap
