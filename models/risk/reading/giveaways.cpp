#include "models/risk/reading/giveaways.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "models/metrics/ranking.h"
#include "models/risk/steps/correlation.h"

namespace clotscan::risk {
namespace {

// Fewer rows than this can agree with the target by luck.
constexpr std::size_t fewest_rows_compared = 20;

// A level stands for the mean target of its rows.
std::vector<float> as_numbers(const ColumnValues& column, std::span<const double> targets) {
  std::vector<float> values = column.values;
  if (column.feature.kind != FeatureKind::category) return values;
  std::vector<double> sums(column.feature.levels.size());
  std::vector<double> counts(sums.size());
  for (std::size_t row = 0; row < values.size(); ++row) {
    if (std::isnan(values[row]) || std::isnan(targets[row])) continue;
    sums[static_cast<std::size_t>(values[row])] += targets[row];
    ++counts[static_cast<std::size_t>(values[row])];
  }
  for (float& value : values) {
    if (std::isnan(value)) continue;
    const auto level = static_cast<std::size_t>(value);
    value = static_cast<float>(sums[level] / std::max(counts[level], 1.0));
  }
  return values;
}

double separation(const metrics::Predictions& predictions) {
  constexpr std::ptrdiff_t fewest_of_each = 5;
  const auto events = std::ranges::count(predictions.truth, 1.0);
  if (std::min(events, std::ssize(predictions.truth) - events) < fewest_of_each) return 0;
  const double auc = metrics::auc(predictions).value_or(0.5);
  return std::max(auc, 1 - auc);
}

double strength(const ColumnValues& column, std::span<const double> targets, Outcome outcome) {
  const std::vector<float> values = as_numbers(column, targets);
  metrics::Predictions present;
  metrics::Predictions absence;
  for (std::size_t row = 0; row < values.size(); ++row) {
    if (std::isnan(targets[row])) continue;
    absence.predicted.push_back(std::isnan(values[row]) ? 1 : 0);
    absence.truth.push_back(targets[row]);
    if (std::isnan(values[row])) continue;
    present.predicted.push_back(values[row]);
    present.truth.push_back(targets[row]);
  }
  if (present.size() < fewest_rows_compared) present = {};
  if (outcome == Outcome::event) return std::max(separation(present), separation(absence));
  const double r = correlation(present.predicted, present.truth);
  return std::isnan(r) ? 0 : std::abs(r);
}

// Whether the target is the change from `before` to `after`, but for rounding and a few slips.
bool is_change(const ColumnValues& before, const ColumnValues& after,
               std::span<const double> targets) {
  struct Form {
    double factor;
    bool relative;
    double rounding;
  };
  constexpr auto forms =
      std::to_array<Form>({{100, true, 0.51}, {1, true, 0.0051}, {1, false, 0.051}});
  return std::ranges::any_of(forms, [&](const Form& form) {
    std::size_t hits = 0;
    std::size_t misses = 0;
    for (std::size_t row = 0; row < targets.size() && misses <= 5 + (hits / 10); ++row) {
      const double from = before.values[row];
      const double change = form.factor * (from - after.values[row]) / (form.relative ? from : 1);
      if (!std::isfinite(change) || std::isnan(targets[row]) || targets[row] == 0) continue;
      // A rise counts too, but only as a share: a difference has no sign of which came first.
      const double gap = std::min(std::abs(change - targets[row]),
                                  form.relative ? std::abs(change + targets[row]) : HUGE_VAL);
      ++(gap <= form.rounding ? hits : misses);
    }
    return hits >= fewest_rows_compared && misses <= hits / 10;
  });
}

}  // namespace

std::vector<double> strengths(std::span<const ColumnValues> columns,
                              std::span<const double> targets, Outcome outcome) {
  std::vector<double> all;
  for (const ColumnValues& column : columns) {
    const auto changes_to_it = [&](const ColumnValues& before) {
      return &before != &column && before.feature.kind == FeatureKind::number &&
             is_change(before, column, targets);
    };
    const bool is_later = outcome == Outcome::amount &&
                          column.feature.kind == FeatureKind::number &&
                          std::ranges::any_of(columns, changes_to_it);
    all.push_back(is_later ? 1 : strength(column, targets, outcome));
  }
  return all;
}

}  // namespace clotscan::risk
