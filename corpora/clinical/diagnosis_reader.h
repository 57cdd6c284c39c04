// Streams a table of diagnoses, with one code to a row or columns dx1..dxN (see
// docs/clinical-tables.md).
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "corpora/clinical/clinical_table.h"
#include "corpora/clinical/diagnosis.h"

namespace clotscan {

// The user's choices. Where one is empty, the column is found by its usual names. "none" says
// that the table has no such column.
struct DiagnosisColumns {
  std::string encounter_id;        // --diagnosis-encounter-column
  std::string patient_id;          // --diagnosis-patient-column
  std::vector<std::string> codes;  // --code-column
  std::string version;             // --version-column
  std::vector<std::string> poa;    // --poa-column: one for each of `codes`.
};

class DiagnosisReader {
 public:
  // `edition` (--codes) is that of codes whose row, column and form do not say.
  explicit DiagnosisReader(const std::string& path, Edition edition = Edition::icd10cm,
                           const DiagnosisColumns& columns = {},
                           const ClinicalOptions& options = {});

  // Reuses the row's memory. False at the end, which is an InputError if the table had text where
  // its codes should be, but no code. Rows without an encounter are counted in the notes.
  bool next(DiagnosisRow& row);

  [[nodiscard]] const ClinicalTable& table() const { return table_; }
  // For standard error. They are complete once every row is read.
  [[nodiscard]] std::vector<std::string> notes() const;

 private:
  struct Slot {
    std::size_t code;
    ColumnIndex poa;
    Edition edition;
  };
  // Cells or rows that could not be used.
  struct Fault {
    std::size_t count = 0;
    std::string first_place;
  };

  void read_slot(const Slot& slot, std::vector<Diagnosis>& diagnoses);
  [[nodiscard]] Edition read_edition(const Slot& slot) const;
  void count(Fault& fault) const;

  ClinicalTable table_;
  Edition tenth_;  // What version 10 means.
  ColumnIndex encounter_id_, patient_id_, version_;
  std::vector<Slot> slots_;
  bool saw_code_ = false;
  Fault without_encounter_, not_codes_, not_flags_;
};

}  // namespace clotscan
