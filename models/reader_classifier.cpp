#include "models/reader_classifier.h"

#include <utility>

#include "models/class_names.h"

namespace clotscan::models {
namespace {

class ReaderWorker final : public ReportClassifier::Worker {
 public:
  explicit ReaderWorker(const nlp::Reader& reader) : reader_(reader) {}

  void classify(std::span<const Report> reports, std::vector<Prediction>& predictions) override {
    predictions.clear();
    for (const Report& report : reports) {
      nlp::Reading reading = reader_.read(report.text, scratch_);
      const nlp::Verdict verdict = reading.verdict;
      predictions.push_back({.label = verdict.label ? name(*verdict.label) : "",
                             .review_reason = name(verdict.review),
                             .reading = std::move(reading)});
    }
  }

 private:
  const nlp::Reader& reader_;
  nlp::Reader::Scratch scratch_;
};

}  // namespace

ReaderClassifier::ReaderClassifier(const nlp::ReaderOptions& options)
    : reader_(options),
      info_{.model = "reader",
            .lexicon_version = reader_.lexicon_version(),
            .classes = seven_classes()} {}

std::unique_ptr<ReportClassifier::Worker> ReaderClassifier::worker() const {
  return std::make_unique<ReaderWorker>(reader_);
}

}  // namespace clotscan::models
