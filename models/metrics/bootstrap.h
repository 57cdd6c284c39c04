// Percentile intervals from resampling patients, each with all of their rows.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "models/metrics/estimate.h"
#include "models/metrics/predictions.h"

namespace clotscan::metrics {

// How often each row was drawn. A resample is never copied out, so what is sorted stays sorted.
using Draws = std::span<const double>;

// Threads call it at once. It gives the same number of values each time, and NaN or infinity for
// one that the rows do not define.
using Statistics = std::function<std::vector<double>(Draws)>;

// A score for each statistic. Its interval comes from the resamples that define it.
std::vector<Score> bootstrap(const Predictions& predictions, const Resampling& resampling,
                             const Statistics& statistics);

std::vector<double> each_row_once(const Predictions& predictions);
std::optional<double> if_defined(double statistic);
bool has_repeated_patients(const Predictions& predictions);

}  // namespace clotscan::metrics
