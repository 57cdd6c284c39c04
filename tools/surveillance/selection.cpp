#include "tools/surveillance/selection.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "corpora/error.h"

namespace clotscan::surveillance {
namespace {

std::vector<std::pair<std::string_view, Origins>> named_origins() {
  std::vector<std::pair<std::string_view, Origins>> all{{"any", Origins::any()},
                                                        {"admitted", Origins::admitted()},
                                                        {"acquired", Origins::acquired()}};
  for (int value = 0; value <= static_cast<int>(last(Origin{})); ++value) {
    all.emplace_back(name(static_cast<Origin>(value)), static_cast<Origin>(value));
  }
  return all;
}

// Unset for empty text.
auto read(std::string_view text, auto parse, std::string_view demand) {
  auto value = parse(text);
  if (!value && !text.empty()) throw UsageError("{}", demand);
  return value;
}

}  // namespace

Month month_of(std::chrono::local_seconds time) {
  const std::chrono::year_month_day day(std::chrono::floor<std::chrono::days>(time));
  return day.year() / day.month();
}

std::string month_text(Month month) {
  return fmt::format("{:04}-{:02}", static_cast<int>(month.year()),
                     static_cast<unsigned>(month.month()));
}

std::optional<Month> parse_month(std::string_view text) {
  if (text.size() != 7 || text[4] != '-') return std::nullopt;
  int digits = 0;
  for (const std::size_t place : {0, 1, 2, 3, 5, 6}) {
    if (text[place] < '0' || text[place] > '9') return std::nullopt;
    digits = digits * 10 + (text[place] - '0');
  }
  const Month month = std::chrono::year(digits / 100) / (digits % 100);
  return month.ok() ? std::optional(month) : std::nullopt;
}

Origins Origins::with(Origin origin) const {
  Origins more = origin;
  more.bits_ |= bits_;
  return more;
}

Origins Origins::acquired() {
  return Origins(Origin::hospital_onset).with(Origin::hospital_associated);
}

Origins Origins::admitted() { return acquired().with(Origin::present_on_admission); }

Origins Origins::any() {
  return admitted().with(Origin::community).with(Origin::chronic).with(Origin::unplaced);
}

std::optional<Origins> Origins::parse(std::string_view text) {
  for (const auto& [word, origins] : named_origins()) {
    if (word == text) return origins;
  }
  return std::nullopt;
}

std::string_view Origins::name() const {
  const auto all = named_origins();
  return std::ranges::find(all, *this, [](const auto& named) { return named.second; })->first;
}

std::string ward_text(std::string_view ward) { return std::string(ward.empty() ? "(none)" : ward); }

Selection parse_selection(const SelectionText& text) {
  Selection selection{
      .from = read(text.from, parse_month, "from must be a month, written as 2025-01"),
      .to = read(text.to, parse_month, "to must be a month, written as 2025-01"),
      .label = read(text.label, parse_label, "class must be one of the seven, such as pe_only"),
      .origins =
          read(text.origins, Origins::parse,
               "origin must be any, admitted, acquired, hospital_onset, hospital_associated, "
               "present_on_admission, community, chronic or unplaced")};
  if (!text.ward.empty()) selection.ward = text.ward == ward_text("") ? "" : text.ward;
  if (selection.from && selection.to && *selection.from > *selection.to) {
    throw UsageError("the first month comes after the last; swap from and to");
  }
  return selection;
}

}  // namespace clotscan::surveillance
