#include "tools/workspace/deriving/audit_cases.h"

#include <algorithm>
#include <ranges>

#include "corpora/clinical/identifier.h"
#include "tools/audit/edition_poll.h"
#include "tools/workspace/settings.h"

namespace clotscan::workspace {
namespace {

struct Ruling {
  Outcome outcome = Outcome::open;
  std::uint64_t fingerprint = 0;
  std::string grounds;
};

Ruling last_ruling(Database& database, CaseId id) {
  Ruling ruling;
  database
      .query(
          "SELECT outcome, fingerprint, grounds FROM decisions AS d WHERE audit_case = ? "
          "AND +undoes IS NULL AND NOT EXISTS (SELECT 1 FROM decisions WHERE undoes = d.id) "
          "ORDER BY id DESC LIMIT 1",
          {id})
      .next(ruling.outcome, ruling.fingerprint, ruling.grounds);
  return ruling;
}

// A change that leaves nothing to do, such as the code that was missing, reopens nothing.
Outcome outcome_of(const Ruling& ruling, const audit::Audit& now) {
  const bool stands = ruling.fingerprint == now.fingerprint || now.priority == audit::nothing_to_do;
  return stands ? ruling.outcome : Outcome::open;
}

std::vector<std::string> grounds_of(const audit::Audit& result,
                                    std::span<const audit::Examination> examinations) {
  std::vector<std::string> lines{fmt::format("Status: {}", name(result.status))};
  for (const audit::Examination& one : examinations) {
    if (!one.is_positive() && one.review_reason.empty()) continue;
    lines.push_back(fmt::format("Report {}: {}", one.report_id,
                                one.evidence.empty() ? "no deciding sentence" : one.evidence));
  }
  for (const audit::Code& code : result.recorded) {
    lines.push_back(fmt::format("Recorded: {}{}{}", code.code,
                                code.poa == Poa::not_given ? "" : ", POA ", name(code.poa)));
  }
  for (const audit::Code& code : result.suggested) lines.push_back("Suggested: " + code.code);
  for (std::string& line : lines) std::ranges::replace(line, '\n', ' ');
  return lines;
}

void compare_grounds(std::string_view before, const std::vector<std::string>& now,
                     AuditCase& audited) {
  audited.came = now;
  for (const auto part : std::views::split(before, '\n')) {
    const std::string line(part.begin(), part.end());
    if (std::ranges::find(now, line) == now.end()) audited.went.push_back(line);
    std::erase(audited.came, line);
  }
}

// `report` and `origin` are those of a report without an encounter.
void store_case(Database& database, std::string_view encounter, std::optional<ReportKey> report,
                ReportKey origin, const audit::Audit& result, const std::optional<Time>& time) {
  const auto id = database.value<std::optional<CaseId>>(
      "SELECT id FROM audit_cases WHERE encounter = ? AND origin = ?", {encounter, origin});
  if (!id && result.status == audit::Status::no_vte) return;
  database.run(
      R"(
    INSERT INTO audit_cases VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE
    SET (report, status, outcome, label, modality, month, priority, time) = (?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10))",
      {encounter, origin, report, name(result.status),
       id ? outcome_of(last_ruling(database, *id), result) : Outcome::open, result.label,
       result.modality, audit::month_of(time), result.priority, time.value_or(Time{}).value});
}

void close_case(Database& database, ReportKey report, ReportKey origin) {
  static const audit::Audit closed{.priority = audit::nothing_to_do};
  store_case(database, "", report, origin, closed, {});
}

bool is_positive(const FiledReport& filed) {
  const StoredReport& stored = filed.stored;
  return stored.standing.label.value_or(stored.classification.label.value_or(Label::no_vte)) !=
         Label::no_vte;
}

// From a record's first positive report to its last: a clear scan in between may part episodes.
class ClotPeriod {
 public:
  explicit ClotPeriod(const PatientRecord& record) {
    for (const auto& [key, known] : record.encounters) {
      for (const FiledReport& filed : known.reports) add(filed);
    }
    for (const auto& [key, filed] : record.unjoined) add(filed);
  }

