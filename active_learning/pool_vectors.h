// A pool's reports as rows of numbers, made only for the learners and strategies that need them.
#pragma once

#include <map>
#include <memory>
#include <span>
#include <vector>

#include "active_learning/pool.h"
#include "embeddings/vectorizer.h"
#include "models/trained/training.h"

namespace clotscan::active {

struct Vectors {
  std::shared_ptr<const embeddings::Vectorizer> vectorizer;
  Matrix rows;  // One for each report of the pool.
};

// For one thread. Each kind is made on first use, which calls the source twice.
class PoolVectors {
 public:
  // Vectors are fitted on at most this many reports, evenly spread, and then given to all.
  static constexpr std::size_t most_fitted = 20'000;

  // `unseen` reports get rows, and take no part in fitting. `pool` must outlive this.
  PoolVectors(const Pool& pool, ReportSource source, const models::TrainingOptions& training,
              std::span<const PoolIndex> unseen = {});

  // For any learner but `hybrid`. Throws InputError, without a place, if no word is common enough.
  std::shared_ptr<const Vectors> of_learner();
  // The learner's, if they are dense. Otherwise counts of words.
  std::shared_ptr<const Vectors> of_words();
  std::shared_ptr<const Vectors> of_kind(embeddings::VectorKind kind);

 private:
  [[nodiscard]] std::shared_ptr<const embeddings::Vectorizer> fit(
      embeddings::VectorKind kind) const;

  const Pool& pool_;
  ReportSource source_;
  models::VectorMethod method_;
  std::vector<bool> fitted_on_;
  std::map<embeddings::VectorKind, std::shared_ptr<const Vectors>> made_;
};

}  // namespace clotscan::active
