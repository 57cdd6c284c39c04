// All that the workspace holds on one patient, joined by encounter: what anything derived is made
// of.
#pragma once

#include <map>
#include <set>

#include "corpora/clinical/diagnosis.h"
#include "corpora/clinical/encounter.h"
#include "tools/workspace/storage/database.h"

namespace clotscan::workspace {

// Where to start from. IDs are as id_key() gives them, and any part may be missing.
struct Subject {
  std::string patient;
  std::string encounter;
  std::optional<ReportKey> report;
};

struct FiledReport {
  StoredReport stored;  // As next_report_row fills it, and `corrected`.
  ReportKey origin{};
  std::optional<Time> time;
  std::string_view unjoined;  // Why it belongs to no encounter.
};

struct EncounterRecord {
  Encounter encounter;  // Only the IDs, unless it was imported. Empty if nothing names it any more.
  std::vector<Diagnosis> diagnoses;
  std::vector<FiledReport> reports;
};

// Rows need not name both a patient and an encounter, so this is everything that shared IDs
// connect. It has several patients where two of them share an encounter's ID.
struct PatientRecord {
  std::set<std::string> patients;
  std::map<std::string, EncounterRecord> encounters;  // By id_key().
  std::map<ReportKey, FiledReport> unjoined;
};

// Current versions alone. Call it within a transaction.
PatientRecord read_record(Database& database, const Subject& subject, Edition edition);

}  // namespace clotscan::workspace