  [[nodiscard]] bool holds(const FiledReport& filed) const {
    return filed.time && filed.time->value > first_ && filed.time->value <= last_;
  }

 private:
  void add(const FiledReport& filed) {
    if (!filed.time || !is_positive(filed)) return;
    first_ = std::min(first_, filed.time->value);
    last_ = std::max(last_, filed.time->value);
  }

  std::chrono::local_seconds first_ = std::chrono::local_seconds::max();
  std::chrono::local_seconds last_ = std::chrono::local_seconds::min();
};

}  // namespace

Auditor::Auditor(Workspace& workspace)
    : workspace_(workspace), examiner_(nlp::Reader({.stored_lexicons = site_lexicons(workspace)})) {
  follow_settings();
}

void Auditor::follow_settings() {
  CodeSettings now = read_code_settings(workspace_);
  if (codes_ && now == settings_) return;
  settings_ = std::move(now);
  codes_ = std::make_unique<const audit::CodeTable>(
      settings_.table.empty() ? audit::built_in_codes() : settings_.table,
      "the workspace's code table");
}

audit::Examination Auditor::examine(const FiledReport& filed, bool with_cleared) {
  const StoredReport& stored = filed.stored;
  models::Prediction prediction = stored.classification.prediction();
  if (stored.standing.status == Status::disputed) prediction.review_reason = "disputed";
  if (stored.standing.flagged) prediction.review_reason = "flagged";
  audit::Judgement judgement{.label = stored.standing.label};
  if (stored.corrected) judgement.findings = *stored.corrected;
  // Telling what it clears means reading it again, which is most of the cost of a record.
  if (!with_cleared && !is_positive(filed)) {
    prediction.reading = {.verdict = {.evidence = prediction.reading.verdict.evidence}};
    judgement.findings.reset();
  }
  return examiner_.examine(stored.report, filed.time, prediction, judgement);
}

Examinations Auditor::examine(const PatientRecord& record) {
  const ClotPeriod period(record);
  Examinations all;
  for (const auto& [key, known] : record.encounters) {
    const bool has_vte_code = std::ranges::any_of(
        known.diagnoses, [&](const Diagnosis& one) { return codes_->find(one) != nullptr; });
    std::vector<audit::Examination>& own = all.encounters[key];
    own.reserve(known.reports.size());
    for (const FiledReport& filed : known.reports)
      own.push_back(examine(filed, has_vte_code || period.holds(filed)));
  }
  for (const auto& [key, filed] : record.unjoined)
    all.unjoined.emplace(key, examine(filed, period.holds(filed)));
  return all;
}

audit::Audit Auditor::audit(const EncounterRecord& known,
                            std::span<const audit::Examination> examinations) const {
  audit::EditionPoll poll;
  for (const Diagnosis& diagnosis : known.diagnoses) poll.add(diagnosis);
  const bool other_patient = std::ranges::any_of(known.reports, [&](const FiledReport& filed) {
    const std::string_view patient = id_key(filed.stored.report.patient_id);
    return !patient.empty() && patient != id_key(known.encounter.patient_id);
  });
  return audit::audit_encounter({.encounter = known.encounter,
                                 .examinations = examinations,
                                 .diagnoses = known.diagnoses,
                                 .has_codes = poll.result().has_value(),
                                 .edition = poll.result().value_or(edition()),
                                 .other_patient = other_patient},
                                *codes_);
}

Auditor::Examined Auditor::examine_encounter(const EncounterRecord& known) {
  Examined result;
  for (const FiledReport& filed : known.reports) result.examinations.push_back(examine(filed));
  result.audit = audit(known, result.examinations);
  return result;
}

Auditor::Examined Auditor::examine_unjoined(const FiledReport& filed) {
  Examined result{.examinations = {examine(filed)}};
  result.audit = audit::audit_unjoined(result.examinations[0], filed.unjoined, edition(), *codes_);
  return result;
}

