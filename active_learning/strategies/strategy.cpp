// The study's strategies. Each gives every candidate a score, and takes the highest.
#include "active_learning/strategies/strategy.h"

#include <functional>
#include <utility>

#include "active_learning/strategies/auto_strategy.h"
#include "active_learning/strategies/class_cosines.h"
#include "active_learning/strategies/ranking.h"
#include "active_learning/strategies/uncertainty.h"

namespace clotscan::active {
namespace {

// Fills in a score for each candidate.
using Scoring = std::function<void(const Situation&, std::span<double> scores)>;

class HighestScore final : public Strategy {
 public:
  explicit HighestScore(Scoring scoring) : scoring_(std::move(scoring)) {}

  std::vector<PoolIndex> select(const Situation& situation, std::size_t count, Rng& rng) override {
    std::vector<double> scores(situation.candidates.size());
    scoring_(situation, scores);
    std::vector<PoolIndex> chosen = highest(scores, count, rng);
    for (PoolIndex& place : chosen) place = situation.candidates[place];
    return chosen;
  }

 private:
  Scoring scoring_;
};

Scoring of_model(Uncertainty uncertainty) {
  return [=](const Situation& situation, std::span<double> scores) {
    const learners::Probabilities probabilities = situation.model.predict(situation.candidates);
    for (std::size_t i = 0; i < scores.size(); ++i) scores[i] = uncertainty(probabilities.row(i));
  };
}

Scoring of_length(const Pool& pool) {
  return [&pool](const Situation& situation, std::span<double> scores) {
    for (std::size_t i = 0; i < scores.size(); ++i) {
      scores[i] = pool[situation.candidates[i]].word_count;
    }
  };
}

// With no `uncertainty`, the lowest mean cosine scores highest.
Scoring of_cosines(const std::shared_ptr<const Vectors>& vectors, std::size_t class_count,
                   Uncertainty uncertainty = nullptr) {
  ClassCosines cosines({vectors, &vectors->rows}, class_count);
  return [=, cosines = std::move(cosines)](const Situation& situation,
                                           std::span<double> scores) mutable {
    cosines.update(situation.labels);
    std::vector<double> shares(class_count);
    for (std::size_t i = 0; i < scores.size(); ++i) {
      if (uncertainty == nullptr) {
        scores[i] = -cosines.mean(situation.candidates[i]);
      } else {
        cosines.shares(situation.candidates[i], shares);
        scores[i] = uncertainty(shares);
      }
    }
  };
}

}  // namespace

std::unique_ptr<Strategy> make_strategy(StrategyKind kind, const Pool& pool,
                                        std::span<const std::string> classes,
                                        PoolVectors& vectors) {
  const auto by = [](Scoring scoring) {
    return std::make_unique<HighestScore>(std::move(scoring));
  };
  switch (kind) {
    case StrategyKind::random:
      return by([](const Situation&, std::span<double>) {});
    case StrategyKind::least_confidence:
      return by(of_model(least_confidence));
    case StrategyKind::margin:
      return by(of_model(narrow_margin));
    case StrategyKind::entropy:
      return by(of_model(entropy));
    case StrategyKind::length_words:
      return by(of_length(pool));
    case StrategyKind::word_similarity:
      return by(of_cosines(vectors.of_words(), classes.size()));
    case StrategyKind::tfidf_similarity:
      return by(of_cosines(vectors.of_kind(embeddings::VectorKind::tfidf), classes.size()));
    case StrategyKind::similarity_least_confidence:
      return by(of_cosines(vectors.of_words(), classes.size(), least_confidence));
    case StrategyKind::similarity_margin:
      return by(of_cosines(vectors.of_words(), classes.size(), narrow_margin));
    case StrategyKind::similarity_entropy:
      return by(of_cosines(vectors.of_words(), classes.size(), entropy));
    case StrategyKind::automatic:
      break;
  }
  return make_auto_strategy(pool, classes);
}

}  // namespace clotscan::active
