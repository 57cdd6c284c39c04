// The table that `classify` writes: one row for each report.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "corpora/report.h"
#include "corpora/table/row_batch.h"
#include "models/report_classifier.h"

namespace clotscan::models {

struct ReportField {
  std::string_view name;
  std::string Report::* member;
};

// The columns that are carried from the input to the output wherever the input has them.
inline constexpr std::array identifying_fields{ReportField{"patient_id", &Report::patient_id},
                                               ReportField{"encounter_id", &Report::encounter_id},
                                               ReportField{"time", &Report::time},
                                               ReportField{"modality", &Report::modality}};

struct PredictionTable {
  std::vector<ReportField> fields;
  std::vector<std::string> kept;  // The names of Report::kept. One that is taken gets "input_".
  bool with_probability = false;
  bool with_findings = false;

  [[nodiscard]] std::vector<Column> columns() const;
  void add_row(const Report& report, const Prediction& prediction, RowBatch& rows) const;
};

}  // namespace clotscan::models
