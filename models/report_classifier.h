// What every command asks of a classifier of reports, trained or not.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "corpora/report.h"
#include "nlp/reading.h"

namespace clotscan::models {

// The names stay valid as long as the classifier does.
struct Prediction {
  std::string_view label;  // One of the classifier's classes. Empty when the text is unreadable.
  std::optional<double> probability;
  std::string_view review_reason;  // Empty unless a person should look at the report.
  nlp::Reading reading;
  std::vector<double> probabilities;  // Of every class, in their order, where `probability` is set.

  [[nodiscard]] bool needs_review() const { return !review_reason.empty(); }
};

struct ClassifierInfo {
  std::string model;            // Its name and version, for the record of a run.
  std::string lexicon_version;  // Of the reader's phrases.
  std::vector<std::string> classes;
  bool gives_probability = false;
  bool splits_batches = false;     // One Worker can keep many threads busy.
  std::vector<std::string> notes;  // What its user should be told.
};

// Immutable, so threads share one, each through a Worker of its own.
class ReportClassifier {
 public:
  // Holds one thread's scratch memory. It must not outlive its classifier.
  class Worker {
   public:
    virtual ~Worker() = default;
    // How many threads a call may use, if the classifier splits batches. At first, one.
    virtual void set_threads(std::size_t /*threads*/) {}
    // Leaves one prediction for each report, whatever else the batch holds.
    virtual void classify(std::span<const Report> reports,
                          std::vector<Prediction>& predictions) = 0;
  };

  virtual ~ReportClassifier() = default;

  [[nodiscard]] virtual const ClassifierInfo& info() const = 0;
  [[nodiscard]] virtual std::unique_ptr<Worker> worker() const = 0;
};

}  // namespace clotscan::models
