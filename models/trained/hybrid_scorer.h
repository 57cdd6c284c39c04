// `hybrid` as a scorer.
#pragma once

#include <memory>

#include "models/hybrid/model.h"
#include "models/scorer.h"
#include "models/trained/training_set.h"

namespace clotscan::models {

class HybridScorer final : public Scorer {
 public:
  static constexpr std::string_view kind = "hybrid";

  explicit HybridScorer(hybrid::Model model) : model_(std::move(model)) {}

  [[nodiscard]] std::size_t class_count() const override { return model_.class_count(); }
  [[nodiscard]] std::unique_ptr<Batch> batch() const override;
  void save(ArchiveWriter& out) const override;

 private:
  hybrid::Model model_;
};

// `set` must outlive the trainer.
std::unique_ptr<const ScorerTrainer> hybrid_trainer(const TrainingSet& set,
                                                    const nlp::Reader& reader, learners::Run run);

}  // namespace clotscan::models
