#include "corpora/clinical/diagnosis_reader.h"

#include <algorithm>
#include <array>
#include <utility>

#include "corpora/clinical/diagnosis_layout.h"
#include "corpora/clinical/spelling.h"
#include "corpora/error.h"

namespace clotscan {
namespace {

// "final_dx_3" and "ext_diag_cd", but not "dx_name" or "dx3_poa". An admitting diagnosis is a
// guess.
bool is_named_like_codes(std::string_view column) {
  std::string key = column_key(column);
  key.erase(key.find_last_not_of("0123456789") + 1);
  const auto has = [&](std::string_view part) { return key.find(part) != key.npos; };
  const auto ends_with = [&](std::string_view part) { return key.ends_with(part); };
  return std::ranges::any_of(std::array{"dx", "diag", "dgns", "icd"}, has) &&
         std::ranges::any_of(std::array{"dx", "diag", "code", "codes", "cd"}, ends_with) &&
         std::ranges::none_of(std::array{"adm", "poa", "type", "proc", "prcdr", "vrsn"}, has);
}

}  // namespace

DiagnosisReader::DiagnosisReader(const std::string& path, Edition edition,
                                 const DiagnosisColumns& columns, const ClinicalOptions& options)
    : table_(path, options, DiagnosisLayout(columns).needed(),
             DiagnosisLayout(columns, options).wanted()),
      tenth_(edition == Edition::icd10 ? edition : Edition::icd10cm) {
  const DiagnosisLayout layout(columns, options);
  for (const CodeColumn& column : layout.find_codes(table_.reader(), tenth_)) {
    slots_.push_back({column.code, column.poa, column.edition.value_or(edition)});
  }
  if (slots_.empty()) {
    throw InputError("{}: no code column among {}; name it with --code-column",
                     table_.reader().name(), table_.reader().listed_columns());
  }
  encounter_id_ = table_.require(layout.encounter_id, "encounter ID");
  patient_id_ = table_.find(layout.patient_id);
  version_ = table_.find(layout.version);
}

bool DiagnosisReader::next(DiagnosisRow& row) {
  while (table_.next()) {
    row.encounter_id = table_.id(encounter_id_);
    if (row.encounter_id.empty()) {
      count(without_encounter_);
      continue;
    }
    row.patient_id = table_.id(patient_id_);
    row.diagnoses.clear();
    for (const Slot& slot : slots_) read_slot(slot, row.diagnoses);
    saw_code_ = saw_code_ || !row.diagnoses.empty();
    return true;
  }
  if (!saw_code_ && not_codes_.count > 0) {
    throw InputError("{}: this is not an ICD code, nor is any other; check --code-column",
                     not_codes_.first_place);
  }
  return false;
}

void DiagnosisReader::read_slot(const Slot& slot, std::vector<Diagnosis>& diagnoses) {
  const std::string_view cell = table_.cell(slot.code);
  if (cell.empty()) return;
  const std::size_t first = diagnoses.size();
  parse_codes(cell, read_edition(slot), diagnoses);
  if (diagnoses.size() == first) count(not_codes_);
  const std::optional<Poa> poa = parse_poa(table_.cell(slot.poa));
  if (!poa) count(not_flags_);
  for (Diagnosis& diagnosis : std::span(diagnoses).subspan(first)) {
    diagnosis.poa = poa.value_or(Poa::not_given);
  }
}

Edition DiagnosisReader::read_edition(const Slot& slot) const {
  // Claims write 0 for ICD-10.
  const auto spellings = std::to_array<std::pair<Edition, std::string_view>>({
      {tenth_, "10 0 icd10"},
      {Edition::icd9cm, "9 09 icd9 icd9cm 9cm"},
      {Edition::icd10cm, "icd10cm 10cm"},
      {Edition::icd10, "who icd10who icd10gm icd10am icd10ca kcd"},
  });
  const std::string_view version = table_.cell(version_);
  if (version.empty()) return slot.edition;
  if (const auto edition = spelled<Edition>(version, spellings)) return *edition;
  throw InputError(
      "{}: the ICD version is neither 9 nor 10; correct it, or pass --version-column none",
      table_.place());
}

void DiagnosisReader::count(Fault& fault) const {
  if (fault.count++ == 0) fault.first_place = table_.place();
}

std::vector<std::string> DiagnosisReader::notes() const {
  std::vector<std::string> notes = table_.reader().notes();
  const auto note = [&](const Fault& fault, std::string_view what) {
    if (fault.count > 0)
      notes.push_back(fmt::format("{}: the first of {} {}", fault.first_place, fault.count, what));
  };
  note(without_encounter_, "rows without an encounter ID, whose codes match nothing");
  note(not_codes_, "cells that are not ICD codes, and match nothing");
  note(not_flags_, "present-on-admission flags that are not Y, N, U, W or E, and were not used");

  // The codes of a column that was passed over would all seem to be missed.
  const std::vector<std::string>& columns = table_.reader().columns();
  std::vector<std::size_t> unread;
  for (std::size_t column = 0; column < columns.size(); ++column) {
    if (is_named_like_codes(columns[column]) && column != version_ &&
        std::ranges::count(slots_, column, &Slot::code) == 0) {
      unread.push_back(column);
    }
  }
  if (!unread.empty()) {
    notes.push_back(
        fmt::format("{}: \"{}\" is the first of {} columns that may hold codes and were not read; "
                    "to read them, name each column of codes with --code-column",
                    table_.reader().name(), columns[unread[0]], unread.size()));
  }
  return notes;
}

}  // namespace clotscan
