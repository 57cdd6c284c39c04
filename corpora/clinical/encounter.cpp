#include "corpora/clinical/encounter.h"

#include <algorithm>
#include <chrono>
#include <utility>

#include "corpora/ascii.h"
#include "corpora/clinical/spelling.h"

namespace clotscan {

std::optional<double> age_at(const Time& admitted, const Time& born, std::string_view written) {
  using namespace std::chrono;
  double age = duration<double, years::period>(admitted.value - born.value).count();
  // A newborn's stay may be dated to the start of the day.
  if (age < 0 && born.value - admitted.value < days(1)) return 0;
  const bool has_century = !std::ranges::search_n(written, 4, true, {}, is_digit).empty();
  if (age < 0 && !has_century) age += 100;
  // MIMIC-III hides the age of those over 89 by making it 300.
  if (age >= 299 && age < 321) return 90;
  return age >= 0 && age <= oldest_age ? std::optional(age) : std::nullopt;
}

Setting parse_setting(std::string_view text) {
  // The numbers are OMOP's concepts, and the short forms HL7's and FHIR's.
  constexpr auto spellings = std::to_array<std::pair<Setting, std::string_view>>({
      {Setting::inpatient,
       "inpatient inpatientvisit inpatientencounter inpt ip i in imp acute nonac admitted "
       "admission emergencyroomandinpatientvisit 9201 262 입원"},
      {Setting::outpatient,
       "outpatient outpatientvisit outpt op o out amb ambulatory clinic officevisit observation "
       "obs obsenc daycase daysurgery 9202 외래"},
      {Setting::emergency,
       "emergency emergencyroom emergencyroomvisit emergencydepartment emergencyvisit emer ed er "
       "e ae a&e urgentcare 9203 응급"},
  });
  return spelled<Setting>(text, spellings).value_or(Setting::unknown);
}

Sex parse_sex(std::string_view text) {
  constexpr auto spellings = std::to_array<std::pair<Sex, std::string_view>>({
      {Sex::female, "f female woman w 여 여자 女"},
      {Sex::male, "m male man 남 남자 男"},
  });
  return spelled<Sex>(text, spellings).value_or(Sex::unknown);
}

}  // namespace clotscan
