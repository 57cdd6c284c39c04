// The exports that have a row for each report, or for each of its findings.

#include "models/evidence.h"
#include "models/prediction_table.h"
#include "nlp/verdict.h"
#include "tools/workspace/exporting/table_file.h"
#include "tools/workspace/storage/events.h"
#include "tools/workspace/storage/report_rows.h"
#include "tools/workspace/stored_models.h"
#include "tools/workspace/training_data.h"

namespace clotscan::workspace {
namespace {

// Those that any report has.
std::vector<models::ReportField> fields_in_use(Workspace& workspace) {
  std::vector<models::ReportField> fields;
  for (const models::ReportField& field : models::identifying_fields) {
    if (any_report_has(workspace, field.member)) fields.push_back(field);
  }
  return fields;
}

// Calls `visit` with each current report and its history.
void for_each_report(Database& database, const std::string& condition, auto visit) {
  const std::string sql =
      select_reports_from("current_reports") + "WHERE " + condition + " ORDER BY key";
  Rows rows = database.query(sql);
  for (StoredReport stored; next_report_row(rows, stored);) {
    stored.history = read_history(database, stored.key);
    stored.corrected = corrected_findings(stored.history, stored.standing);
    if (stored.corrected == stored.classification.reading.findings) stored.corrected.reset();
    visit(stored);
  }
}

// The prediction, as far as no person has overruled it.
models::Prediction conclusion(const StoredReport& stored) {
  models::Prediction result = stored.classification.prediction();
  const Standing& standing = stored.standing;
  if (standing.label) {
    nlp::Reading& reading = result.reading;
    if (stored.corrected) reading = {nlp::decide(*stored.corrected), *stored.corrected};
    // The side and acuity of a clot that the label denies would be wrong.
    if (reading.verdict.label != standing.label) {
      reading.verdict = {.acuity = standing.label == Label::no_vte ? nlp::Acuity::none
                                                                   : nlp::Acuity::unspecified};
    }
    result = {.label = name(*standing.label), .reading = std::move(reading)};
  } else if (standing.status != Status::unlabelled) {
    result.review_reason = name(standing.status);
  }
  if (standing.flagged) result.review_reason = "flagged";
  return result;
}

std::string notes_of(std::span<const Event> history) {
  std::string notes;
  for (const Event& event : history) {
    if (event.undone || event.note.empty() || notes.ends_with(event.note)) continue;
    (notes += notes.empty() ? "" : "\n") += event.note;
  }
  return notes;
}

}  // namespace

void write_reports(Workspace& workspace, const ExportOptions& options, TableFile& file) {
  Database& database = workspace.database();
  const bool with_labels = options.kind != ExportKind::predictions;
  models::PredictionTable table{.fields = fields_in_use(workspace),
                                .with_probability = options.kind != ExportKind::labels &&
                                                    applied_model(workspace).has_value(),
                                .with_findings = options.format == TableFormat::jsonl};
  if (with_labels) table.kept = {"status", "predicted"};
  if (with_labels && options.with_text) table.kept.emplace_back("notes");
  if (options.with_text) table.kept.emplace_back("text");
  file.start(table.columns());

  const std::string condition = options.kind == ExportKind::labels ? "r.label IS NOT NULL" : "TRUE";
  for_each_report(database, condition, [&](StoredReport& stored) {
    const models::Prediction predicted = stored.classification.prediction();
    models::Prediction shown = with_labels ? conclusion(stored) : predicted;
    std::vector<std::string>& kept = stored.report.kept;
    kept.clear();
    if (with_labels)
      kept = {std::string(name(stored.standing.status)), std::string(predicted.label)};
    if (with_labels && options.with_text) kept.push_back(notes_of(stored.history));
    if (options.with_text) kept.push_back(stored.report.text);
    if (!options.with_text) shown.reading.verdict.evidence = {};
    table.add_row(stored.report, shown, file.row());
  });
}

void write_findings(Workspace& workspace, const ExportOptions& options, TableFile& file) {
  Database& database = workspace.database();
  using enum ColumnType;
  const std::vector<models::ReportField> fields = fields_in_use(workspace);
  std::vector<Column> columns{{"report_id"},
                              {"label"},
                              {"status"},
                              {"corrected", boolean},
                              {"vessel"},
                              {"superficial", boolean},
                              {"side"},
                              {"acuity"},
                              {"certainty"},
                              {"change"},
                              {"section"},
                              {"saddle", boolean},
                              {"catheter_related", boolean},
                              {"right_heart_strain", boolean},
                              {"counts", boolean},
                              {"start", integer},
                              {"end", integer},
                              {"evidence"}};
  for (const models::ReportField& field : fields) columns.push_back({std::string(field.name)});
  file.start(std::move(columns));

  for_each_report(database, "TRUE", [&](const StoredReport& stored) {
    const Report& report = stored.report;
    const models::Prediction shown = conclusion(stored);
    const models::CodePointIndex positions(report.text);
    const auto position = [&](std::size_t byte) {
      return static_cast<std::int64_t>(positions.at(byte));
    };
    for (const nlp::Finding& f : shown.reading.findings) {
      RowBatch& row = file.row();
      row.text(report.id).text(shown.label).text(name(stored.standing.status));
      row.boolean(stored.corrected.has_value())
          .text(name(f.vessel))
          .boolean(is_superficial(f.vessel));
      row.text(name(f.side)).text(name(f.acuity)).text(name(f.certainty)).text(name(f.change));
      row.text(name(f.section)).boolean(f.saddle).boolean(f.catheter_related);
      row.boolean(f.right_heart_strain).boolean(f.counts());
      row.integer(position(f.span.begin)).integer(position(f.span.end));
      row.text(options.with_text ? models::fold_white_space(f.sentence.of(report.text)) : "");
      for (const models::ReportField& field : fields) row.text(report.*field.member);
    }
  });
}

}  // namespace clotscan::workspace
