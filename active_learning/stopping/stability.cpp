#include "active_learning/stopping/stability.h"

#include <map>

namespace clotscan::active {

Change compare(std::span<const Predicted> before, std::span<const Predicted> after) {
  struct Counts {
    double before = 0;
    double after = 0;
  };
  std::map<ClassIndex, Counts> classes;
  Change change;
  for (std::size_t i = 0; i < before.size(); ++i) {
    const Predicted first = before[i];
    const Predicted second = after[i];
    if (!first || !second) continue;
    ++classes[*first].before;
    ++classes[*second].after;
    ++change.compared;
    if (first != second) ++change.changed;
  }
  if (classes.size() < 2) return change;
  const auto compared = static_cast<double>(change.compared);
  double changed_by_chance = compared;
  for (const auto& [label, counts] : classes) {
    changed_by_chance -= counts.before * counts.after / compared;
  }
  change.kappa = 1 - static_cast<double>(change.changed) / changed_by_chance;
  return change;
}

}  // namespace clotscan::active
