// Training: fits a model afresh on some of a pool's labels. It knows nothing of selecting.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "active_learning/pool_vectors.h"
#include "models/learners/classifier.h"

namespace clotscan::active {

// Immutable, and shared by threads. It must not outlive its pool.
class Model {
 public:
  virtual ~Model() = default;

  // A row for each of `reports`, which must be readable.
  [[nodiscard]] virtual learners::Probabilities predict(
      std::span<const PoolIndex> reports) const = 0;
  // The same model, for models::TrainedClassifier: to save it, or to classify other text.
  [[nodiscard]] virtual std::unique_ptr<const models::Scorer> scorer() const = 0;
};

class Learner {
 public:
  // `pool` must outlive it; `vectors` need not.
  Learner(const Pool& pool, std::vector<std::string> classes, models::TrainingOptions options,
          PoolVectors& vectors);

  // The reports must be readable. With no labels, every learner gives the reader's classes.
  [[nodiscard]] std::shared_ptr<const Model> fit(std::span<const Labelled> labels) const;

 private:
  const Pool& pool_;
  std::vector<std::string> classes_;
  models::TrainingOptions options_;
  std::shared_ptr<const Vectors> vectors_;  // Null for `hybrid`.
};

// Unset for a report that cannot be read, which is thus never negative.
using Predicted = std::optional<ClassIndex>;

// A model's answer for every report of a pool.
struct Predictions {
  std::vector<Predicted> classes;
  std::vector<float> probabilities;  // Of that class. 0 where there is none.
};

}  // namespace clotscan::active
