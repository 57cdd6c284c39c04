#include "models/risk/reading/column_kinds.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>
#include <vector>

#include "corpora/ascii.h"
#include "corpora/clinical/identifier.h"
#include "corpora/table/column_search.h"
#include "models/risk/reading/column_values.h"
#include "models/risk/reading/known_columns.h"
#include "models/risk/reading/units.h"

namespace clotscan::risk {
namespace {

// A column is of a kind if this share of its cells is: the rest are remarks and slips.
constexpr double usual_share = 0.8;

// "sampleID" and "Sample_id" both give "sample" and "id".
std::vector<std::string> words_of(std::string_view name) {
  std::vector<std::string> words;
  char last = ' ';
  for (const char c : name) {
    if (is_alphanumeric(c)) {
      if (!is_alphanumeric(last) || (is_lower(last) && is_upper(c))) {
        words.emplace_back();
      }
      words.back() += to_lower(c);
    }
    last = c;
  }
  return words;
}

struct Census {
  std::size_t filled = 0;
  std::size_t answers = 0;      // Yes or no.
  std::vector<double> numbers;  // Bare, or with a unit that could be the column's.
};

Census take_census(const TextColumn& column) {
  Census census;
  std::map<std::string_view, std::vector<double>> by_unit;
  std::size_t nones = 0;
  for (std::size_t row = 0; row < column.size(); ++row) {
    if (is_blank(column[row])) continue;
    ++census.filled;
    census.answers += read_yes_no(column[row]) ? 1 : 0;
    if (const auto quantity = Quantity::parse(column[row])) {
      by_unit[quantity->unit].push_back(quantity->value);
    } else if (folded(column[row]) == "none") {
      ++nones;
    }
  }
  for (const auto& [unit, values] : by_unit) {
    if (unit.empty() || 2 * values.size() > census.filled || is_unit(unit)) {
      census.numbers.insert(census.numbers.end(), values.begin(), values.end());
    }
  }
  // Among numbers, "None" is Python's missing value.
  if (census.numbers.size() + nones == census.filled && census.answers < census.filled) {
    census.filled -= nones;
    census.answers -= nones;
  }
  return census;
}

bool is_usual(std::size_t count, std::size_t filled) {
  return static_cast<double>(count) >= usual_share * static_cast<double>(filled);
}

// Whole numbers that count the rows, or that are long and never repeat.
bool are_serial(const std::vector<double>& numbers, const std::set<double>& distinct) {
  constexpr std::size_t fewest = 20;
  constexpr double long_from = 1e5;
  if (distinct.size() < std::max(numbers.size(), fewest)) return false;
  if (!std::ranges::all_of(numbers, [](double x) { return x == std::trunc(x); })) return false;
  const bool unbroken =
      *distinct.rbegin() - *distinct.begin() < static_cast<double>(numbers.size());
  return unbroken || std::ranges::is_sorted(numbers) || *distinct.begin() >= long_from;
}

// Unset if the cells are too varied or too long to be categories.
std::optional<std::vector<std::string>> levels_of(const TextColumn& column,
                                                  std::span<const std::uint32_t> patients) {
  constexpr std::size_t longest_level = 60;
  struct Level {
    std::size_t rows = 0;
    std::set<std::uint32_t> patients;
  };
  const bool is_sex = find_known(column.name) == &sex_column;
  std::map<std::string, Level> seen;
  for (std::size_t row = 0; row < column.size(); ++row) {
    if (is_blank(column[row])) continue;
    Level& level = seen[level_of(column[row], is_sex)];
    ++level.rows;
    if (level.patients.size() < fewest_patients_of_level) level.patients.insert(patients[row]);
  }
  std::vector<std::string> levels;
  std::size_t named = 0;
  std::size_t rare = 0;
  for (const auto& [name, level] : seen) {
    const bool is_rare =
        level.patients.size() < fewest_patients_of_level || name.size() > longest_level;
    (is_rare ? rare : named) += level.rows;
    if (!is_rare) levels.push_back(name);
  }
  if (levels.size() > most_levels || rare > named) return std::nullopt;
  if (rare > 0) levels.emplace_back(other_level);
  return levels;
}

}  // namespace

std::string_view describe(NoFeature reason) {
  constexpr std::array<std::string_view, 4> words{"it is empty", "it looks like an identifier",
                                                  "it holds dates",
                                                  "it holds free text, or too many categories"};
  return words[static_cast<std::size_t>(reason)];
}

bool names_a_patient(std::string_view column) {
  const std::string key = column_key(column);
  return std::ranges::count(split_names(patient_id_names), key, column_key) > 0 ||
         is_among(key, "ptid pid participantid usubjid nhsnumber patient subject");
}

bool names_an_id(std::string_view column) {
  if (names_a_patient(column) ||
      is_among(column_key(column),
               " unnamed:0 index row no # name encounter caseid sampleid recordid studyid hadmid "
               "encounterid visitid")) {
    return true;
  }
  const std::vector<std::string> words = words_of(column);
  const auto is_telling = [](const std::string& word) {
    return is_among(word,
                    "id uid uuid mrn ssn csn accession phone telephone email address zip zipcode "
                    "postcode surname firstname lastname initials");
  };
  return std::ranges::any_of(words, is_telling) ||
         (words.size() == 2 && is_among(words[1], "name number num no nr code") &&
          is_among(words[0],
                   "patient subject case record sample hospital visit admission encounter study "
                   "serial account row first last full given family"));
}

bool holds_ids(const TextColumn& column) {
  constexpr std::size_t fewest_digits = 6;
  if (find_known(column.name) != nullptr) return false;
  if (names_an_id(column.name)) return true;
  std::set<std::string_view> distinct;
  for (std::size_t row = 0; row < column.size(); ++row) {
    if (is_blank(column[row])) continue;
    const std::string_view id = plain_id(column[row]);
    if (id.size() < fewest_digits || id.find_first_not_of("0123456789") != id.npos) return false;
    distinct.insert(id);
  }
  // Large measurements are rounded, and IDs are not.
  const auto round = std::ranges::count_if(distinct, [](auto id) { return id.ends_with('0'); });
  return distinct.size() > most_levels && 2 * round < std::ssize(distinct) && !holds_dates(column);
}

bool holds_dates(const TextColumn& column) {
  constexpr std::size_t enough = 200;
  constexpr std::size_t compact_date_digits = 8;
  const std::vector<std::string> words = words_of(column.name);
  const bool is_called_date = std::ranges::any_of(
      words, [](const std::string& word) { return is_among(word, "date dob birthdate birthday"); });
  std::size_t filled = 0;
  std::size_t dates = 0;
  for (std::size_t row = 0; row < column.size() && filled < enough; ++row) {
    const std::string_view cell = column[row];
    if (is_blank(cell)) continue;
    ++filled;
    // A spreadsheet's count of days is also an ordinary number.
    const auto quantity = Quantity::parse(cell);
    const bool is_compact = cell.size() == compact_date_digits && cell.find('.') == cell.npos;
    if (quantity && quantity->unit.empty() && !is_compact && !is_called_date) continue;
    dates += read_year(cell) ? 1 : 0;
  }
  return filled > 0 && is_usual(dates, filled);
}

std::variant<FeatureInfo, NoFeature> kind_of(const TextColumn& column,
                                             std::span<const std::uint32_t> patients,
                                             KindHints hints) {
  const Census census = take_census(column);
  if (census.filled == 0) return NoFeature::empty;
  FeatureInfo feature{.name = column.name};
  const KnownColumn* known = find_known(column.name);
  const bool is_measured = known != nullptr && known != &sex_column;
  const bool may_be_id = !hints.is_feature && !hints.is_category && known == nullptr;
  if (may_be_id && holds_ids(column)) return NoFeature::identifier;
  if (holds_dates(column)) return NoFeature::date;
  if (!hints.is_category && !is_measured && census.answers == census.filled) {
    feature.kind = FeatureKind::flag;
    return feature;
  }
  if (!hints.is_category && is_usual(census.numbers.size(), census.filled)) {
    const std::set<double> distinct(census.numbers.begin(), census.numbers.end());
    if (may_be_id && are_serial(census.numbers, distinct)) return NoFeature::identifier;
    // Two codes, such as 1 and 2, are levels: a third one in scoring is then noticed.
    if (distinct.size() != 2 || is_measured) return feature;
  }
  auto levels = levels_of(column, patients);
  if (!levels) return NoFeature::text;
  feature.kind = FeatureKind::category;
  feature.levels = std::move(*levels);
  return feature;
}

}  // namespace clotscan::risk
