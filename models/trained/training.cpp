#include "models/trained/training.h"

#include <algorithm>
#include <utility>

#include "corpora/parallel.h"
#include "corpora/splits.h"
#include "models/class_names.h"
#include "models/trained/hybrid_scorer.h"
#include "models/trained/neural_trainer.h"

namespace clotscan::models {
namespace {

// The reports that have a label and can be read, as folds of places among all reports.
std::vector<std::vector<std::size_t>> test_folds(const TrainingSet& set, std::size_t count,
                                                 Rng rng) {
  std::vector<std::size_t> places;
  std::vector<std::uint32_t> labels;
  std::vector<std::uint32_t> groups;
  for (std::size_t i = 0; i < set.reports.size(); ++i) {
    if (!set.teaches(i)) continue;
    places.push_back(i);
    labels.push_back(set.labels[i]);
    groups.push_back(set.groups[i]);
  }
  std::vector<std::vector<std::size_t>> folds;
  for (Split& split : k_fold(labels, groups, count, rng)) {
    for (std::size_t& index : split.test) index = places[index];
    folds.push_back(std::move(split.test));
  }
  return folds;
}

// What a model has to beat.
NamedScore reader_accuracy(const TrainingSet& set) {
  metrics::Proportion right;
  for (std::size_t i = 0; i < set.reports.size(); ++i) {
    if (set.labels[i] == TrainingSet::no_label) continue;
    right.add(set.read_as[i] == all_labels[set.labels[i]]);
  }
  return {"reader_accuracy", "Accuracy of the reader, with no model", wilson(right)};
}

std::unique_ptr<const ScorerTrainer> trainer_of(const TrainingOptions& options,
                                                const TrainingSet& set, const nlp::Reader& reader) {
  if (options.neural) return neural_trainer(set, *options.neural, options.run);
  if (options.vectors) return vector_trainer(set, *options.vectors, options.run);
  return hybrid_trainer(set, reader, options.run);
}

}  // namespace

Training::Training(std::span<const Report> reports, SiteReader reader, TrainingOptions options)
    : reader_(std::move(reader)),
      options_(std::move(options)),
      set_(reports, reader_.reader(), options_.run.threads),
      trainer_(trainer_of(options_, set_, reader_.reader())) {}

TrainedClassifier Training::train() const {
  return train_without(std::vector<bool>(set_.reports.size()));
}

TrainedClassifier Training::train_without(const std::vector<bool>& held_out) const {
  std::vector<std::size_t> labelled;
  std::vector<std::size_t> unlabelled;
  for (std::size_t i = 0; i < set_.reports.size(); ++i) {
    if (held_out[set_.groups[i]] || !set_.read_as[i]) continue;
    (set_.teaches(i) ? labelled : unlabelled).push_back(i);
  }
  std::vector<double> weights;
  if (options_.balance_classes) {
    weights = learners::balanced_weights(labelled, set_.labels, set_.classes.size());
  }
  return {options_.method, set_.classes, reader_, trainer_->fit({labelled, unlabelled, weights})};
}

std::optional<Evaluation> Training::cross_validate(std::size_t folds,
                                                   const std::function<void(std::size_t)>& on_fold,
                                                   const OnModel& on_model) const {
  const auto tests = test_folds(set_, folds, Rng(options_.run.seed));
  if (tests.empty()) return std::nullopt;

  std::vector<Prediction> predictions(set_.reports.size());
  for (std::size_t fold = 0; fold < tests.size(); ++fold) {
    if (on_fold) on_fold(fold);
    std::vector<bool> held_out(set_.reports.size());
    for (const std::size_t i : tests[fold]) held_out[set_.groups[i]] = true;
    const TrainedClassifier model = train_without(held_out);

    const std::size_t threads = std::min(options_.run.threads, tests[fold].size());
    parallel_for(threads, threads, [&](std::size_t share, std::size_t /*worker*/) {
      std::vector<Report> reports;
      for (std::size_t at = share; at < tests[fold].size(); at += threads) {
        reports.push_back(set_.reports[tests[fold][at]]);
      }
      std::vector<Prediction> made;
      model.worker()->classify(reports, made);
      for (std::size_t at = 0; at < made.size(); ++at) {
        // The name must outlive this fold's model.
        made[at].label = set_.classes[*find_class(made[at].label, set_.classes)];
        predictions[tests[fold][share + at * threads]] = std::move(made[at]);
      }
    });
    if (on_model) on_model(model, tests[fold]);
  }

  Evaluator evaluator({.model = options_.method,
                       .lexicon_version = reader_.reader().lexicon_version(),
                       .classes = set_.classes});
  for (std::size_t i = 0; i < predictions.size(); ++i) {
    Answer answer;
    if (set_.labels[i] != TrainingSet::no_label) answer.label = set_.labels[i];
    evaluator.add(set_.reports[i], answer, predictions[i]);
  }
  Evaluation evaluation = std::move(evaluator).finish(options_.run.seed);
  evaluation.folds = tests.size();
  if (set_.classes == seven_classes()) evaluation.scores.push_back(reader_accuracy(set_));
  return evaluation;
}

}  // namespace clotscan::models
