// One interface for every learner of a number.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "corpora/archive.h"
#include "corpora/matrix.h"
#include "models/learners/examples.h"
#include "models/learners/options.h"
#include "models/learners/scratch.h"

namespace clotscan::learners {

// Immutable, and shared by threads. A row's result is the same to the bit alone, in a batch and on
// any number of threads.
class Regressor {
 public:
  virtual ~Regressor() = default;

  [[nodiscard]] virtual std::size_t columns() const = 0;
  // Whether the saved model holds rows that it was trained on.
  [[nodiscard]] virtual bool stores_training_rows() const { return false; }

  // The row must be columns() wide. Only trees take missing values.
  virtual double predict(Row row, Scratch& scratch) const = 0;
  [[nodiscard]] virtual std::vector<double> predict(const Matrix& matrix,
                                                    std::span<const std::size_t> rows,
                                                    std::size_t threads) const;

  virtual void save(ArchiveWriter& out) const = 0;
};

std::unique_ptr<const Regressor> fit_regressor(const RegressionExamples& examples,
                                               const RegressorOptions& options, Run run = {});

// Reads what Regressor::save wrote.
std::unique_ptr<const Regressor> load_regressor(ArchiveReader& in);

}  // namespace clotscan::learners
