// Which months, class, ward and origins a figure is about. The list behind it takes the same.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

#include "corpora/label.h"
#include "tools/surveillance/episode.h"

namespace clotscan::surveillance {

using Month = std::chrono::year_month;

Month month_of(std::chrono::local_seconds time);
// "2025-01", and back.
std::string month_text(Month month);
std::optional<Month> parse_month(std::string_view text);

// One origin, or a group of them.
class Origins {
 public:
  constexpr Origins(Origin one) : bits_(1U << static_cast<unsigned>(one)) {}
  // "Ours": hospital-onset or hospital-associated.
  static Origins acquired();
  // Those that are put down to an admission, and so belong in a rate per admission.
  static Origins admitted();
  static Origins any();
  // Reads name().
  static std::optional<Origins> parse(std::string_view text);

  [[nodiscard]] std::string_view name() const;
  [[nodiscard]] bool has(Origin origin) const { return (bits_ & Origins(origin).bits_) != 0; }
  // Their counterpart among admissions with a VTE code. Codes with no present-on-admission flag
  // have no origin, yet they are of an admission.
  [[nodiscard]] Origins by_codes() const { return *this == admitted() ? any() : *this; }

  bool operator==(const Origins&) const = default;

 private:
  [[nodiscard]] Origins with(Origin origin) const;

  unsigned bits_;
};

// The ward as a selection names it: "(none)" where it is empty.
std::string ward_text(std::string_view ward);

// A row must meet every part that is set.
struct Selection {
  std::optional<Month> from;  // Both are included.
  std::optional<Month> to;
  std::optional<Label> label;
  std::optional<std::string> ward;  // As stored, so it may be empty.
  std::optional<Origins> origins;
};

// As a user writes it. An empty part is not set.
struct SelectionText {
  std::string from, to, label, ward, origins;
};

// A UsageError names the part that is wrong.
Selection parse_selection(const SelectionText& text);

}  // namespace clotscan::surveillance
