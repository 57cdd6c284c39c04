// Invents radiology reports with known answers, for benchmarks and demonstrations. They are far
// more regular than real reports, so a score on them is not a measure of accuracy.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "corpora/demo/grammar.h"
#include "corpora/demo/scenario.h"
#include "corpora/embedded_file.h"

namespace clotscan::demo {

struct GeneratorOptions {
  Archive archive = Archive::clots;
  std::uint64_t seed = 1;
};

struct InventedReport {
  Scenario truth;
  std::string text;
};

// What a report must agree with, when it is one of a patient's several.
struct Particulars {
  int age = 0;
  bool is_female = false;
  std::string past;  // A sentence of history, or nothing.
  std::string day;
  std::string earlier_day;  // Of the examination that it follows up, if any.
  std::string vein;
  std::string artery;
  bool doubtful = false;  // A negative examination of the chest or legs proves nothing.
};

// Immutable, so threads may share one.
class ReportGenerator {
 public:
  explicit ReportGenerator(const GeneratorOptions& options = {});

  // Depends only on the options and the index, on every platform.
  [[nodiscard]] InventedReport report(std::uint64_t index) const;

  [[nodiscard]] std::string write(const Scenario& scenario, const Particulars& known,
                                  Rng& rng) const;

 private:
  GeneratorOptions options_;
  Grammar grammar_;
};

// The files of wording/.
std::span<const EmbeddedFile> wording_files();

}  // namespace clotscan::demo
