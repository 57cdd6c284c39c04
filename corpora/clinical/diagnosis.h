// The ICD codes that coders gave to an encounter.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace clotscan {

// `icd10` is the WHO's, with its national forms.
enum class Edition : std::uint8_t { icd10cm, icd10, icd9cm };
// Whether the condition was present on admission.
enum class Poa : std::uint8_t { not_given, yes, no, undetermined, exempt };

struct Diagnosis {
  std::string code;  // In capitals, without its dot: "I82432".
  Edition edition = Edition::icd10cm;
  Poa poa = Poa::not_given;

  auto operator<=>(const Diagnosis&) const = default;
};

// One row of a table. An encounter may have many, and they need not be together.
struct DiagnosisRow {
  std::string encounter_id;  // Both IDs are as plain_id() leaves them.
  std::string patient_id;
  std::vector<Diagnosis> diagnoses;  // None if the row's codes are blank.
};

// What --codes takes.
constexpr std::string_view name(Edition edition) {
  constexpr std::array<std::string_view, 3> names{"icd10cm", "icd10", "icd9cm"};
  return names[static_cast<std::size_t>(edition)];
}
constexpr std::string_view name(Poa poa) {
  constexpr std::array<std::string_view, 5> names{"", "Y", "N", "U", "exempt"};
  return names[static_cast<std::size_t>(poa)];
}

// Reads name() alone.
std::optional<Edition> parse_edition(std::string_view text);
// Reads name(), and "Yes", "W", "E", "false" and their like.
std::optional<Poa> parse_poa(std::string_view text);

// Appends the codes in a cell, such as " i82.432", "I26.99; I82.4Y1" or "415.19 Other PE". They
// are of `edition`, unless their form rules that out.
void parse_codes(std::string_view cell, Edition edition, std::vector<Diagnosis>& diagnoses);

// "I82432" gives "I82.432".
std::string dotted(std::string_view code, Edition edition);

}  // namespace clotscan
