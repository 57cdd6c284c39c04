// An invented hospital, as the files that a real one would export. docs/demo.md describes it. Its
// signals were put there, so a score on it is not a measure of accuracy.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "corpora/demo/scenario.h"
#include "corpora/table/row_batch.h"

namespace clotscan::demo {

struct HospitalOptions {
  std::uint64_t reports = study_size;
  std::optional<std::uint64_t> admissions;  // At least so many. Unset: five for two reports.
  std::uint64_t seed = 1;
  // The records end here, and begin with the same month two years earlier.
  std::chrono::local_seconds until;
  std::string format = "csv";  // As --format.
  std::function<void(std::uint64_t reports)> on_progress;
};

// The column of the reports that holds their true class. An import does not take it for a label.
inline constexpr std::string_view true_class_column = "invented_class";

struct HospitalFiles {
  std::string encounters;
  std::string diagnoses;
  std::string first_versions;  // Of the reports that were corrected. Import it before `reports`.
  std::string reports;
  std::string measurements;
  std::string drug_orders;
  std::string improvement;  // For `risk train improvement`.
};

// Makes `folder` if it is missing. It streams, so any size takes little memory. UsageError if one
// of the files is there already.
HospitalFiles write_hospital(const std::filesystem::path& folder, const HospitalOptions& options);

}  // namespace clotscan::demo
