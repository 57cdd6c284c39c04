// A record as the history of each of its patients, which is what episodes are found in.
#pragma once

#include "tools/surveillance/episode.h"
#include "tools/workspace/deriving/audit_cases.h"

namespace clotscan::workspace {

// It points into the record, its examinations and the code table.
struct FiledHistory {
  struct Source {
    const FiledReport* report = nullptr;
    std::string_view encounter;  // The key of the one that the audit has it under, or empty.
  };

  // As in `patients`. Both keys are empty for a report that names neither.
  std::string_view patient;
  std::string_view encounter;
  std::string_view patient_id;

  surveillance::History history;
  std::vector<Source> sources;               // Of history.scans.
  std::vector<std::string_view> encounters;  // The keys of history.encounters.
};

// A report that names one patient and another's encounter is in its own patient's history.
std::vector<FiledHistory> split_by_patient(const PatientRecord& record,
                                           const Examinations& examinations,
                                           const audit::CodeTable& codes);

// The audit's case of a report, unless it has nothing to show.
std::optional<CaseId> case_of(Database& database, const FiledHistory::Source& source);

}  // namespace clotscan::workspace
