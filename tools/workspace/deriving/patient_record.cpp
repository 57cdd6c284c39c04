#include "tools/workspace/deriving/patient_record.h"

#include "corpora/clinical/identifier.h"
#include "tools/audit/join.h"
#include "tools/workspace/storage/clinical_rows.h"
#include "tools/workspace/storage/events.h"
#include "tools/workspace/storage/report_rows.h"

namespace clotscan::workspace {
namespace {

std::string select_links(std::string_view column) {
  return fmt::format(
      "SELECT patient, encounter, key FROM current_reports WHERE {0} = ?1 UNION ALL "
      "SELECT patient, encounter, NULL FROM current_encounters WHERE {0} = ?1 UNION ALL "
      "SELECT patient, encounter, NULL FROM current_code_lists WHERE {0} = ?1",
      column);
}

// Fills in the record's patients and the keys of its encounters, and returns its reports.
std::set<ReportKey> follow_links(Database& database, const Subject& start, PatientRecord& record) {
  static const std::string by_patient = select_links("patient");
  static const std::string by_encounter = select_links("encounter");
  std::set<ReportKey> reports;
  std::vector<Subject> links{start};
  const auto follow = [&](const std::string& sql, const std::string& key) {
    Rows rows = database.query(sql, {key});
    for (Subject link; rows.next(link.patient, link.encounter, link.report);) links.push_back(link);
  };
  if (start.report) {
    links.push_back({.report = start.report});
    database.query("SELECT patient, encounter FROM reports WHERE key = ?", {start.report})
        .next(links.back().patient, links.back().encounter);
  }
  while (!links.empty()) {
    const auto [patient, encounter, report] = std::move(links.back());
    links.pop_back();
    if (report) reports.insert(*report);
    if (!patient.empty() && record.patients.insert(patient).second) follow(by_patient, patient);
    if (!encounter.empty() && record.encounters.try_emplace(encounter).second) {
      follow(by_encounter, encounter);
    }
  }
  return reports;
}

std::optional<FiledReport> read_filed(Database& database, ReportKey key) {
  static const std::string sql =
      select_reports_from("current_reports", ", origin, last_event, time, has_clock") +
      "WHERE key = ?";
  FiledReport filed;
  StoredReport& stored = filed.stored;
  Rows rows = database.query(sql, {key});
  if (!next_report_row(rows, stored)) return {};
  EventId last_event{};
  rows.read(filed.origin, last_event);
  filed.time = take_time(rows);
  if (last_event != EventId{}) {
    stored.corrected = corrected_findings(read_history(database, key), stored.standing);
  }
  return filed;
}

void fill_ids(Encounter& encounter, std::string_view id, std::string_view patient_id) {
  if (encounter.id.empty()) encounter.id = plain_id(id);
  if (encounter.patient_id.empty()) encounter.patient_id = plain_id(patient_id);
}

}  // namespace

PatientRecord read_record(Database& database, const Subject& subject, Edition edition) {
  PatientRecord record;
  const std::set<ReportKey> reports = follow_links(database, subject, record);

  std::map<std::string, std::vector<Encounter>, std::less<>> stays;  // By patient.
  std::set<std::string, std::less<>> imported;
  for (auto& [key, known] : record.encounters) {
    const auto stay = find_encounter(database, Version::current, key);
    if (stay) known.encounter = *stay;
    if (auto list = find_code_list(database, Version::current, key, edition)) {
      fill_ids(known.encounter, list->encounter_id, list->patient_id);
      known.diagnoses = std::move(list->diagnoses);
    }
    if (!known.encounter.id.empty()) imported.insert(key);
    const std::string patient(id_key(known.encounter.patient_id));
    if (stay && !patient.empty()) stays[patient].push_back(known.encounter);
  }

  // The order of preference is that of tools/audit/join.h.
  for (const ReportKey key : reports) {
    std::optional<FiledReport> filed = read_filed(database, key);
    if (!filed) continue;
    const Report& report = filed->stored.report;
    std::string_view encounter = id_key(report.encounter_id);
    audit::Join join{.failure = "The report names neither an encounter nor a patient."};
    if (!imported.contains(encounter)) {
      const std::string patient(id_key(report.patient_id));
      if (!patient.empty()) join = audit::join_by_time(filed->time, stays[patient]);
      if (join.encounter != nullptr) encounter = id_key(join.encounter->id);
    }
    if (encounter.empty()) {
      filed->unjoined = join.failure;
      record.unjoined.emplace(key, *std::move(filed));
    } else {
      EncounterRecord& known = record.encounters.at(std::string(encounter));
      fill_ids(known.encounter, report.encounter_id, report.patient_id);
      known.reports.push_back(*std::move(filed));
    }
  }
  return record;
}

}  // namespace clotscan::workspace
