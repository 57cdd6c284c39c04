#include "models/trained/vector_scorer.h"

#include <utility>

namespace clotscan::models {
namespace {

class VectorBatch final : public Scorer::Batch {
 public:
  VectorBatch(const embeddings::Vectorizer& vectors, const learners::Classifier& classifier)
      : vectors_(vectors), classifier_(classifier) {}

  void add(const ReadReport& report) override {
    rows_.append(vectors_.transform(report.tokens, scratch_));
  }

  learners::Probabilities finish() override {
    const Matrix rows = std::exchange(rows_, vectors_.empty_matrix());
    return classifier_.predict(rows, learners::all_rows(rows), 1);
  }

 private:
  const embeddings::Vectorizer& vectors_;
  const learners::Classifier& classifier_;
  embeddings::Vectorizer::Scratch scratch_;
  Matrix rows_ = vectors_.empty_matrix();
};

class VectorTrainer final : public ScorerTrainer {
 public:
  VectorTrainer(const TrainingSet& set, VectorMethod method, learners::Run run)
      : set_(set),
        method_(std::move(method)),
        run_(run),
        corpus_(set.reports,
                method_.fitted_vectors ? method_.fitted_vectors->preprocessing()
                                       : method_.preprocessing,
                run.threads) {
    method_.vectors.seed = run.seed;
    method_.vectors.threads = run.threads;
  }

  [[nodiscard]] std::unique_ptr<const Scorer> fit(const Part& part) const override {
    std::shared_ptr<const embeddings::Vectorizer> vectors = method_.fitted_vectors;
    if (!vectors) {
      std::vector<std::size_t> texts(part.labelled.begin(), part.labelled.end());
      texts.insert(texts.end(), part.unlabelled.begin(), part.unlabelled.end());
      vectors = fit_vectorizer(corpus_, texts, method_.vectors);
    }
    if (vectors->vocabulary().size() == 0) {
      throw InputError(
          "no word occurs in the reports of {} patients, so there is nothing to learn from; add "
          "reports, with or without labels, or use --learner hybrid",
          method_.vectors.min_patients);
    }
    const Matrix matrix = vectors->transform(corpus_, part.labelled, run_.threads);
    std::vector<learners::ClassIndex> labels;
    std::vector<std::uint32_t> groups;
    for (const std::size_t i : part.labelled) {
      labels.push_back(set_.labels[i]);
      groups.push_back(set_.groups[i]);
    }
    return std::make_unique<VectorScorer>(std::move(vectors),
                                          fit_classifier({matrix,
                                                          learners::all_rows(matrix),
                                                          labels,
                                                          set_.classes.size(),
                                                          part.class_weights,
                                                          {},
                                                          groups},
                                                         method_.learner, run_));
  }

 private:
  const TrainingSet& set_;
  VectorMethod method_;
  learners::Run run_;
  embeddings::Corpus corpus_;
};

}  // namespace

std::unique_ptr<const Scorer> VectorScorer::load(ArchiveReader& in) {
  auto vectors = embeddings::load_vectorizer(in);
  auto classifier = learners::load_classifier(in);
  in.require(classifier->columns() == vectors->columns(), "its learner does not fit its vectors");
  return std::make_unique<VectorScorer>(std::move(vectors), std::move(classifier));
}

std::unique_ptr<Scorer::Batch> VectorScorer::batch() const {
  return std::make_unique<VectorBatch>(*vectors_, *classifier_);
}

void VectorScorer::save(ArchiveWriter& out) const {
  out.string(kind);
  vectors_->save(out);
  classifier_->save(out);
}

std::unique_ptr<const ScorerTrainer> vector_trainer(const TrainingSet& set, VectorMethod method,
                                                    learners::Run run) {
  set.require_two_classes();
  return std::make_unique<VectorTrainer>(set, std::move(method), run);
}

}  // namespace clotscan::models
