#include "active_learning/learner.h"

#include <algorithm>
#include <utility>

#include "models/hybrid/training.h"
#include "models/trained/hybrid_scorer.h"

namespace clotscan::active {
namespace {

class HybridModel final : public Model {
 public:
  HybridModel(const Pool& pool, hybrid::Model model) : pool_(pool), model_(std::move(model)) {}

  [[nodiscard]] learners::Probabilities predict(std::span<const PoolIndex> reports) const override {
    learners::Probabilities all{.class_count = model_.class_count()};
    all.values.reserve(reports.size() * all.class_count);
    std::vector<double> row;
    for (const PoolIndex report : reports) {
      model_.predict(pool_[report].features, row);
      all.values.insert(all.values.end(), row.begin(), row.end());
    }
    return all;
  }

  [[nodiscard]] std::unique_ptr<const models::Scorer> scorer() const override {
    return std::make_unique<models::HybridScorer>(model_);
  }

 private:
  const Pool& pool_;
  hybrid::Model model_;
};

class VectorModel final : public Model {
 public:
  VectorModel(std::shared_ptr<const Vectors> vectors,
              std::shared_ptr<const learners::Classifier> classifier, std::size_t threads)
      : vectors_(std::move(vectors)), classifier_(std::move(classifier)), threads_(threads) {}

  [[nodiscard]] learners::Probabilities predict(std::span<const PoolIndex> reports) const override {
    return classifier_->predict(vectors_->rows, reports, threads_);
  }

  [[nodiscard]] std::unique_ptr<const models::Scorer> scorer() const override {
    return std::make_unique<models::VectorScorer>(vectors_->vectorizer, classifier_);
  }

 private:
  std::shared_ptr<const Vectors> vectors_;
  std::shared_ptr<const learners::Classifier> classifier_;
  std::size_t threads_;
};

}  // namespace

Learner::Learner(const Pool& pool, std::vector<std::string> classes,
                 models::TrainingOptions options, PoolVectors& vectors)
    : pool_(pool),
      classes_(std::move(classes)),
      options_(std::move(options)),
      vectors_(options_.vectors ? vectors.of_learner() : nullptr) {}

std::shared_ptr<const Model> Learner::fit(std::span<const Labelled> labels) const {
  std::vector<PoolIndex> rows;
  std::vector<ClassIndex> classes(pool_.size());
  for (const auto& [report, label] : labels) {
    rows.push_back(report);
    classes[report] = label;
  }
  // The model depends on the labels, and not on the order in which they came.
  std::ranges::sort(rows);
  std::vector<double> weights;
  if (options_.balance_classes && !rows.empty()) {
    weights = learners::balanced_weights(rows, classes, classes_.size());
  }

  if (options_.vectors && !rows.empty()) {
    std::vector<std::uint32_t> groups(pool_.size());
    for (const PoolIndex i : rows) groups[i] = pool_[i].group;
    const learners::Examples examples{vectors_->rows, rows, classes, classes_.size(),
                                      weights,        {},   groups};
    return std::make_shared<VectorModel>(
        vectors_, fit_classifier(examples, options_.vectors->learner, options_.run),
        options_.run.threads);
  }
  std::vector<hybrid::Example> examples;
  examples.reserve(rows.size());
  for (const PoolIndex i : rows) {
    examples.push_back({&pool_[i].features, classes[i], pool_[i].group});
  }
  return std::make_shared<HybridModel>(pool_,
                                       hybrid::train(examples, classes_, options_.run, weights));
}

}  // namespace clotscan::active
