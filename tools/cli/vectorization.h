// What `embed` and `similar` share: all the reports, and vectors that are fitted on them or loaded.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "corpora/report_reader.h"
#include "embeddings/vectorizer.h"
#include "tools/cli/vector_settings.h"

namespace clotscan::cli {

struct VectorizationSettings {
  std::vector<std::string> inputs;
  ReportOptions reading;
  VectorSettings vectors;
  std::uint64_t seed = 0;
  std::uint64_t threads = 0;

  // The inputs, a command's own options, and those that fill these settings.
  std::vector<Option> options_around(std::vector<Option> own);
  // check_outputs() against the files that these settings read.
  void check_paths(const std::vector<std::string>& outputs) const;
};

// Says on standard error what each step did and how long it took.
class Vectorization {
 public:
  // Reads the reports, and the vectors if they are in a file.
  explicit Vectorization(const VectorizationSettings& settings);

  [[nodiscard]] const std::vector<Report>& reports() const { return reports_; }
  [[nodiscard]] std::span<const std::string_view> texts() const { return texts_; }
  [[nodiscard]] embeddings::VectorKind kind() const;

  // Fits the vectors, unless they came from a file.
  const embeddings::Vectorizer& fit(std::size_t min_patients);
  // A row for each report. Call fit() first.
  [[nodiscard]] Matrix rows() const;

 private:
  embeddings::VectorOptions options_;
  embeddings::Preprocessing preprocessing_;
  std::vector<Report> reports_;
  std::vector<std::string_view> texts_;
  std::optional<embeddings::Corpus> corpus_;
  std::unique_ptr<const embeddings::Vectorizer> vectors_;
};

}  // namespace clotscan::cli
