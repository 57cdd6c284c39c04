#include "tools/workspace/timeline.h"

#include <algorithm>

#include "corpora/clinical/identifier.h"
#include "tools/workspace/derive.h"
#include "tools/workspace/deriving/episode_rows.h"
#include "tools/workspace/episode_settings.h"
#include "tools/workspace/storage/log_lines.h"

namespace clotscan::workspace {
namespace {

template <typename Item>
Page<Item> keep_latest(std::vector<Item> items, auto time_of) {
  std::ranges::stable_sort(items, {}, [&](const Item& item) {
    const std::optional<Time>& time = time_of(item);
    return time ? time->value : std::chrono::local_seconds::max();
  });
  const std::size_t total = items.size();
  if (total > most_timeline_items) items.erase(items.begin(), items.end() - most_timeline_items);
  return {std::move(items), total};
}

Outcome read_outcome(Database& database, std::optional<CaseId> id) {
  return database.value<Outcome>("SELECT outcome FROM audit_cases WHERE id = ?", {id});
}

Page<TimelineEncounter> list_encounters(Database& database, const FiledHistory& filed,
                                        auto audit_of) {
  std::vector<TimelineEncounter> all;
  all.reserve(filed.encounters.size());
  for (const surveillance::CodedEncounter& coded : filed.history.encounters)
    all.push_back({.encounter = coded.encounter, .has_codes = coded.has_codes});
  auto page = keep_latest(std::move(all), [](auto& one) { return one.encounter.admitted; });
  for (TimelineEncounter& one : page.items) {
    const std::string key(id_key(one.encounter.id));
    one.audit = audit_of(key);
    one.audit_case = case_of(database, {.encounter = key});
    one.outcome = read_outcome(database, one.audit_case);
  }
  return page;
}

std::string id_of(const FiledHistory& filed, std::optional<std::size_t> encounter) {
  return encounter ? filed.history.encounters[*encounter].encounter.id : "";
}

// Where a person's label has overruled the reader, its deciding sentence would mislead.
std::string evidence_of(const audit::Examination& report) {
  const auto clots = merge_clots(std::array{&report}, /*with_hedged=*/true);
  return clots.empty() ? report.evidence : clots.front().source->sentence;
}

Page<TimelineReport> list_reports(const FiledHistory& filed) {
  std::vector<TimelineReport> all;
  for (std::size_t i = 0; i < filed.sources.size(); ++i) {
    const surveillance::Scan& scan = filed.history.scans[i];
    all.push_back({filed.sources[i].report->stored.key, *scan.report, id_of(filed, scan.encounter),
                   evidence_of(*scan.report)});
  }
  return keep_latest(std::move(all), [](auto& one) { return one.examination.time; });
}

Page<TimelineEpisode> list_episodes(Workspace& workspace, const FiledHistory& filed) {
  std::vector<TimelineEpisode> all;
  for (const auto& episode : find_episodes(filed.history, read_episode_settings(workspace))) {
    TimelineEpisode one{
        .episode = episode,
        .found_in = id_of(filed, episode.found_in),
        .stay = id_of(filed, episode.stay),
        .ward = episode.stay ? filed.history.encounters[*episode.stay].encounter.ward : "",
        .audit_case = case_of(workspace.database(), filed.sources[episode.scans.front()])};
    one.outcome = read_outcome(workspace.database(), one.audit_case);
    for (const std::size_t scan : episode.scans)
      one.reports.push_back(filed.sources[scan].report->stored.key);
    all.push_back(std::move(one));
  }
  return keep_latest(std::move(all), [](auto& one) { return one.episode.onset; });
}

Timeline read_timeline(Workspace& workspace, const NumberedPatient& whom) {
  Database& database = workspace.database();
  const Transaction moment(database, Access::read);
  Auditor auditor(workspace);
  const PatientRecord record = read_record(database, whom.subject, auditor.edition());
  const Examinations examinations = auditor.examine(record);
  for (const FiledHistory& filed : split_by_patient(record, examinations, auditor.codes())) {
    if (!whom.is(filed.patient, std::ranges::count(filed.encounters, whom.subject.encounter) > 0))
      continue;
    const auto audit_of = [&](const std::string& key) {
      return auditor.audit(record.encounters.at(key), examinations.encounters.at(key));
    };
    return {std::string(filed.patient_id), list_encounters(database, filed, audit_of),
            list_reports(filed), list_episodes(workspace, filed)};
  }
  return {.patient_id = whom.patient_id};
}

}  // namespace

PatientNumber find_patient(Workspace& workspace, std::string_view patient_id) {
  Database& database = workspace.database();
  const std::string_view patient = id_key(patient_id);
  Transaction transaction(database, Access::quick);
  std::string written;
  if (patient.empty() ||
      !database
           .query("SELECT patient_id FROM current_reports WHERE patient = ?1 UNION ALL "
                  "SELECT patient_id FROM current_encounters WHERE patient = ?1 UNION ALL "
                  "SELECT patient_id FROM current_code_lists WHERE patient = ?1 LIMIT 1",
                  {patient})
           .next(written)) {
    throw NotFoundError("no report, encounter or diagnosis has that patient ID");
  }
  const PatientNumber number = number_patient(database, patient, "", plain_id(written));
  transaction.commit();
  return number;
}

Timeline view_timeline(Workspace& workspace, Actor viewer, PatientNumber patient) {
  Database& database = workspace.database();
  const NumberedPatient whom = find_numbered(database, patient);
  derive(workspace, few_changes);  // For the audit's cases. The rest is worked out afresh.
  Timeline timeline = read_timeline(workspace, whom);
  log_view(database, viewer, "patient_view", whom.log_name());
  return timeline;
}

}  // namespace clotscan::workspace
