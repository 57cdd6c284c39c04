// Small rules about the text of a cell that several formats share.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace clotscan {

inline std::string_view trim(std::string_view cell) {
  const auto is_space = [](char c) { return c == ' ' || (c >= '\t' && c <= '\r'); };
  while (!cell.empty() && is_space(cell.front())) cell.remove_prefix(1);
  while (!cell.empty() && is_space(cell.back())) cell.remove_suffix(1);
  return cell;
}

inline bool all_blank(std::span<const std::string_view> cells) {
  return std::ranges::all_of(cells, [](std::string_view cell) { return trim(cell).empty(); });
}

// The number that is the whole of `text`.
template <typename Number>
std::optional<Number> parse_number(std::string_view text, auto... base) {
  Number value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, base...);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(value)
                                                                  : std::nullopt;
}

// Whole numbers are written out, because IDs are often stored as reals. NaN is an empty cell.
inline std::string number_text(auto value) {
  if (std::isnan(value)) return {};
  const bool whole = value == std::trunc(value) && std::abs(value) < 1e21;
  return whole ? fmt::format("{:.0f}", value) : fmt::format("{}", value);
}

// Whether a spreadsheet could run the cell. Such a cell is written behind an apostrophe, which is
// taken off again in reading. Apostrophes of its own are looked past, so that they survive the
// trip.
inline bool looks_like_formula(std::string_view cell) {
  const std::size_t start = cell.find_first_not_of("' \t\r\n");
  if (start == cell.npos) return false;
  if (cell[start] == '=' || cell[start] == '@') return true;
  if (cell[start] != '+' && cell[start] != '-') return false;
  return cell.find_first_not_of("0123456789.", start + 1) != cell.npos;
}

}  // namespace clotscan
