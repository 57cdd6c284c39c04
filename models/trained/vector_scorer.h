// A scorer made of vectors and a learner over them.
#pragma once

#include <memory>

#include "embeddings/vectorizer.h"
#include "models/scorer.h"
#include "models/trained/training_set.h"

namespace clotscan::models {

class VectorScorer final : public Scorer {
 public:
  static constexpr std::string_view kind = "vectors";

  VectorScorer(std::shared_ptr<const embeddings::Vectorizer> vectors,
               std::shared_ptr<const learners::Classifier> classifier)
      : vectors_(std::move(vectors)), classifier_(std::move(classifier)) {}
  // Reads what save() wrote after the kind.
  static std::unique_ptr<const Scorer> load(ArchiveReader& in);

  [[nodiscard]] std::size_t class_count() const override { return classifier_->class_count(); }
  [[nodiscard]] bool stores_training_rows() const override {
    return classifier_->stores_training_rows();
  }
  [[nodiscard]] std::unique_ptr<Batch> batch() const override;
  void save(ArchiveWriter& out) const override;

 private:
  std::shared_ptr<const embeddings::Vectorizer> vectors_;
  std::shared_ptr<const learners::Classifier> classifier_;
};

struct VectorMethod {
  learners::LearnerOptions learner;
  embeddings::Preprocessing preprocessing;
  embeddings::VectorOptions vectors;
  // Used as they are, in place of the two above.
  std::shared_ptr<const embeddings::Vectorizer> fitted_vectors;
};

// `set` must outlive the trainer.
std::unique_ptr<const ScorerTrainer> vector_trainer(const TrainingSet& set, VectorMethod method,
                                                    learners::Run run);

}  // namespace clotscan::models
