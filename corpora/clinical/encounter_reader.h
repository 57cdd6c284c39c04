// Streams a table of encounters (see docs/clinical-tables.md).
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "corpora/clinical/clinical_table.h"
#include "corpora/clinical/encounter.h"

namespace clotscan {

// The user's choices. Where one is empty, the column is found by its usual names. "none" says
// that the table has no such column.
struct EncounterColumns {
  std::string id;          // --encounter-id-column
  std::string patient_id;  // --encounter-patient-column
  std::string admitted;    // --admitted-column
  std::string discharged;  // --discharged-column
  std::string setting;     // --setting-column
  std::string ward;        // --ward-column
  std::string age;         // --age-column
  std::string born;        // --birth-column
  std::string sex;         // --sex-column
};

class EncounterReader {
 public:
  // Only the ID's column is required. `further` are those that the caller will read in table().
  explicit EncounterReader(const std::string& path, const EncounterColumns& columns = {},
                           const ClinicalOptions& options = {},
                           std::span<const SoughtColumn> further = {});

  // False at the end. A row without an ID, or discharged before it was admitted, is an InputError.
  bool next(Encounter& encounter);

  [[nodiscard]] bool has_patients() const { return patient_id_.has_value(); }
  [[nodiscard]] bool has_admission_times() const { return admitted_.has_value(); }
  // Its row is the one that next() gave last.
  ClinicalTable& table() { return table_; }
  // For standard error. They are complete once every row is read.
  [[nodiscard]] std::vector<std::string> notes() const;

 private:
  [[nodiscard]] std::optional<double> read_age(const std::optional<Time>& admitted);

  ClinicalTable table_;
  ColumnIndex id_, patient_id_, admitted_, discharged_, setting_, ward_, age_, born_, sex_;
  std::size_t unknown_settings_ = 0;
  std::size_t unknown_ages_ = 0;
};

}  // namespace clotscan
