#include "models/trained/hybrid_scorer.h"

#include <utility>

#include "corpora/parallel.h"
#include "models/hybrid/training.h"

namespace clotscan::models {
namespace {

class HybridBatch final : public Scorer::Batch {
 public:
  explicit HybridBatch(const hybrid::Model& model) : model_(model) {}

  void add(const ReadReport& report) override {
    const auto tokens =
        model_.uses_words() ? report.tokens.tokens() : std::span<const nlp::Token>();
    model_.predict(extractor_.extract(report.reading, tokens), row_);
    rows_.insert(rows_.end(), row_.begin(), row_.end());
  }

  learners::Probabilities finish() override {
    return {model_.class_count(), std::exchange(rows_, {})};
  }

 private:
  const hybrid::Model& model_;
  hybrid::FeatureExtractor extractor_;
  std::vector<double> row_;
  std::vector<double> rows_;
};

class HybridTrainer final : public ScorerTrainer {
 public:
  HybridTrainer(const TrainingSet& set, const nlp::Reader& reader, learners::Run run)
      : set_(set), run_(run), features_(set.reports.size()) {
    std::vector<std::pair<nlp::Reader::Scratch, hybrid::FeatureExtractor>> workers(run.threads);
    parallel_for(features_.size(), run.threads, [&](std::size_t i, std::size_t worker) {
      if (!set.teaches(i)) return;
      auto& [scratch, extractor] = workers[worker];
      const nlp::Reading reading = reader.read(set.reports[i].text, scratch);
      features_[i] = extractor.extract(reading, scratch.tokens().tokens());
    });
  }

  [[nodiscard]] std::unique_ptr<const Scorer> fit(const Part& part) const override {
    std::vector<hybrid::Example> examples;
    examples.reserve(part.labelled.size());
    for (const std::size_t i : part.labelled) {
      examples.push_back({&features_[i], set_.labels[i], set_.groups[i]});
    }
    return std::make_unique<HybridScorer>(
        hybrid::train(examples, set_.classes, run_, part.class_weights));
  }

 private:
  const TrainingSet& set_;
  learners::Run run_;
  std::vector<hybrid::Features> features_;
};

}  // namespace

std::unique_ptr<Scorer::Batch> HybridScorer::batch() const {
  return std::make_unique<HybridBatch>(model_);
}

void HybridScorer::save(ArchiveWriter& out) const {
  out.string(kind);
  model_.save(out);
}

std::unique_ptr<const ScorerTrainer> hybrid_trainer(const TrainingSet& set,
                                                    const nlp::Reader& reader, learners::Run run) {
  return std::make_unique<HybridTrainer>(set, reader, run);
}

}  // namespace clotscan::models
