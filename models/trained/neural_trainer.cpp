#include "models/trained/neural_trainer.h"

#include <fmt/ranges.h>

#include "models/class_names.h"
#include "models/neural/training/fit.h"

namespace clotscan::models {
namespace {

class NeuralTrainer final : public ScorerTrainer {
 public:
  NeuralTrainer(const TrainingSet& set, const NeuralTraining& training, learners::Run run)
      : set_(set),
        training_(training),
        run_(run),
        background_(training.background_among(set.classes)) {}

  [[nodiscard]] std::unique_ptr<const Scorer> fit(const Part& part) const override {
    const std::size_t classes = set_.classes.size();
    neural::Lessons lessons{
        .reports = set_.reports,
        .groups = set_.groups,
        .taught = part.labelled,
        .targets = {classes, std::vector<double>(part.labelled.size() * classes)},
        .untaught = part.unlabelled,
        .class_weights = part.class_weights,
        .background = background_};
    for (std::size_t i = 0; i < part.labelled.size(); ++i) {
      lessons.targets.values[(i * classes) + set_.labels[part.labelled[i]]] = 1;
    }
    return fit_neural(lessons, training_.method, run_,
                      training_.next_watch ? training_.next_watch() : neural::Watch());
  }

 private:
  const TrainingSet& set_;
  const NeuralTraining& training_;
  learners::Run run_;
  std::optional<std::size_t> background_;
};

}  // namespace

std::optional<std::size_t> NeuralTraining::background_among(
    std::span<const std::string> classes) const {
  if (background.empty()) return find_class(name(Label::no_vte), classes);
  const auto found = find_class(background, classes);
  if (!found) {
    throw InputError("--background is none of the classes, which are {}", fmt::join(classes, ", "));
  }
  return found;
}

std::unique_ptr<const ScorerTrainer> neural_trainer(const TrainingSet& set,
                                                    const NeuralTraining& training,
                                                    learners::Run run) {
  set.require_two_classes();
  return std::make_unique<NeuralTrainer>(set, training, run);
}

}  // namespace clotscan::models
