// Trains a classifier of reports, and scores that way of training on reports that it has not seen.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "models/evaluation/evaluation.h"
#include "models/trained/trained_classifier.h"
#include "models/trained/vector_scorer.h"

namespace clotscan::models {

struct NeuralTraining;

struct TrainingOptions {
  std::string method = "hybrid";  // Its name, for people.
  // With neither of these, the learner is hybrid.
  std::optional<VectorMethod> vectors;
  std::shared_ptr<const NeuralTraining> neural;
  bool balance_classes = false;  // Each class weighs as much in all as any other.
  learners::Run run;
};

class Training {
 public:
  using OnModel = std::function<void(const TrainedClassifier&, std::span<const std::size_t>)>;

  // `reports` must outlive this. Those with no label serve only to fit vectors, and those that
  // cannot be read serve for nothing. Throws InputError, without a place, as do the calls below.
  Training(std::span<const Report> reports, SiteReader reader, TrainingOptions options);
  Training(const Training&) = delete;
  Training& operator=(const Training&) = delete;

  [[nodiscard]] const TrainingSet& set() const { return set_; }

  // On every report.
  [[nodiscard]] TrainedClassifier train() const;

  // Each labelled report is classified by a model that saw no report linked to it, labelled or
  // not. Unset if the labelled reports cannot be split. `on_fold` is called before each fold,
  // and `on_model` after it, with the places of the reports that its model was tested on.
  [[nodiscard]] std::optional<Evaluation> cross_validate(
      std::size_t folds, const std::function<void(std::size_t fold)>& on_fold = {},
      const OnModel& on_model = {}) const;

 private:
  // `held_out` has a flag for each group.
  [[nodiscard]] TrainedClassifier train_without(const std::vector<bool>& held_out) const;

  SiteReader reader_;
  TrainingOptions options_;
  TrainingSet set_;
  std::unique_ptr<const ScorerTrainer> trainer_;
};

}  // namespace clotscan::models
