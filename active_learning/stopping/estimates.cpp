#include "active_learning/stopping/estimates.h"

#include <limits>
#include <stdexcept>

#include "active_learning/stopping/stratified_total.h"

namespace clotscan::active {
namespace {

using Parts = std::vector<SampledPart>;

// One part for each stratum, with only the reports that are `included`.
Parts parts_of(const Validation& validation, auto included) {
  Parts parts(std::numeric_limits<Stratum>::max() + 1);
  for (PoolIndex i = 0; i < validation.strata.size(); ++i) {
    if (included(i)) ++parts[validation.strata[i]].size;
  }
  return parts;
}

metrics::Estimate share_of(metrics::Estimate total, std::size_t size) {
  const auto all = static_cast<double>(size);
  return {total.value / all, total.low / all, total.high / all};
}

void check(const Validation& validation) {
  if (validation.strata.size() != validation.predicted.size()) {
    throw std::invalid_argument("the strata and the predictions are of different pools");
  }
  std::vector<bool> seen(validation.strata.size());
  for (const Labelled& given : validation.sample) {
    if (seen.at(given.report)) throw std::invalid_argument("a report is in the sample twice");
    seen[given.report] = true;
  }
}

}  // namespace

Estimates estimate(const Validation& validation) {
  check(validation);
  const auto& [strata, predicted, sample, class_count, negative] = validation;
  Estimates estimates{.class_shares = std::vector<metrics::Score>(class_count)};
  if (sample.empty()) return estimates;

  const Parts whole = parts_of(validation, [](PoolIndex) { return true; });
  const auto count = [&](auto has_trait) {
    Parts parts = whole;
    for (const Labelled& given : sample) parts[strata[given.report]].sample.add(has_trait(given));
    return stratified_total(parts);
  };
  const auto is_right = [&](Labelled given) { return predicted[given.report] == given.label; };
  estimates.accuracy = share_of(count(is_right), strata.size());
  for (ClassIndex k = 0; k < class_count; ++k) {
    const auto is_of_class = [k](Labelled given) { return given.label == k; };
    estimates.class_shares[k] = share_of(count(is_of_class), strata.size());
  }
  if (!negative) return estimates;

  const auto is_positive = [&](Labelled given) { return given.label != negative; };
  estimates.positives = count(is_positive);
  estimates.prevalence = share_of(*estimates.positives, strata.size());

  // Only a report that is predicted negative can be a miss, and it is known how many those are.
  const auto is_cleared = [&](PoolIndex report) { return predicted[report] == negative; };
  Parts cleared = parts_of(validation, is_cleared);
  for (const Labelled& given : sample) {
    if (is_cleared(given.report)) cleared[strata[given.report]].sample.add(is_positive(given));
  }
  estimates.missed = stratified_total(cleared);
  return estimates;
}

}  // namespace clotscan::active
