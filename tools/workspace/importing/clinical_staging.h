// Compares incoming encounters and diagnoses with those that are known, and writes what differs out
// of sight until the whole import has succeeded.
#pragma once

#include <map>

#include "tools/workspace/import.h"
#include "tools/workspace/storage/database.h"

namespace clotscan::workspace {

// For the holder of a LongJob.
class ClinicalStaging {
 public:
  ClinicalStaging(Database& database, const ImportOptions& options, Edition edition,
                  ImportSummary& summary)
      : database_(database), options_(options), edition_(edition), summary_(summary) {}

  void add_encounters(const std::string& path);
  void add_diagnoses(const std::string& path);
  // Only after the last file is an encounter's list of codes whole.
  void finish();

 private:
  void stage(const std::string& key, DiagnosisRow& given);
  void show_progress(const ClinicalTable& table);

  Database& database_;
  const ImportOptions& options_;
  Edition edition_;
  ImportSummary& summary_;
  std::map<std::string, DiagnosisRow, std::less<>> lists_;  // By id_key() of the encounter.
  std::size_t rows_ = 0;
  std::size_t moved_ = 0;  // Known encounters that now have another patient.
};

// Empty, unless the workspace has reports and diagnoses, and none can belong together.
std::string note_on_unshared_ids(Database& database);

}  // namespace clotscan::workspace
