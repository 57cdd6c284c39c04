#include "models/learners/svm/linear_svm.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>
#include <vector>

#include "models/learners/checks.h"
#include "models/learners/rows.h"
#include "models/learners/svm/margins.h"

namespace clotscan::learners {
namespace {

constexpr double unbounded = std::numeric_limits<double>::infinity();
constexpr double rough_tolerance = 0.1;  // liblinear's default.

double evaluate(const Hyperplane& plane, Row row) { return dot(row, plane) + plane.back(); }

void add_row(double amount, Row row, Hyperplane& plane) {
  for_each_value(row, [&](std::size_t column, double value) { plane[column] += amount * value; });
  plane.back() += amount;
}

// Long rows, such as raw counts, undo each other's steps, and overshooting each one's minimum then
// saves passes (over-relaxation). Any overshoot below the whole step still converges.
double step_size(double squared_length, double softness) {
  constexpr double most_overshoot = 0.6;
  const double curvature = squared_length + softness;
  const double stiffness = squared_length / (squared_length + (10 * softness));
  return (1 + (most_overshoot * stiffness)) / curvature;
}

// Dual coordinate descent with shrinking (Hsieh and others, 2008).
Hyperplane solve(const Examples& examples, ClassIndex positive, const LinearSvmOptions& options,
                 Precision precision, Rng& rng) {
  struct Dual {
    Row row;
    double sign;
    double softness;
    double step;
    double value = 0;
  };
  std::vector<Dual> duals;
  for (const std::size_t index : examples.rows) {
    const Row row = examples.matrix.row(index);
    const ClassIndex answer = examples.classes[index];
    const double softness = 0.5 / (options.c * examples.weight(answer));
    duals.push_back(
        {row, answer == positive ? 1. : -1., softness, step_size(squared_norm(row) + 1, softness)});
  }
  const double tolerance = precision == Precision::rough ? rough_tolerance : options.tolerance;

  Hyperplane plane(examples.matrix.columns() + 1);
  std::size_t active = duals.size();
  double last_highest = unbounded;
  for (std::size_t pass = 0; pass < options.max_passes; ++pass) {
    auto in_play = std::span(duals).first(active);
    rng.shuffle(in_play);
    double steepest = 0;
    double highest = 0;
    const bool saw_all = active == duals.size();
    for (std::size_t i = 0; i < active;) {
      Dual& dual = duals[i];
      const double slope =
          (dual.sign * evaluate(plane, dual.row)) - 1 + (dual.softness * dual.value);
      if (dual.value == 0 && slope > last_highest) {  // Far outside the margin: set it aside.
        std::swap(dual, duals[--active]);
        continue;
      }
      ++i;
      if (dual.value == 0 && slope >= 0) continue;
      highest = std::max(highest, slope);
      steepest = std::max(steepest, std::abs(slope));
      const double value = std::max(dual.value - (slope * dual.step), 0.0);
      add_row(dual.sign * (value - dual.value), dual.row, plane);
      dual.value = value;
    }
    last_highest = highest > 0 ? highest : unbounded;
    if (steepest <= tolerance) {
      if (saw_all) break;
      active = duals.size();
      last_highest = unbounded;
    }
  }
  return plane;
}

// The step falls as 1 / (alpha x time), so the weights are the sum of the corrections so far times
// the step, and shrinking them costs nothing. The later passes' weights are averaged.
Hyperplane solve(const Examples& examples, ClassIndex positive, const SgdOptions& options,
                 Precision /*precision*/, Rng& rng) {
  std::vector<std::size_t> order(examples.rows.begin(), examples.rows.end());
  Hyperplane corrections(examples.matrix.columns() + 1);
  Hyperplane mean(corrections.size());
  const std::size_t first_averaged = options.passes / 2;
  double time = std::pow(options.alpha, -0.75);  // Bottou's choice of the first step.
  for (std::size_t pass = 0; pass < options.passes; ++pass) {
    rng.shuffle(order);
    for (const std::size_t index : order) {
      const Row row = examples.matrix.row(index);
      const ClassIndex answer = examples.classes[index];
      const double sign = answer == positive ? 1 : -1;
      if (sign * evaluate(corrections, row) < options.alpha * time) {
        add_row(sign * examples.weight(answer), row, corrections);
      }
      ++time;
    }
    if (pass < first_averaged) continue;
    const double share =
        1 / (options.alpha * time * static_cast<double>(options.passes - first_averaged));
    for (std::size_t j = 0; j < mean.size(); ++j) mean[j] += share * corrections[j];
  }
  return mean;
}

template <typename Options>
class LinearSolver final : public MarginSolver {
 public:
  LinearSolver(const Examples& examples, const Options& options)
      : matrix_(examples.matrix), options_(options) {
    check(examples);
    check(options);
    check_nothing_missing(examples);
  }

  [[nodiscard]] std::size_t features() const override { return matrix_.columns(); }

  Hyperplane separate(const Examples& examples, ClassIndex positive, Precision precision,
                      Rng& rng) const override {
    return solve(examples, positive, options_, precision, rng);
  }

  [[nodiscard]] double margin(const Hyperplane& plane, std::size_t row) const override {
    return evaluate(plane, matrix_.row(row));
  }

 private:
  const Matrix& matrix_;
  Options options_;
};

}  // namespace

LinearModel fit_linear_svm(const Examples& examples, const LinearSvmOptions& options, Run run) {
  return fit_margins(examples, LinearSolver(examples, options), run);
}

LinearModel fit_sgd(const Examples& examples, const SgdOptions& options, Run run) {
  return fit_margins(examples, LinearSolver(examples, options), run);
}

}  // namespace clotscan::learners
