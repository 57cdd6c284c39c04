// Reports as training sees them: their classes, their groups, and which of them can be used.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "corpora/report.h"
#include "nlp/reader.h"

namespace clotscan::models {

struct TrainingSet {
  static constexpr std::uint32_t no_label = ~std::uint32_t{0};

  // `all` must outlive the set. Throws InputError, without a place, if nothing can be learnt.
  TrainingSet(std::span<const Report> all, const nlp::Reader& reader, std::size_t threads);

  // Whether the report has a label and can be read.
  [[nodiscard]] bool teaches(std::size_t i) const { return labels[i] != no_label && read_as[i]; }

  // How many reports teach each class.
  [[nodiscard]] std::vector<std::size_t> class_sizes() const;
  // For a learner that would give a lone class to every report, and be sure of it. Throws as above.
  void require_two_classes() const;

  std::span<const Report> reports;
  std::vector<std::string> classes;
  // One for each report.
  std::vector<std::uint32_t> labels;
  std::vector<std::uint32_t> groups;
  std::vector<std::optional<Label>> read_as;  // Unset for text that cannot be read.
};

// The study's six-class setting: drops the reports that are labelled no_vte. Throws InputError,
// without a place, unless the labels are of the seven classes.
void drop_negatives(std::vector<Report>& reports);

}  // namespace clotscan::models
