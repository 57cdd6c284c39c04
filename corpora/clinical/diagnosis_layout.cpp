#include "corpora/clinical/diagnosis_layout.h"

#include <algorithm>
#include <array>
#include <map>

#include "corpora/error.h"

namespace clotscan {
namespace {

// A table may have one column of each line.
constexpr auto single_names = std::to_array<std::string_view>({
    "icd_code diagnosis_code dx_code diag_code condition_source_value icd_codes diagnosis_codes "
    "dx_codes icd 진단코드 상병코드",
    "icd10_code icd10cm_code icd10_codes icd10cm icd10 current_icd10_list",
    "icd9_code icd9cm_code icd9_codes icd9cm icd9 current_icd9_list",
    "principal_diagnosis_code primary_diagnosis_code principal_dx primary_dx prncpal_dgns_cd pdx "
    "principal_dx_code primary_dx_code prin_dx princ_dx prim_dx prin_diag diag_p dx0",
    "secondary_diagnosis_codes secondary_diagnoses secondary_dx other_diagnoses "
    "secondary_diagnosis_code secondary_dx_code secondary_dx_codes",
});
// These may hold other things, so they count only in a table without the names above.
constexpr std::string_view vague_names = "code codes dx diagnosis diagnoses diag";
constexpr std::string_view vague_principal_names = "principal_diagnosis primary_diagnosis";
constexpr std::string_view vague_secondary_names = "secondary_diagnosis other_diagnosis";
constexpr std::string_view poa_names =
    "poa poa_flag poa_indicator poa_ind present_on_admission dx_poa poa_status";

// Numbered columns, as column_key() spells them, with # for the number.
constexpr std::string_view numbered_codes =
    "dx# dx#code dxcode# diag# diagcode# diag4# diagnosis# diagnosis#code diagnosiscode# code# "
    "icd# icdcode# icd9code# icd10code# icd9# icd10# icd9dx# icd10dx# i10dx# icddgnscd# "
    "icd9dgnscd# secondarydx# secondarydiagnosis# otherdx# secondarydxcode# "
    "secondarydiagnosiscode# otherdiagnosis# secdx# sdx# odx# odiag#";
constexpr std::string_view numbered_flags =
    "poa# dx#poa dxpoa# poadx# diag#poa diagnosis#poa i10dxpoa# clmpoaindsw#";
constexpr int most_numbered = 200;

using Keys = std::map<std::string, std::size_t, std::less<>>;

ColumnIndex find_numbered(const Keys& keys, const std::string& pattern, int number) {
  for (const int width : {1, 2}) {
    std::string key = pattern;
    key.replace(key.find('#'), 1, fmt::format("{:0{}}", number, width));
    if (const auto found = keys.find(key); found != keys.end()) return found->second;
  }
  return std::nullopt;
}

// `spelling` is the name without its number: the tenth of icd1..icd12 says nothing of editions.
std::optional<Edition> edition_named(std::string_view spelling, Edition tenth) {
  if (spelling.find("icd9") != spelling.npos) return Edition::icd9cm;
  if (spelling.find("icd10cm") != spelling.npos) return Edition::icd10cm;
  if (spelling.find("icd10") != spelling.npos || spelling.starts_with("i10")) return tenth;
  return std::nullopt;
}

std::vector<CodeColumn> find_numbered_codes(const TableReader& table, Edition tenth) {
  Keys keys;
  // TableReader::find() refuses two columns of one name, which matters only if they are used.
  for (std::size_t column = 0; column < table.columns().size(); ++column) {
    keys.emplace(column_key(table.columns()[column]), column);
  }
  const std::vector<std::string> flags = split_names(numbered_flags);
  std::vector<CodeColumn> found;
  for (const std::string& pattern : split_names(numbered_codes)) {
    if (!find_numbered(keys, pattern, 1) && !find_numbered(keys, pattern, 2)) continue;
    for (int number = 1; number <= most_numbered; ++number) {
      const ColumnIndex code = find_numbered(keys, pattern, number);
      if (!code || std::ranges::count(found, *code, &CodeColumn::code) > 0) continue;
      ColumnIndex poa;
      for (const std::string& flag : flags) poa = poa ? poa : find_numbered(keys, flag, number);
      found.push_back({find_named(table, table.columns()[*code], "--code-column"), poa,
                       edition_named(pattern, tenth)});
    }
  }
  return found;
}

SoughtColumn usual(std::string_view names) { return {.names = std::string(names)}; }

std::vector<CodeColumn> find_usual_codes(const TableReader& table, Edition tenth) {
  std::vector<CodeColumn> found = find_numbered_codes(table, tenth);
  const auto add = [&](std::string_view names, ColumnIndex poa) {
    const ColumnIndex code = usual(names).find_in(table);
    if (!code || std::ranges::count(found, *code, &CodeColumn::code) > 0) return;
    const std::string key = column_key(table.columns()[*code]);
    const ColumnIndex own_poa = usual(key + "poa").find_in(table);
    found.push_back({*code, own_poa ? own_poa : poa, edition_named(key, tenth)});
  };
  const ColumnIndex poa = usual(poa_names).find_in(table);
  for (const std::string_view names : single_names) add(names, poa);
  // Beside dx_code, "diagnosis" is its title; but "code" may stand beside a column "icd" of 9
  // or 10.
  add(found.empty() ? vague_names : "code", poa);
  add(vague_principal_names, poa);
  add(vague_secondary_names, poa);
  return found;
}

}  // namespace

DiagnosisLayout::DiagnosisLayout(const DiagnosisColumns& columns, const ClinicalOptions& options)
    : chosen(columns),
      encounter_id{columns.encounter_id, "--diagnosis-encounter-column", options.encounter_names()},
      patient_id{columns.patient_id, "--diagnosis-patient-column", options.patient_names()},
      version{columns.version, "--version-column",
              "icd_version code_version dx_version icd_ver icd_type code_type code_system "
              "vocabulary_id"} {}

std::vector<SoughtColumn> DiagnosisLayout::needed() const {
  std::vector<SoughtColumn> columns;
  columns.reserve(chosen.codes.size());
  for (const std::string& name : chosen.codes) columns.push_back({.choice = name});
  if (!columns.empty()) return columns;
  for (const std::string_view names : single_names) columns.push_back(usual(names));
  std::string first(numbered_codes);
  std::ranges::replace(first, '#', '1');
  columns.insert(columns.end(), {usual(first), usual(vague_names), usual(vague_principal_names)});
  return columns;
}

std::vector<SoughtColumn> DiagnosisLayout::wanted() const {
  std::vector<SoughtColumn> columns{encounter_id, patient_id, version, usual(poa_names)};
  for (const std::string& name : chosen.poa) columns.push_back({.choice = name});
  return columns;
}

std::vector<CodeColumn> DiagnosisLayout::find_codes(const TableReader& table, Edition tenth) const {
  std::vector<CodeColumn> found;
  found.reserve(chosen.codes.size());
  for (const std::string& name : chosen.codes) {
    found.push_back({find_named(table, name, "--code-column"),
                     chosen.codes.size() == 1 ? usual(poa_names).find_in(table) : std::nullopt,
                     edition_named(column_key(name), tenth)});
  }
  if (found.empty()) found = find_usual_codes(table, tenth);
  if (chosen.poa.empty() || found.empty()) return found;

  const bool none = chosen.poa == std::vector<std::string>{"none"};
  if (!none && chosen.poa.size() != found.size()) {
    throw UsageError("{} has {} columns of codes; give --poa-column as many times, in their order",
                     table.name(), found.size());
  }
  for (std::size_t at = 0; at < found.size(); ++at) {
    found[at].poa = SoughtColumn{chosen.poa[none ? 0 : at], "--poa-column"}.find_in(table);
  }
  return found;
}

}  // namespace clotscan
