#include "active_learning/simulation/test_set.h"

#include "models/metrics/scores.h"

namespace clotscan::active {

TestSet::TestSet(const Pool& pool, std::span<const Labelled> reports,
                 const std::vector<std::string>& classes)
    : unreadable_(classes) {
  for (const auto& [report, label] : reports) {
    if (pool[report].readable) {
      readable_.push_back(report);
      truths_.push_back(label);
    } else {
      unreadable_.add(label, std::nullopt);
    }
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

F1 TestSet::score(std::span<const ClassIndex> answers) const {
  metrics::ConfusionMatrix matrix = unreadable_;
  for (std::size_t i = 0; i < answers.size(); ++i) matrix.add(truths_[i], answers[i]);
  return {.micro = metrics::accuracy(matrix), .macro = metrics::macro_f1(matrix)};
}

}  // namespace clotscan::active