void Auditor::store(const PatientRecord& record, const Examinations& examinations) {
  Database& database = workspace_.database();
  for (const auto& [key, known] : record.encounters) {
    const audit::Audit result = audit(known, examinations.encounters.at(key));
    store_case(database, key, {}, {}, result, result.time);
    // A report may have been a case of its own until its encounter came.
    for (const FiledReport& filed : known.reports)
      close_case(database, filed.stored.key, filed.origin);
  }
  for (const auto& [key, filed] : record.unjoined) {
    const audit::Audit result =
        audit::audit_unjoined(examinations.unjoined.at(key), filed.unjoined, edition(), *codes_);
    store_case(database, "", key, filed.origin, result, filed.time);
  }
}

void close_if_withdrawn(Database& database, ReportKey report) {
  const auto origin = database.value<std::optional<ReportKey>>(
      "SELECT origin FROM reports WHERE key = ? AND withdrawn", {report});
  if (origin) close_case(database, report, *origin);
}

std::shared_ptr<const PatientRecord> Auditor::record_of(const Subject& subject) {
  constexpr std::size_t most_cases_of_a_person = 100;
  for (const auto& record : large_records_) {
    if (subject.report ? record->unjoined.contains(*subject.report)
                       : record->encounters.contains(subject.encounter))
      return record;
  }
  auto record =
      std::make_shared<const PatientRecord>(read_record(workspace_.database(), subject, edition()));
  if (record->encounters.size() + record->unjoined.size() > most_cases_of_a_person)
    large_records_.push_back(record);
  return record;
}

OpenedCase Auditor::open(CaseId id) {
  Database& database = workspace_.database();
  Subject subject;
  if (!database.query("SELECT encounter, report FROM audit_cases WHERE id = ?", {id})
           .next(subject.encounter, subject.report)) {
    throw NotFoundError("there is no such case");
  }
  const auto record = record_of(subject);
  EncounterRecord known;
  if (!subject.report) {
    known = record->encounters.at(subject.encounter);
  } else if (record->unjoined.contains(*subject.report)) {
    known.reports = {record->unjoined.at(*subject.report)};
    known.encounter.patient_id = known.reports[0].stored.report.patient_id;
  }
  const auto [examinations, result] = subject.report && !known.reports.empty()
                                          ? examine_unjoined(known.reports[0])
                                          : examine_encounter(known);

  OpenedCase opened{.audited = {.id = id, .encounter = known.encounter, .audit = result},
                    .examinations = examinations,
                    .grounds = grounds_of(result, examinations)};
  AuditCase& audited = opened.audited;
  if (result.examination) audited.report_id = examinations[*result.examination].report_id;
  for (const int rank : {0, 1, 2}) {
    for (std::size_t i = 0; i < examinations.size(); ++i) {
      const int own = i == result.examination ? 0 : 2 - int{examinations[i].is_positive()};
      if (own == rank) opened.reports.push_back(std::move(known.reports[i].stored));
    }
  }

  const std::vector<Decision> history = read_decisions(database, id);
  const auto standing = std::ranges::find(history, false, &Decision::undone);
  if (standing != history.end()) {
    const Ruling ruling = last_ruling(database, id);
    audited.decision = *standing;
    audited.outcome = outcome_of(ruling, result);
    if (audited.outcome == Outcome::open) compare_grounds(ruling.grounds, opened.grounds, audited);
  }
  audited.revision = fmt::format(
      "{}-{:x}", database.value("SELECT max(id) FROM decisions WHERE audit_case = ?", {id}),
      result.fingerprint);
  return opened;
}

std::vector<Decision> read_decisions(Database& database, CaseId id) {
  std::vector<Decision> history;
  Rows rows = database.query(
      "SELECT d.id, user, name, time, outcome, note, "
      "EXISTS (SELECT 1 FROM decisions WHERE undoes = d.id) "
      "FROM decisions AS d CROSS JOIN users ON users.id = user "
      "WHERE audit_case = ? AND +undoes IS NULL ORDER BY d.id DESC",
      {id});
  for (Decision d; rows.next(d.id, d.user, d.user_name, d.time, d.outcome, d.note, d.undone);) {
    history.push_back(d);
  }
  return history;
}

std::string log_name(const AuditCase& audited) {
  return audited.encounter.id.empty() ? "report " + audited.report_id
                                      : "encounter " + audited.encounter.id;
}

}  // namespace clotscan::workspace
