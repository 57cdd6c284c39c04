// The reader as a classifier: the one that needs no training.
#pragma once

#include <memory>

#include "models/report_classifier.h"
#include "nlp/reader.h"

namespace clotscan::models {

class ReaderClassifier final : public ReportClassifier {
 public:
  explicit ReaderClassifier(const nlp::ReaderOptions& options = {});

  [[nodiscard]] const ClassifierInfo& info() const override { return info_; }
  [[nodiscard]] std::unique_ptr<Worker> worker() const override;
  [[nodiscard]] const nlp::Reader& reader() const { return reader_; }

 private:
  nlp::Reader reader_;
  ClassifierInfo info_;
};

}  // namespace clotscan::models
