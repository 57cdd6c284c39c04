// What a risk model learns from or scores: named columns of numbers, one row for each case.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "corpora/matrix.h"
#include "models/risk/assessment.h"

namespace clotscan::risk {

inline constexpr float missing = std::numeric_limits<float>::quiet_NaN();

enum class FeatureKind : std::uint8_t {
  number,
  flag,     // 0 for no, 1 for yes.
  category  // The value is a position in `levels`.
};

struct FeatureInfo {
  std::string name;
  FeatureKind kind = FeatureKind::number;
  std::string unit;  // Empty if it is not known.
  std::vector<std::string> levels;

  bool operator==(const FeatureInfo&) const = default;
};

// A clinical score that the model is compared with. Higher is riskier.
struct ScorePoints {
  std::string name;
  std::vector<double> points;  // One for each row; NaN where the score is not known.
  std::string note;            // Such as the items that no row has.
};

// Scoring needs only `features` and `values`. Every other list has one entry for each row, or none.
struct FeatureTable {
  std::string source;  // For messages: a file's name.
  std::vector<FeatureInfo> features;
  Matrix values = Matrix::dense(0);  // As wide as `features`, with `missing` where one is.

  std::string target;
  std::vector<double> targets;          // Never NaN. An event is 1, and its absence 0.
  std::vector<std::uint32_t> patients;  // Numbered from 0. None: each row is a patient of its own.
  std::vector<int> years;               // For validation on later years; 0 if unknown.
  std::vector<ScorePoints> baselines;

  // What was set aside on the way here, for the report.
  std::vector<Exclusion> excluded;
  std::vector<LeftOutColumn> left_out;
  std::vector<std::string> notes;
  std::optional<Definitions> definitions;

  bool invented = false;  // Its patients are the demo's.
};

}  // namespace clotscan::risk
