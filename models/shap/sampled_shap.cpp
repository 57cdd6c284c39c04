#include "models/shap/sampled_shap.h"

#include <algorithm>
#include <numeric>
#include <span>

#include "corpora/parallel.h"
#include "corpora/rng.h"

namespace clotscan::shap {
namespace {

// A walk turns a row of the background into the row explained, a column at a time, and then back in
// the same order. Each column is credited with the changes that it makes, so the credits sum to the
// gap between the two outputs. Going both ways makes it exact for a model of pairwise effects.
struct Walk {
  std::span<const float> start;
  std::vector<std::size_t> order;
};

// Every row of the background that starts a walk starts as many as any other.
std::vector<Walk> plan_walks(Rows background, const Options& options) {
  Rng rng(options.seed);
  std::vector<std::size_t> starts(background.rows.begin(), background.rows.end());
  rng.shuffle(starts);
  starts.resize(std::min(starts.size(), options.samples));
  std::vector<std::size_t> order(background.matrix.columns());
  std::iota(order.begin(), order.end(), 0);
  std::vector<Walk> walks;
  while (walks.size() < options.samples) {
    for (const std::size_t row : starts) {
      rng.shuffle(order);
      walks.push_back({background.matrix.row(row).values, order});
    }
  }
  return walks;
}

void add_credits(const Function& function, const Walk& walk, std::span<const float> row,
                 std::span<double> credits) {
  const std::size_t width = row.size();
  std::vector<float> mixed(walk.start.begin(), walk.start.end());
  Matrix stops = Matrix::dense(width);
  stops.reserve(2 * width * width);
  for (const std::span<const float> goal : {row, walk.start}) {
    for (const std::size_t column : walk.order) {
      stops.append({mixed});
      mixed[column] = goal[column];
    }
  }
  const std::vector<double> outputs = function(stops);
  const auto change = [&](std::size_t i) { return outputs[(i + 1) % outputs.size()] - outputs[i]; };
  for (std::size_t i = 0; i < width; ++i) {
    credits[walk.order[i]] += (change(i) - change(width + i)) / 2;
  }
}

}  // namespace

Explanation explain_by_sampling(const Function& function, Rows rows, Rows background,
                                const Options& options) {
  const std::vector<Walk> walks = plan_walks(background, options);
  const auto count = static_cast<double>(walks.size());
  const std::size_t width = rows.matrix.columns();
  Matrix starts = Matrix::dense(width);
  for (const Walk& walk : walks) starts.append({walk.start});
  const std::vector<double> usual = function(starts);

  Explanation explanation{.exact = false,
                          .base = std::reduce(usual.begin(), usual.end()) / count,
                          .columns = width,
                          .values = std::vector<double>(rows.rows.size() * width)};
  parallel_for(rows.rows.size(), options.threads, [&](std::size_t i, std::size_t /*worker*/) {
    const auto credits = std::span(explanation.values).subspan(i * width, width);
    for (const Walk& walk : walks) {
      add_credits(function, walk, rows.matrix.row(rows.rows[i]).values, credits);
    }
    for (double& credit : credits) credit /= count;
  });
  return explanation;
}

}  // namespace clotscan::shap
