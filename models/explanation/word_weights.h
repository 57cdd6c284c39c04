// Weighs the words of a report by leaving them out, which works for any classifier.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "models/workers.h"

namespace clotscan::models {

struct ExplanationOptions {
  std::optional<std::size_t> for_class;  // Unset: the class that each report is given.
  std::size_t orders = 16;  // In which sentences are added. Half are the reverse of the others.
  std::size_t words =
      500;  // The weightiest sentences' words are weighed until this many have been.
  std::uint64_t seed = 0;

  // With less effort for a slow classifier.
  static ExplanationOptions suiting(const ClassifierInfo& classifier);
};

// Above zero, the stretch speaks for the class. The unit is log-odds or, for a classifier that
// gives no probability, the share of trials in which it decided the class.
struct Weight {
  nlp::Span span;
  double weight = 0;
};

struct Explanation {
  Prediction prediction;
  std::string_view for_class;     // Empty if the report could not be read, or is too long.
  std::vector<Weight> sentences;  // Both in the order of the text.
  std::vector<Weight> words;
};

class Explainer {
 public:
  static constexpr std::size_t longest_text = 50'000;  // In bytes.

  // `classifier` must outlive this and its explanations.
  Explainer(const ReportClassifier& classifier, const ExplanationOptions& options,
            std::size_t threads);

  // How many calls may run at once, each with its own `worker` below this.
  [[nodiscard]] std::size_t workers() const { return workers_.count(); }
  // The same text gets the same weights, whatever else is explained.
  Explanation explain(const std::string& text, std::size_t worker = 0);

 private:
  const ClassifierInfo& info_;
  ExplanationOptions options_;
  Workers workers_;
};

// The members of a JSON object, without its braces, with positions in code points of `text`.
std::string explanation_members(const Explanation& explanation, std::string_view text);

}  // namespace clotscan::models
