// One interface for every learner of classes, over sparse and dense rows.
#pragma once

#include <cstddef>
#include <limits>
#include <memory>
#include <span>
#include <vector>

#include "corpora/archive.h"
#include "corpora/matrix.h"
#include "models/learners/examples.h"
#include "models/learners/options.h"
#include "models/learners/scratch.h"

namespace clotscan::learners {

// One probability for each class, row after row.
struct Probabilities {
  std::size_t class_count = 0;
  std::vector<double> values;

  [[nodiscard]] std::span<const double> row(std::size_t index) const {
    return std::span(values).subspan(index * class_count, class_count);
  }
};

// Immutable, and shared by threads. A row's probabilities are the same to the bit alone, in a
// batch and on any number of threads. They sum to 1, and a class that had no example gets 0.
class Classifier {
 public:
  virtual ~Classifier() = default;

  [[nodiscard]] virtual std::size_t class_count() const = 0;
  [[nodiscard]] virtual std::size_t columns() const = 0;
  // Whether the saved model holds rows that it was trained on.
  [[nodiscard]] virtual bool stores_training_rows() const { return false; }

  // The row must be columns() wide. Only trees take missing values.
  virtual void predict(Row row, std::span<double> probabilities, Scratch& scratch) const = 0;
  // The result is in the order of `rows`. Trees are several times faster this way.
  [[nodiscard]] Probabilities predict(const Matrix& matrix, std::span<const std::size_t> rows,
                                      std::size_t threads) const;

  virtual void save(ArchiveWriter& out) const = 0;

 private:
  // For a model that is faster on many rows at once.
  virtual void predict_block(const Matrix& matrix, std::span<const std::size_t> rows,
                             std::span<double> probabilities, Scratch& scratch) const;
};

std::unique_ptr<const Classifier> fit_classifier(const Examples& examples,
                                                 const LearnerOptions& options, Run run = {});

// Reads what Classifier::save wrote. The caller checks columns() and class_count() against its own.
std::unique_ptr<const Classifier> load_classifier(ArchiveReader& in);

// The first of the highest.
ClassIndex most_probable(std::span<const double> probabilities);

// The logit of a class that had no example.
constexpr double ruled_out = -std::numeric_limits<double>::infinity();

// Turns logits into probabilities.
void softmax(std::span<double> scores);

}  // namespace clotscan::learners
