#include "active_learning/strategies/coverage.h"

#include <algorithm>

#include "active_learning/strategies/uncertainty.h"
#include "models/class_names.h"
#include "models/learners/classifier.h"

namespace clotscan::active {
namespace {

// Each weighs a term from 0 to 1. The model's own doubt weighs 1.
constexpr double rare_class_weight = 0.5;
constexpr double rare_finding_weight = 0.5;
constexpr double disagreement_weight = 0.5;
constexpr double flag_weight = 0.1;

}  // namespace

Coverage::Coverage(std::span<const std::string> classes) : class_counts_(classes.size()) {
  for (const Label label : all_labels) {
    class_of_[static_cast<std::size_t>(label)] = models::find_class(name(label), classes);
  }
}

void Coverage::add(const hybrid::Features& report, ClassIndex label) {
  ++class_counts_[label];
  for (const std::uint32_t fact : report.facts) ++fact_counts_[fact];
}

double Coverage::worth(const hybrid::Features& report,
                       std::span<const double> probabilities) const {
  double sum = narrow_margin(probabilities) + rare_class_weight * rare_class(probabilities) +
               rare_finding_weight * rare_finding(report);
  if (const auto read_as = class_of_[static_cast<std::size_t>(report.read_as)]) {
    if (learners::most_probable(probabilities) != *read_as) sum += disagreement_weight;
    if (report.flagged) sum += flag_weight;
  }
  return sum;
}

double Coverage::rare_class(std::span<const double> probabilities) const {
  double sum = 0;
  for (std::size_t k = 0; k < class_counts_.size(); ++k) {
    sum += probabilities[k] / (1 + class_counts_[k]);
  }
  return sum;
}

// A site's conventions show in findings such as "soleal vein" or "only chronic", where the model
// has no doubt until a label gives it some.
double Coverage::rare_finding(const hybrid::Features& report) const {
  double most = 0;
  for (const std::uint32_t fact : report.facts) {
    const auto found = fact_counts_.find(fact);
    most = std::max(most, found == fact_counts_.end() ? 1 : 1 / (1 + found->second));
  }
  return most;
}

}  // namespace clotscan::active
