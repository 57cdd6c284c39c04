#include "tools/workspace/watching/patient_stays.h"

#include <algorithm>

#include "tools/workspace/coded_clot.h"
#include "tools/workspace/deriving/histories.h"
#include "tools/workspace/episode_settings.h"

namespace clotscan::workspace {
namespace {

using risk::warning::Stay;
using risk::warning::surely_by;
using surveillance::Episode;
using surveillance::History;
using surveillance::Origin;

// A clot that began this shortly before an admission is still acute, with or without a new scan.
constexpr std::chrono::days stays_acute(14);

// A report may be filed under another visit, or under none.
bool is_during(const surveillance::Scan& scan, const History& history, std::size_t stay) {
  if (scan.encounter == stay) return true;
  const Encounter& encounter = history.encounters[stay].encounter;
  const std::optional<Time>& time = scan.report->time;
  return time && encounter.admitted && surely_by(*time) > encounter.admitted->value &&
         (!encounter.discharged || time->value <= surely_by(*encounter.discharged));
}

bool is_seen_in(const Episode& episode, const History& history, std::size_t stay) {
  return episode.found_in == stay || std::ranges::any_of(episode.scans, [&](std::size_t scan) {
           return is_during(history.scans[scan], history, stay);
         });
}

// One that cannot be placed in time does not count, but neither is it nothing.
bool is_acute(const Episode& episode) {
  return episode.counts || (!episode.chronic && !episode.superficial);
}

bool is_before(const Episode& episode, LocalTime time) {
  return episode.onset && !episode.superficial && surely_by(*episode.onset) <= time;
}

// The stay's first clot, or the one that it began with.
const Episode* first_clot(std::span<const Episode> episodes, const History& history,
                          std::size_t index, const Stay& stay) {
  const auto found = std::ranges::find_if(episodes, [&](const Episode& episode) {
    const bool is_recent = episode.onset && episode.onset->value <= stay.start() &&
                           episode.onset->value >= stay.start() - stays_acute;
    return is_acute(episode) && (is_recent || is_seen_in(episode, history, index));
  });
  return found == episodes.end() ? nullptr : &*found;
}

bool arose_in(const Episode& episode, std::size_t stay) {
  return episode.counts && episode.origin == Origin::hospital_onset && episode.found_in == stay;
}

bool is_coded_as_new(const surveillance::Stay& stay, const History& history) {
  const auto on_admission = [](const audit::RecordedCode& code) {
    return code.entry->is_current_vte() && code.poa == Poa::yes;
  };
  return stay.label &&
         (stay.origin == Origin::hospital_onset ||
          std::ranges::none_of(history.encounters[stay.encounter].codes, on_admission));
}

// Only what came before the admission is history, since a later scan would give the outcome away.
void add_episodes(std::span<const Episode> episodes, const History& history, std::size_t index,
                  Stay& stay, StayFacts& facts) {
  for (const Episode& episode : episodes) {
    if (is_before(episode, stay.start())) stay.history["previous_vte"] = 1;
    facts.old_clot |=
        episode.chronic && !episode.superficial && is_seen_in(episode, history, index);
    facts.arose |= arose_in(episode, index);
  }
  const Episode* clot = first_clot(episodes, history, index, stay);
  stay.event = clot != nullptr;
  if (clot == nullptr) return;
  facts.clot = {clot->label, clot->onset};
  stay.onset = clot->onset;
  if (clot->onset && !arose_in(*clot, index)) stay.set_aside = "a clot was present on admission";
}

void add_scans(const History& history, std::size_t index, Stay& stay, StayFacts& facts) {
  for (const surveillance::Scan& scan : history.scans) {
    if (!is_during(scan, history, index)) continue;
    const audit::Examination& report = *scan.report;
    facts.scanned = true;
    if (report.time) facts.scan_times.push_back(report.time->value);
    if (report.label && report.review_reason.empty()) continue;
    facts.unread = true;
    // One that follows the onset can change neither the outcome nor its time.
    const bool is_later = stay.onset && report.time && report.time->value > stay.onset->value;
    if (!is_later && stay.set_aside.empty()) stay.set_aside = "a report waits for review";
  }
}

std::vector<Dvt> dvts_of(std::span<const Episode> episodes) {
  std::vector<Dvt> dvts;
  for (const Episode& episode : episodes) {
    if (!episode.counts || !episode.onset || episode.superficial) continue;
    if (episode.label == Label::pe_only) continue;
    const bool previous = std::ranges::any_of(episodes, [&](const Episode& other) {
      return &other != &episode && is_before(other, episode.onset->value - stays_acute);
    });
    dvts.push_back({{episode.label, episode.onset}, episode.side, episode.found_in, previous});
  }
  return dvts;
}

PatientStays stays_of(const FiledHistory& filed, const PatientRecord& record,
                      const audit::CodeTable& codes,
                      const surveillance::EpisodeSettings& settings) {
  const History& history = filed.history;
  PatientStays patient{.patient = std::string(filed.patient)};
  std::vector<std::vector<Diagnosis>> diagnoses;
  for (const std::string_view key : filed.encounters) {
    const EncounterRecord& known = record.encounters.at(std::string(key));
    patient.stays.push_back({.encounter = known.encounter});
    diagnoses.push_back(known.diagnoses);
  }
  risk::warning::add_coded_history(
      diagnoses, [&](const Diagnosis& one) { return clot_of(codes, one); }, patient.stays);

  const std::vector<Episode> episodes = find_episodes(history, settings);
  patient.facts.resize(patient.stays.size());
  for (const surveillance::Stay& admission : find_stays(history, settings)) {
    Stay& stay = patient.stays[admission.encounter];
    StayFacts& facts = patient.facts[admission.encounter];
    facts.inpatient = true;
    if (history.encounters[admission.encounter].has_codes) {
      facts.coded = is_coded_as_new(admission, history);
    }
    add_episodes(episodes, history, admission.encounter, stay, facts);
    add_scans(history, admission.encounter, stay, facts);
    if (admission.label && !facts.scanned && stay.set_aside.empty()) {
      stay.set_aside = "a VTE is coded, but the stay has no report";
    }
  }
  patient.dvts = dvts_of(episodes);
  return patient;
}

}  // namespace

std::optional<std::size_t> PatientStays::find(std::string_view encounter) const {
  const auto found = std::ranges::find(stays, encounter,
                                       [](const Stay& stay) { return id_key(stay.encounter.id); });
  return found == stays.end() ? std::nullopt : std::optional<std::size_t>(found - stays.begin());
}

std::vector<PatientStays> StayReader::read(const Subject& subject) {
  auditor_.follow_settings();
  const surveillance::EpisodeSettings settings = read_episode_settings(workspace_);
  const PatientRecord record = read_record(workspace_.database(), subject, auditor_.edition());
  const Examinations examinations = auditor_.examine(record);
  std::vector<PatientStays> patients;
  for (const FiledHistory& filed : split_by_patient(record, examinations, auditor_.codes())) {
    patients.push_back(stays_of(filed, record, auditor_.codes(), settings));
  }
  return patients;
}

}  // namespace clotscan::workspace
