#include "models/learners/logistic.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>
#include <vector>

#include "models/learners/checks.h"
#include "models/learners/newton.h"
#include "models/learners/rows.h"

namespace clotscan::learners {
namespace {

constexpr std::size_t most_newton_steps = 500;

// The weighted mean log loss and its penalty. A point has a weight for each fitted class, column
// after column, and then the intercepts.
class LogLoss final : public ConvexFunction {
 public:
  LogLoss(const Examples& examples, const Matrix& rows, std::span<const ClassIndex> fitted,
          const LogisticOptions& options)
      : rows_(rows),
        width_(fitted.size()),
        first_intercept_(rows.columns() * width_),
        probabilities_(rows.rows() * width_) {
    double total = 0;
    for (std::size_t i = 0; i < rows.rows(); ++i) {
      const std::size_t row = examples.rows[i];
      answers_.push_back(std::ranges::lower_bound(fitted, examples.classes[row]) - fitted.begin());
      total += shares_.emplace_back(examples.weight(examples.classes[row]));
    }
    for (double& share : shares_) share /= total;
    // Two classes take half of the log-odds each, which would halve the penalty.
    penalty_ = (width_ == 2 ? 2 : 1) / (options.c * total);
  }

  [[nodiscard]] std::size_t size() const override { return first_intercept_ + width_; }

  double move_to(std::span<const double> point, std::span<double> gradient) override {
    double loss = 0;
    start_with_penalty(point, gradient);
    for (std::size_t j = 0; j < first_intercept_; ++j) loss += point[j] * gradient[j] / 2;
    std::vector<double> slopes(width_);
    for (std::size_t i = 0; i < rows_.rows(); ++i) {
      const auto scores = std::span(probabilities_).subspan(i * width_, width_);
      std::ranges::fill(scores, 0);
      add_logits(i, point, scores);
      // Taken through the likeliest class, as the answer's own probability can round to 0.
      const ClassIndex top = most_probable(scores);
      const double lead = scores[top] - scores[answers_[i]];
      softmax(scores);
      loss += shares_[i] * (lead - std::log(scores[top]));
      for (std::size_t k = 0; k < width_; ++k) slopes[k] = shares_[i] * scores[k];
      slopes[answers_[i]] -= shares_[i];
      spread(i, slopes, gradient);
    }
    return loss;
  }

  void multiply_hessian(std::span<const double> direction,
                        std::span<double> product) const override {
    start_with_penalty(direction, product);
    std::vector<double> change(width_);
    for (std::size_t i = 0; i < rows_.rows(); ++i) {
      const double* p = &probabilities_[i * width_];
      std::ranges::fill(change, 0);
      add_logits(i, direction, change);
      double mean = 0;
      for (std::size_t k = 0; k < width_; ++k) mean += p[k] * change[k];
      for (std::size_t k = 0; k < width_; ++k) change[k] = shares_[i] * p[k] * (change[k] - mean);
      spread(i, change, product);
    }
  }

  // The same for every class of a column, so that no step adds one amount to all of them.
  void estimate_curvature(std::span<double> diagonal) const override {
    std::vector<double> by_column(rows_.columns() + 1, penalty_);
    for (std::size_t i = 0; i < rows_.rows(); ++i) {
      double variance = 0;
      for (const double p : std::span(probabilities_).subspan(i * width_, width_)) {
        variance += shares_[i] * p * (1 - p) / static_cast<double>(width_);
      }
      for_each_value(rows_.row(i), [&](std::size_t column, double value) {
        by_column[column] += variance * value * value;
      });
      by_column.back() += variance;
    }
    for (std::size_t column = 0; column < by_column.size(); ++column) {
      std::fill_n(&diagonal[column * width_], width_, by_column[column]);
    }
  }

 private:
  void start_with_penalty(std::span<const double> point, std::span<double> slope) const {
    for (std::size_t j = 0; j < first_intercept_; ++j) slope[j] = penalty_ * point[j];
    std::ranges::fill(slope.subspan(first_intercept_), 0);
  }

  void add_logits(std::size_t row, std::span<const double> point, std::span<double> sums) const {
    add_product(rows_.row(row), point.data(), sums);
    for (std::size_t k = 0; k < width_; ++k) sums[k] += point[first_intercept_ + k];
  }

  // The transpose of add_logits.
  void spread(std::size_t row, std::span<const double> amounts, std::span<double> sums) const {
    in_lanes(width_, [&](std::size_t first, auto lanes) {
      std::array<double, lanes> part{};
      std::copy_n(&amounts[first], part.size(), part.begin());
      for_each_value(rows_.row(row), [&](std::size_t column, double value) {
        double* to = &sums[(column * width_) + first];
        for (std::size_t k = 0; k < lanes; ++k) to[k] += value * part[k];
      });
    });
    for (std::size_t k = 0; k < width_; ++k) sums[first_intercept_ + k] += amounts[k];
  }

  const Matrix& rows_;
  std::size_t width_;
  std::size_t first_intercept_;
  double penalty_;
  std::vector<std::size_t> answers_;
  std::vector<double> shares_;
  std::vector<double> probabilities_;  // At the last point.
};

}  // namespace

LinearModel fit_logistic(const Examples& examples, const LogisticOptions& options) {
  check(examples);
  check(options);
  check_nothing_missing(examples);
  const std::vector<ClassIndex> fitted = present_classes(examples);
  const auto [rows, source_columns] = compact(examples.matrix, examples.rows);
  LogLoss loss(examples, rows, fitted, options);
  const std::vector<double> point = minimise(loss, options.tolerance, most_newton_steps);

  std::vector<float> weights(examples.matrix.columns() * examples.class_count);
  std::vector<double> intercepts(examples.class_count, ruled_out);
  auto next = point.begin();
  for (const std::size_t column : source_columns) {
    for (const ClassIndex index : fitted) {
      weights[(column * examples.class_count) + index] = static_cast<float>(*next++);
    }
  }
  for (const ClassIndex index : fitted) intercepts[index] = *next++;
  return {std::move(weights), std::move(intercepts)};
}

}  // namespace clotscan::learners
