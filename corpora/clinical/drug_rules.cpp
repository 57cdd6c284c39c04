#include "corpora/clinical/drug_rules.h"

#include <algorithm>
#include <array>
#include <ranges>

#include "corpora/clinical/measurement_text.h"
#include "corpora/clinical/rule_file.h"
#include "corpora/error.h"
#include "corpora/table/cell_text.h"

namespace clotscan {
namespace {

// Unset for a frequency that is not known.
std::optional<double> doses_a_day(std::string_view frequency) {
  constexpr auto named = std::to_array<std::pair<std::string_view, double>>({{"daily", 1},
                                                                             {"oncedaily", 1},
                                                                             {"od", 1},
                                                                             {"qd", 1},
                                                                             {"qday", 1},
                                                                             {"qam", 1},
                                                                             {"qpm", 1},
                                                                             {"qhs", 1},
                                                                             {"bid", 2},
                                                                             {"bd", 2},
                                                                             {"twicedaily", 2},
                                                                             {"tid", 3},
                                                                             {"tds", 3}});
  std::string key = lower_case(frequency);
  std::erase_if(key, [](char c) { return c == ' ' || c == '.'; });
  for (const auto& [name, doses] : named) {
    if (key == name) return doses;
  }
  if (!key.starts_with('q')) return std::nullopt;
  const auto hours = parse_number<int>(std::string_view(key).substr(1, key.find('h') - 1));
  return hours > 0 ? std::optional(24.0 / *hours) : std::nullopt;
}

}  // namespace

std::string_view built_in_drug_rules() { return built_in_rules("drug_rules.txt"); }

DrugRules::DrugRules(std::string_view content, std::string_view source) {
  for (const RuleRecord& record : rule_records(content, 6, source)) {
    const auto number = [&](std::size_t field) {
      const auto value = parse_number<double>(record.fields[field]);
      if (!value && !record.fields[field].empty()) {
        throw InputError("{}, line {}: field {} is not a number; write one, or leave it empty",
                         source, record.line, field + 1);
      }
      return value;
    };
    Rule rule{.group = record.fields[0], .least_dose = number(3), .least_doses_a_day = number(5)};
    for (const auto word : record.list(1)) by_word_.emplace(lower_case(word), rules_.size());
    for (const auto unit : record.list(2)) rule.units.push_back(unit_key(unit));
    for (const auto route : record.list(4)) rule.routes.push_back(lower_case(route));
    rules_.push_back(std::move(rule));
  }
}

bool DrugRules::Rule::fits(const DrugOrder& order) const {
  if (least_dose && order.dose < least_dose) return false;
  if (!units.empty() && std::ranges::count(units, unit_key(order.unit)) == 0) return false;
  if (!routes.empty() && std::ranges::count(routes, lower_case(order.route)) == 0) return false;
  return !least_doses_a_day ||
         doses_a_day(order.frequency).value_or(*least_doses_a_day) >= *least_doses_a_day;
}

DrugUse DrugRules::use_of(const DrugOrder& order) const {
  std::string words = lower_case(order.name + ' ' + order.route);
  std::ranges::replace_if(words, [](char c) { return c >= 0 && (c < 'a' || c > 'z'); }, ' ');
  DrugUse use;
  std::size_t first = rules_.size();
  for (const auto word : std::views::split(words, ' ')) {
    const auto [begin, end] = by_word_.equal_range(std::string_view(word.begin(), word.end()));
    for (const auto& [name, index] : std::ranges::subrange(begin, end)) {
      if (!rules_[index].fits(order)) continue;
      if (rules_[index].group == "study") {
        use.in_study = true;
      } else {
        first = std::min(first, index);
      }
    }
  }
  if (first == rules_.size()) return use;
  const std::string& group = rules_[first].group;
  use.treatment = group == "treatment";
  use.unclear = group == "unclear";
  if (!use.treatment && !use.unclear && group != "none") use.group = group;
  return use;
}

}  // namespace clotscan
