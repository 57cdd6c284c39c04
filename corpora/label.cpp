#include "corpora/label.h"

#include <algorithm>
#include <string>
#include <utility>

#include "corpora/ascii.h"

namespace clotscan {
namespace {

// Lowercase letters and digits only, with "&" and "+" read as "and".
std::string label_key(std::string_view text) {
  std::string key;
  for (const char c : text) {
    if (c == '&' || c == '+') {
      key += "and";
    } else if (is_alphanumeric(c) || !is_ascii(c)) {
      key += to_lower(c);
    }
  }
  return key;
}

constexpr auto spellings = std::to_array<std::pair<std::string_view, Label>>({
    {"novte", Label::no_vte},
    {"nopeordvt", Label::no_vte},
    {"nodvtorpe", Label::no_vte},
    {"nopedvt", Label::no_vte},
    {"nodvtpe", Label::no_vte},
    {"negative", Label::no_vte},
    {"peonly", Label::pe_only},
    {"onlype", Label::pe_only},
    {"pe", Label::pe_only},
    {"pulmonaryembolism", Label::pe_only},
    {"proximaldvt", Label::proximal_dvt},
    {"dvtproximal", Label::proximal_dvt},
    {"distaldvt", Label::distal_dvt},
    {"dvtdistal", Label::distal_dvt},
    {"calfdvt", Label::distal_dvt},
    {"thrombophlebitis", Label::thrombophlebitis},
    {"superficialthrombophlebitis", Label::thrombophlebitis},
    {"otherdvt", Label::other_dvt},
    {"dvtother", Label::other_dvt},
    {"peanddvt", Label::pe_and_dvt},
    {"dvtandpe", Label::pe_and_dvt},
    {"pedvt", Label::pe_and_dvt},
    {"dvtpe", Label::pe_and_dvt},
    {"pewithdvt", Label::pe_and_dvt},
    {"bothpeanddvt", Label::pe_and_dvt},
    {"bothdvtandpe", Label::pe_and_dvt},
});

}  // namespace

std::optional<Label> parse_label(std::string_view text) {
  const std::string key = label_key(text);
  const auto* found = std::ranges::find(spellings, key, &decltype(spellings)::value_type::first);
  return found == spellings.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace clotscan
