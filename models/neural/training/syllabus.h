// What a net is shown in each epoch, and the reports that are set aside to judge it.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "corpora/splits.h"
#include "models/neural/training/fit.h"

namespace clotscan::models::neural {

// A lesson is a place in Lessons::taught.
class Syllabus {
 public:
  // `lessons` must outlive it. Throws InputError, without a place, if they cannot be split.
  Syllabus(const Lessons& lessons, const NeuralMethod& method, std::size_t background, Rng rng);

  // The lessons of an epoch, in their order. Every epoch has as many.
  [[nodiscard]] std::vector<std::size_t> epoch(Rng rng) const;
  // Now and then the report stands among background reports, which leave its class as it is. From
  // these a net learns that normal text does not count against a finding.
  [[nodiscard]] std::string text_with_filler(std::size_t lesson, Rng& rng) const;
  [[nodiscard]] std::string_view text(std::size_t lesson) const;
  // With the class weights.
  [[nodiscard]] std::vector<float> target(std::size_t lesson) const;
  // The logits that are best for a net that reads nothing.
  [[nodiscard]] std::vector<float> prior_logits() const;

  [[nodiscard]] std::span<const std::size_t> validation() const { return split_.test; }
  // `logits` has a row for each of validation(). Classes weigh in Brier's score as in training.
  [[nodiscard]] Validation judge(std::span<const float> logits) const;
  // The accuracy of always giving the commonest class.
  [[nodiscard]] double guessing() const;

 private:
  [[nodiscard]] std::string with_refrain(std::string_view report, std::size_t length,
                                         Rng& rng) const;
  [[nodiscard]] double class_weight(std::size_t label) const;
  [[nodiscard]] std::vector<std::size_t> class_sizes(std::span<const std::size_t> lessons) const;

  const Lessons& lessons_;
  std::size_t most_fillers_;
  bool has_memory_;
  std::vector<std::uint32_t> labels_;  // Each lesson's most probable class.
  Split split_;
  std::vector<std::size_t> repeats_;  // For each class, in an epoch.
  std::vector<std::size_t> fillers_;
};

}  // namespace clotscan::models::neural
