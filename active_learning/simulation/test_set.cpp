#include "active_learning/simulation/test_set.h"

#include <numeric>

namespace clotscan::active {

TestSet::TestSet(const Pool& pool, std::span<const Labelled> reports, std::size_t class_count)
    : class_sizes_(class_count) {
  for (const auto& [report, label] : reports) {
    ++class_sizes_[label];
    if (!pool[report].readable) continue;
    readable_.push_back(report);
    truths_.push_back(label);
  }
}

F1 TestSet::score(const Model& model) const {
  const learners::Probabilities probabilities = model.predict(readable_);
  std::vector<ClassIndex> answers(readable_.size());
  for (std::size_t i = 0; i < answers.size(); ++i) {
    answers[i] = learners::most_probable(probabilities.row(i));
  }
  return score(answers);
}

// metrics::score() gives the same, with a bootstrap that takes longer than a step.
F1 TestSet::score(std::span<const ClassIndex> answers) const {
  std::vector<double> given(class_sizes_.size());
  std::vector<double> right(class_sizes_.size());
  for (std::size_t i = 0; i < answers.size(); ++i) {
    ++given[answers[i]];
    if (answers[i] == truths_[i]) ++right[answers[i]];
  }
  double sum = 0;
  double classes = 0;
  for (std::size_t k = 0; k < class_sizes_.size(); ++k) {
    if (class_sizes_[k] == 0) continue;
    sum += 2 * right[k] / (class_sizes_[k] + given[k]);
    ++classes;
  }
  return {.micro = std::reduce(right.begin(), right.end()) /
                   std::reduce(class_sizes_.begin(), class_sizes_.end()),
          .macro = sum / classes};
}

}  // namespace clotscan::active
