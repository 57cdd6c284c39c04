// How often each true class was given each prediction, or none.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "corpora/rng.h"

namespace clotscan::metrics {

class ConfusionMatrix {
 public:
  // A class's place in classes(). Unset for an example that got no prediction.
  using Predicted = std::optional<std::size_t>;

  explicit ConfusionMatrix(std::vector<std::string> classes);

  void add(std::size_t truth, Predicted predicted, std::uint64_t count = 1);

  [[nodiscard]] const std::vector<std::string>& classes() const { return classes_; }
  [[nodiscard]] std::uint64_t count(std::size_t truth, Predicted predicted) const;
  [[nodiscard]] std::uint64_t true_count(std::size_t truth) const;
  [[nodiscard]] std::uint64_t predicted_count(Predicted predicted) const;
  [[nodiscard]] std::uint64_t total() const;

  // The examples whose true class is any other than `truth`.
  [[nodiscard]] ConfusionMatrix without(std::size_t truth) const;
  // As many examples, drawn with replacement. The cost does not grow with their number.
  [[nodiscard]] ConfusionMatrix resample(Rng& rng) const;

 private:
  [[nodiscard]] std::size_t width() const { return classes_.size() + 1; }
  [[nodiscard]] std::size_t cell(std::size_t truth, Predicted predicted) const {
    return truth * width() + predicted.value_or(classes_.size());
  }

  std::vector<std::string> classes_;
  std::vector<std::uint64_t> counts_;
};

}  // namespace clotscan::metrics
