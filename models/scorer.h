// The learnt part of a trained classifier: it gives a report a probability for each class.
#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "corpora/archive.h"
#include "models/learners/classifier.h"
#include "nlp/reading.h"
#include "nlp/text/tokenizer.h"

namespace clotscan::models {

// What the reader has made of a report that it could read. It is valid during one call.
struct ReadReport {
  std::string_view text;
  const nlp::TokenizedText& tokens;
  const nlp::Reading& reading;
};

// Immutable, so threads share one, each through a Batch of its own.
class Scorer {
 public:
  // It must not outlive its scorer.
  class Batch {
   public:
    virtual ~Batch() = default;
    virtual void set_threads(std::size_t /*threads*/) {}
    virtual void add(const ReadReport& report) = 0;
    // A row for each report added since the last call.
    virtual learners::Probabilities finish() = 0;
  };

  virtual ~Scorer() = default;

  [[nodiscard]] virtual std::size_t class_count() const = 0;
  [[nodiscard]] virtual bool stores_training_rows() const { return false; }
  [[nodiscard]] virtual bool splits_batches() const { return false; }
  [[nodiscard]] virtual std::unique_ptr<Batch> batch() const = 0;
  // Begins with the name of its kind.
  virtual void save(ArchiveWriter& out) const = 0;
};

// Fits scorers on parts of one set of reports, which it has prepared once.
class ScorerTrainer {
 public:
  struct Part {
    std::span<const std::size_t> labelled;
    std::span<const std::size_t> unlabelled;  // For fitting vectors.
    std::span<const double> class_weights;
  };

  virtual ~ScorerTrainer() = default;
  [[nodiscard]] virtual std::unique_ptr<const Scorer> fit(const Part& part) const = 0;
};

}  // namespace clotscan::models
