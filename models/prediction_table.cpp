#include "models/prediction_table.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "corpora/table/table_reader.h"
#include "models/evidence.h"

namespace clotscan::models {

std::vector<Column> PredictionTable::columns() const {
  std::vector<Column> all{{"report_id"},     {"label"}, {"review", ColumnType::boolean},
                          {"review_reason"}, {"side"},  {"acuity"},
                          {"evidence"}};
  for (const ReportField& field : fields) all.push_back({std::string(field.name)});
  if (with_probability) all.push_back({"probability", ColumnType::real});
  if (with_findings) all.push_back({"findings", ColumnType::json});
  for (const std::string& name : kept) {
    const bool taken = std::ranges::any_of(
        all, [&](const Column& column) { return column_key(column.name) == column_key(name); });
    all.push_back({taken ? "input_" + name : name});
  }
  return all;
}

void PredictionTable::add_row(const Report& report, const Prediction& prediction,
                              RowBatch& rows) const {
  const nlp::Reading& reading = prediction.reading;
  rows.text(report.id).text(prediction.label);
  rows.boolean(prediction.needs_review()).text(prediction.review_reason);
  if (prediction.label.empty()) {
    rows.null().null();
  } else {
    rows.text(name(reading.verdict.side)).text(name(reading.verdict.acuity));
  }
  rows.text(evidence(reading, report.text));
  for (const ReportField& field : fields) rows.text(report.*field.member);
  if (with_probability) {
    // Rounded down, so that it stays on its side of a threshold and is 1 only when it is.
    const double exact = prediction.probability.value_or(std::numeric_limits<double>::quiet_NaN());
    rows.real(std::floor(exact * 10'000) / 10'000);
  }
  if (with_findings) rows.json(findings_json(reading.findings, report.text));
  for (const std::string& cell : report.kept) rows.text(cell);
}

}  // namespace clotscan::models
