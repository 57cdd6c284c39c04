// The seven classes of report, and the ways in which people write them.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace clotscan {

enum class Label : std::uint8_t {
  no_vte,
  pe_only,
  proximal_dvt,
  distal_dvt,
  thrombophlebitis,
  other_dvt,
  pe_and_dvt,
};

inline constexpr std::array all_labels{
    Label::no_vte,           Label::pe_only,   Label::proximal_dvt, Label::distal_dvt,
    Label::thrombophlebitis, Label::other_dvt, Label::pe_and_dvt};

constexpr std::string_view name(Label label) {
  constexpr std::array<std::string_view, all_labels.size()> names{
      "no_vte",           "pe_only",   "proximal_dvt", "distal_dvt",
      "thrombophlebitis", "other_dvt", "pe_and_dvt"};
  return names[static_cast<std::size_t>(label)];
}

// Reads "proximal_dvt", "Proximal DVT", "PE + DVT", "No DVT or PE" and their like.
std::optional<Label> parse_label(std::string_view text);

}  // namespace clotscan
