// A classifier of reports that was trained on labels, and its file.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "models/report_classifier.h"
#include "models/scorer.h"
#include "models/trained/site_reader.h"

namespace clotscan::models {

class ModelFile;

// The reader runs beside every scorer: it says what cannot be read, and finds side, acuity and
// evidence.
class TrainedClassifier final : public ReportClassifier {
 public:
  // `method` is for people, as in "svm on tfidf".
  TrainedClassifier(std::string method, std::vector<std::string> classes, SiteReader reader,
                    std::unique_ptr<const Scorer> scorer);

  // `more_lexicons` are added to the model's own. Throws an InputError that names the file.
  static TrainedClassifier load(const std::string& path,
                                std::span<const std::string> more_lexicons = {});
  // Reads what save() returned. Errors and notes call the model `name`.
  static TrainedClassifier from_bytes(std::string bytes, std::string name,
                                      std::span<const std::string> more_lexicons = {});
  // The bytes of its file.
  [[nodiscard]] std::string save() const;

  [[nodiscard]] const ClassifierInfo& info() const override { return info_; }
  [[nodiscard]] std::unique_ptr<Worker> worker() const override;
  [[nodiscard]] const SiteReader& reader() const { return reader_; }
  [[nodiscard]] const Scorer& scorer() const { return *scorer_; }

 private:
  static TrainedClassifier read(const ModelFile& file, std::span<const std::string> more_lexicons);

  std::string method_;
  SiteReader reader_;
  std::unique_ptr<const Scorer> scorer_;
  ClassifierInfo info_;
};

}  // namespace clotscan::models
