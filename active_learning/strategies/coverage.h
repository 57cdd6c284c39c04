// What the labels so far have covered, and so what one more would be worth.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "active_learning/pool.h"

namespace clotscan::active {

class Coverage {
 public:
  explicit Coverage(std::span<const std::string> classes);

  void add(const hybrid::Features& report, ClassIndex label);
  // Of a label for a report to which the model gives these probabilities. Above 0.
  [[nodiscard]] double worth(const hybrid::Features& report,
                             std::span<const double> probabilities) const;

 private:
  [[nodiscard]] double rare_class(std::span<const double> probabilities) const;
  [[nodiscard]] double rare_finding(const hybrid::Features& report) const;

  std::array<std::optional<std::size_t>, all_labels.size()> class_of_;  // For each of the reader's.
  std::vector<double> class_counts_;
  std::unordered_map<std::uint32_t, double> fact_counts_;
};

}  // namespace clotscan::active
