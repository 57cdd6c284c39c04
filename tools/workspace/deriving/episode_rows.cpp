#include "tools/workspace/deriving/episode_rows.h"

#include "tools/workspace/storage/clinical_rows.h"

namespace clotscan::workspace {
namespace {

void remove_episodes(Database& database, const Subject& subject, const PatientRecord& record) {
  constexpr std::string_view of_patient =
      "DELETE FROM episodes WHERE patient = "
      "(SELECT id FROM patients WHERE patient = ? AND encounter = ?)";
  for (const std::string& patient : record.patients) database.run(of_patient, {patient, ""});
  for (const auto& [key, known] : record.encounters) database.run(of_patient, {"", key});
  if (subject.report && subject.patient.empty() && subject.encounter.empty()) {
    database.run("DELETE FROM episodes WHERE patient IS NULL AND first_report = ?",
                 {subject.report});
  }
}

void store_stay(Database& database, const FiledHistory& filed, std::optional<PatientNumber> patient,
                const surveillance::Stay& stay) {
  const surveillance::CodedEncounter& coded = filed.history.encounters[stay.encounter];
  const Encounter& encounter = coded.encounter;
  static const std::string sql = fmt::format(
      "INSERT INTO stays (encounter, {0}) VALUES (?1, {1}) ON CONFLICT DO UPDATE SET ({0}) = ({1}) "
      "WHERE ({0}) IS NOT ({1})",
      "encounter_id, patient, admitted, admitted_has_clock, discharged, discharged_has_clock, "
      "month, ward, has_codes, code_label, code_origin",
      "?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12");
  database.run(
      sql, {filed.encounters[stay.encounter], encounter.id, patient, moment_of(encounter.admitted),
            has_clock(encounter.admitted), moment_of(encounter.discharged),
            has_clock(encounter.discharged), audit::month_of(encounter.admitted), encounter.ward,
            coded.has_codes, stay.label, stay.origin});
}

void store_episode(Database& database, const FiledHistory& filed,
                   std::optional<PatientNumber> patient, const surveillance::Episode& episode) {
  const FiledHistory::Source& first = filed.sources[episode.scans.front()];
  const auto key_of = [&](std::optional<std::size_t> encounter) {
    return encounter ? filed.encounters[*encounter] : std::string_view("");
  };
  database.run(
      R"(
    INSERT INTO episodes (patient, onset, onset_has_clock, month, label, side, origin, chronic,
      superficial, counts, needs_review, coding, audit_case, encounter, stay, ward, first_report, reports)
    SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, id, coalesce(ward, ''), ?16, ?17
    FROM (SELECT 1) LEFT JOIN stays ON encounter = ?15)",
      {patient, moment_of(episode.onset), has_clock(episode.onset), audit::month_of(episode.onset),
       episode.label, episode.side, episode.origin, episode.chronic, episode.superficial,
       episode.counts, episode.needs_review, episode.coding, case_of(database, first),
       key_of(episode.found_in), key_of(episode.stay), first.report->stored.key,
       episode.scans.size()});
}

}  // namespace

NumberedPatient find_numbered(Database& database, PatientNumber number) {
  NumberedPatient found;
  if (!database.query("SELECT patient, encounter, patient_id FROM patients WHERE id = ?", {number})
           .next(found.subject.patient, found.subject.encounter, found.patient_id)) {
    throw NotFoundError("there is no such patient");
  }
  return found;
}

PatientNumber number_patient(Database& database, std::string_view patient,
                             std::string_view encounter, std::string_view patient_id) {
  const auto known = database.value<std::optional<PatientNumber>>(
      "SELECT id FROM patients WHERE patient = ? AND encounter = ?", {patient, encounter});
  if (known) return *known;
  database.run("INSERT INTO patients VALUES (NULL, ?, ?, ?)", {patient, encounter, patient_id});
  return database.value<PatientNumber>("SELECT last_insert_rowid()");
}

void store_episodes(Database& database, const Subject& subject, const PatientRecord& record,
                    std::span<const FiledHistory> histories,
                    const surveillance::EpisodeSettings& settings) {
  remove_episodes(database, subject, record);
  std::set<std::string_view> admitted;
  for (const FiledHistory& filed : histories) {
    const auto stays = find_stays(filed.history, settings);
    const auto episodes = find_episodes(filed.history, settings);
    if (stays.empty() && episodes.empty()) continue;
    std::optional<PatientNumber> patient;
    if (filed.history.identified)
      patient = number_patient(database, filed.patient, filed.encounter, filed.patient_id);
    for (const surveillance::Stay& stay : stays) {
      store_stay(database, filed, patient, stay);
      admitted.insert(filed.encounters[stay.encounter]);
    }
    for (const auto& episode : episodes) store_episode(database, filed, patient, episode);
  }
  for (const auto& [key, known] : record.encounters) {
    if (!admitted.contains(key)) database.run("DELETE FROM stays WHERE encounter = ?", {key});
  }
}

}  // namespace clotscan::workspace
