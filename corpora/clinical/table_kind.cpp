#include "corpora/clinical/table_kind.h"

#include <algorithm>
#include <filesystem>

#include "corpora/clinical/diagnosis_layout.h"
#include "corpora/clinical/encounter_layout.h"
#include "corpora/report_layout.h"

namespace clotscan {
namespace {

// A choice is for the tables of one kind, and the others need not have its column.
bool has(const TableReader& table, const SoughtColumn& column) {
  std::vector<std::string> names;
  column.add_names(names);
  return std::ranges::any_of(names, [&](const auto& name) { return table.find(name).has_value(); });
}

bool has_codes(const TableReader& table, const DiagnosisColumns& chosen) {
  if (!chosen.codes.empty()) return has(table, {.choice = chosen.codes[0]});
  return !DiagnosisLayout(DiagnosisColumns()).find_codes(table, Edition::icd10cm).empty();
}

// MIMIC-III's admissions have a "diagnosis" in words.
bool has_only_words(const TableReader& table, const DiagnosisColumns& chosen) {
  const auto columns = DiagnosisLayout(DiagnosisColumns()).find_codes(table, Edition::icd10cm);
  return chosen.codes.empty() && std::ranges::all_of(columns, [&](const CodeColumn& column) {
           return column_key(table.columns()[column.code]).ends_with("diagnosis");
         });
}

}  // namespace

TableKind table_kind(const std::string& path, const ColumnChoices& choices,
                     const ClinicalOptions& options) {
  if (std::error_code error; !std::filesystem::is_regular_file(path, error))
    return TableKind::reports;
  const EncounterLayout encounters(choices.encounters, options);
  const DiagnosisLayout diagnoses(choices.diagnoses, options);
  TableOptions names{.encoding = options.encoding, .sheet = options.sheet};
  add_report_names(choices.reports, names);
  const std::vector<std::string> text_names = names.needed;
  for (const SoughtColumn& column : diagnoses.needed()) column.add_names(names.needed);
  encounters.admitted.add_names(names.needed);
  for (const SoughtColumn& column : encounters.beside_id()) column.add_names(names.wanted);

  const TableReader table(path, names);
  if (std::ranges::any_of(text_names, [&](auto& name) { return has(table, {.choice = name}); }))
    return TableKind::reports;
  const bool stays = has(table, encounters.id) &&
                     (has(table, encounters.admitted) || has(table, encounters.discharged) ||
                      has(table, encounters.setting));
  const bool codes = has(table, diagnoses.encounter_id) && has_codes(table, choices.diagnoses) &&
                     !(stays && has_only_words(table, choices.diagnoses));
  if (!codes) return stays ? TableKind::encounters : TableKind::reports;
  return stays && has(table, encounters.admitted) ? TableKind::encounters_and_diagnoses
                                                  : TableKind::diagnoses;
}

}  // namespace clotscan
