// One patient's encounters, reports and episodes, as they stand now.
#pragma once

#include "corpora/table/row_batch.h"
#include "tools/surveillance/episode.h"
#include "tools/workspace/patients.h"
#include "tools/workspace/worklist.h"

namespace clotscan::workspace {

struct TimelineEncounter {
  Encounter encounter;
  bool has_codes = false;
  audit::Audit audit;
  std::optional<CaseId> audit_case;  // Unset where the audit has nothing to list.
  Outcome outcome = Outcome::open;
};

struct TimelineReport {
  ReportKey key{};
  audit::Examination examination;
  std::string encounter_id;  // Of the encounter that it belongs to, or empty.
  std::string evidence;      // The sentence that bears its class out.
};

struct TimelineEpisode {
  surveillance::Episode episode;  // Its positions mean nothing here: see the members below.
  std::vector<ReportKey> reports;
  std::string found_in;  // Encounters' IDs, or empty.
  std::string stay;
  std::string ward;
  std::optional<CaseId> audit_case;
  Outcome outcome = Outcome::open;
};

// Of each kind. Only an ID that stands for many people has more.
inline constexpr std::size_t most_timeline_items = 500;

// Each list has the latest items, in order of time, and then those without a time.
struct Timeline {
  std::string patient_id;  // Empty for the unnamed patient of an encounter.
  Page<TimelineEncounter> encounters;
  Page<TimelineReport> reports;
  Page<TimelineEpisode> episodes;
};

// Logs the view. As in the audit, no report is blind. NotFoundError if there is no such patient.
Timeline view_timeline(Workspace& workspace, Actor viewer, PatientNumber patient);

// The same as one table, in order of time. `path` is as for TableWriter. Logs the export.
void export_timeline(Workspace& workspace, Actor actor, PatientNumber patient,
                     const std::string& path, TableFormat format);

}  // namespace clotscan::workspace
