// Which columns of a table hold its diagnoses.
#pragma once

#include <optional>
#include <vector>

#include "corpora/clinical/diagnosis_reader.h"

namespace clotscan {

struct CodeColumn {
  std::size_t code;
  ColumnIndex poa;
  std::optional<Edition> edition;  // Where its name says so: icd9_code.
};

struct DiagnosisLayout {
  explicit DiagnosisLayout(const DiagnosisColumns& columns, const ClinicalOptions& options = {});

  // For telling the header from a title.
  [[nodiscard]] std::vector<SoughtColumn> needed() const;
  [[nodiscard]] std::vector<SoughtColumn> wanted() const;
  // None if the table has no codes. `tenth` is the edition that "icd10" in a name means.
  [[nodiscard]] std::vector<CodeColumn> find_codes(const TableReader& table, Edition tenth) const;

  DiagnosisColumns chosen;
  SoughtColumn encounter_id, patient_id, version;
};

}  // namespace clotscan
