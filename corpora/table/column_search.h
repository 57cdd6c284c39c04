// Finds a column by the name that the user gave, or else by its usual names.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "corpora/table/table_reader.h"

namespace clotscan {

inline constexpr std::string_view patient_id_names =
    "patient_id subject_id person_id pat_id mrn patient_mrn pat_mrn_id medical_record_number "
    "patient_number patient_no 환자번호 등록번호";
inline constexpr std::string_view encounter_id_names =
    "encounter_id hadm_id admission_id visit_id visit_occurrence_id pat_enc_csn_id csn "
    "encounter_number visit_number encounter";

struct SoughtColumn {
  std::string choice;     // The user's. Empty: the usual names. "none": there is no such column.
  std::string_view flag;  // That gives the choice, for messages.
  std::string names;      // Separated by spaces. Where a table has several, the earliest is taken.

  // An InputError if the user's choice is not there.
  [[nodiscard]] std::optional<std::size_t> find_in(const TableReader& table) const;
  // An InputError too if there is no such column. `what` is for the message: "code".
  [[nodiscard]] std::size_t require_in(const TableReader& table, std::string_view what) const;
  // Adds the names that it may have to a list of TableOptions.
  void add_names(std::vector<std::string>& to) const;
};

// "a b" gives "a" and "b".
std::vector<std::string> split_names(std::string_view names);

// An InputError that names `flag` if there is no such column.
std::size_t find_named(const TableReader& table, std::string_view name, std::string_view flag);

}  // namespace clotscan
