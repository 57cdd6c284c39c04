#include "tools/workspace/storage/report_rows.h"

#include "corpora/times.h"
#include "models/evidence.h"
#include "tools/workspace/storage/clinical_rows.h"
#include "tools/workspace/storage/events.h"
#include "tools/workspace/storage/stored_findings.h"

namespace clotscan::workspace {
namespace {

// Conditions on a report `r` and a user ?1.
const std::string awaits_second_reading =
    "(r.status = 'single' AND r.doubled = 1 AND NOT EXISTS "
    "(SELECT 1 FROM standing_labels WHERE report = r.key AND +user = ?1 AND action = 'label'))";
const std::string awaits_validation =
    "(+r.status IN ('unlabelled', 'outdated') AND r.key IN (SELECT report FROM validation))";

bool is_blind(Database& database, Actor viewer, ReportKey key) {
  if (!viewer) return false;
  const Purpose purpose = purpose_for(database, *viewer, key);
  return purpose == Purpose::validation || purpose == Purpose::second_reading;
}

StoredReport read_row(Database& database, Actor viewer, ReportKey key) {
  StoredReport stored;
  Rows rows = database.query(select_reports_from("published_reports") + "WHERE key = ?", {key});
  if (!next_report_row(rows, stored)) throw NotFoundError("there is no such report");
  stored.blind = is_blind(database, viewer, key);
  return stored;
}

void take_report(Rows& rows, Report& report) {
  rows.read(report.id, report.text, report.patient_id, report.encounter_id, report.modality);
  const std::optional<Time> time = take_time(rows);
  report.time = time_text(time);
  rows.read(report.label);
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t longest = 300;
  constexpr std::string_view ellipsis = "…";
  if (text.size() <= longest) return models::fold_white_space(text);
  std::size_t end = longest - ellipsis.size();
  while ((text[end] & 0xc0) == 0x80) --end;
  return models::fold_white_space(text.substr(0, end)) += ellipsis;
}

}  // namespace

std::string select_reports_from(std::string_view source, std::string_view more) {
  return fmt::format(
      "SELECT key, id, text, patient_id, encounter_id, modality, time, has_clock, r.label, "
      "version, status, "
      "r.label, flagged, c.label, probability, review_reason, side, acuity, review, "
      "evidence_begin, "
      "evidence_end, findings{} FROM {} AS r CROSS JOIN texts AS t ON t.report = key "
      "CROSS JOIN current_classifications AS c ON c.report = key ",
      more, source);
}

bool next_report_row(Rows& rows, StoredReport& stored) {
  if (!rows.next(stored.key)) return false;
  take_report(rows, stored.report);
  Standing& standing = stored.standing;
  Classification& classified = stored.classification;
  nlp::Verdict& verdict = classified.reading.verdict;
  std::string_view findings;
  rows.read(stored.version, standing.status, standing.label, standing.flagged, classified.label,
            classified.probability, classified.review_reason, verdict.side, verdict.acuity,
            verdict.review, verdict.evidence.begin, verdict.evidence.end, findings);
  verdict.label = classified.label;
  classified.reading.findings = decode_findings(findings);
  return true;
}

void read_batch(Database& database, std::span<const ReportKey> keys, std::size_t most,
                std::vector<Report>& batch) {
  const Transaction moment(database, Access::read);
  batch.clear();
  for (std::size_t bytes = 0; batch.size() < std::min(most, keys.size()) && bytes < 4 << 20;) {
    Rows rows = database.query(
        "SELECT id, text, patient_id, encounter_id, modality, time, has_clock, label "
        "FROM published_reports CROSS JOIN texts ON report = key WHERE key = ?",
        {keys[batch.size()]});
    if (!rows.next()) throw NotFoundError("there is no such report");
    take_report(rows, batch.emplace_back());
    bytes += batch.back().text.size();
  }
}

StoredReport read_report(Database& database, Actor viewer, ReportKey key) {
  StoredReport stored = read_row(database, viewer, key);
  database
      .query(
          "SELECT previous, (SELECT key FROM published_reports WHERE key = r.next), "
          "EXISTS (SELECT 1 FROM reports WHERE id = r.id AND +origin = r.origin AND withdrawn) "
          "FROM reports AS r WHERE key = ?",
          {key})
      .next(stored.previous, stored.next, stored.withdrawn);
  for (auto earlier = stored.previous; earlier && !stored.previous_label;) {
    database.query("SELECT previous, label FROM reports WHERE key = ?", {earlier})
        .next(earlier, stored.previous_label);
  }
  stored.history = read_history(database, key);
  stored.corrected = corrected_findings(stored.history, stored.standing);
  return stored;
}

ReportSummary read_summary(Database& database, Actor viewer, ReportKey key) {
  const StoredReport stored = read_row(database, viewer, key);
  const Report& report = stored.report;
  const nlp::Span evidence = stored.classification.reading.verdict.evidence;
  ReportSummary summary{
      .key = key,
      .id = report.id,
      .patient_id = report.patient_id,
      .encounter_id = report.encounter_id,
      .time = report.time,
      .modality = report.modality,
      .excerpt = excerpt(stored.blind || evidence.empty() ? report.text : evidence.of(report.text)),
      .blind = stored.blind};
  if (stored.blind) return summary;
  summary.predicted = stored.classification.label;
  summary.probability = stored.classification.probability;
  summary.review_reason = stored.classification.review_reason;
  summary.standing = stored.standing;
  return summary;
}

Purpose purpose_for(Database& database, UserId user, ReportKey key) {
  static const std::string sql = fmt::format(
      "SELECT CASE WHEN {} THEN 'second_reading' WHEN {} THEN 'validation' "
      "WHEN status = 'outdated' THEN 'new_version' ELSE 'training' END "
      "FROM reports AS r WHERE key = ?2",
      awaits_second_reading, awaits_validation);
  return database.value<Purpose>(sql, {user, key});
}

std::vector<ReportKey> blind_reports(Database& database, UserId user) {
  static const std::string sql = fmt::format(
      "SELECT key FROM current_reports AS r WHERE {} UNION ALL "
      "SELECT key FROM current_reports AS r WHERE {}",
      awaits_second_reading, awaits_validation);
  return database.column<ReportKey>(sql, {user});
}

void add_classification(Database& database, std::int64_t run, ReportKey key,
                        const models::Prediction& prediction, std::string_view findings) {
  const nlp::Verdict& verdict = prediction.reading.verdict;
  database.run("INSERT INTO classifications VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
               {run, key, parse_label(prediction.label), prediction.review_reason,
                prediction.probability, verdict.side, verdict.acuity, verdict.review,
                verdict.evidence.begin, verdict.evidence.end, findings});
}

}  // namespace clotscan::workspace
