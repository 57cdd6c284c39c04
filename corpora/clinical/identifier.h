// The IDs of patients and encounters, which spreadsheets and pandas rewrite as numbers.
#pragma once

#include <string>
#include <string_view>

namespace clotscan {

// Without the ".0" that a column of whole numbers gets once it has a gap. Empty for NA, NULL and
// their like.
std::string_view plain_id(std::string_view id);

// What the spellings of one ID share, to join tables on: "00123", "123" and "123.0" give "123".
std::string_view id_key(std::string_view id);

// An ID's shape, which a message may show: "ENC-00123" gives "AAA-99999".
std::string id_format(std::string_view id);

// Whether a spreadsheet has cut the ID to a form such as 1.23457E+11, which many others share.
bool is_rounded_id(std::string_view id);
inline constexpr std::string_view rounded_id_fault =
    "a spreadsheet has rounded the ID to the form 9.99E+99; export its column as text";

}  // namespace clotscan
