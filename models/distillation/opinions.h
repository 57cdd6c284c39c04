// What a classifier makes of many reports: a probability for every class.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>

#include "models/learners/classifier.h"
#include "models/report_classifier.h"

namespace clotscan::models {

struct Opinions {
  // A row for each report, of zeros if it cannot be read. The reader is sure of what it says.
  learners::Probabilities probabilities;
  double seconds = 0;  // That they took, by the clock.

  // Unset for a report that cannot be read.
  [[nodiscard]] std::optional<std::size_t> choice(std::size_t report) const;
};

// `on_progress` is called one call at a time, with the reports done and the reports in all.
using OnReports = std::function<void(std::size_t done, std::size_t total)>;

Opinions consult(const ReportClassifier& classifier, std::span<const Report> reports,
                 std::size_t threads, const OnReports& on_progress = {});

}  // namespace clotscan::models
