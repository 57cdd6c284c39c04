// Turns a workbook's stored number into the ID or date that its cell shows.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace clotscan::xlsx {

class NumberStyle {
 public:
  // `code` is the format as typed in Excel, and empty for the formats that are known by `id`.
  NumberStyle(std::size_t id, std::string_view code);

  // Dates are ISO 8601 whatever their order on screen. Other numbers keep all their decimals.
  [[nodiscard]] std::string text(double value, bool counts_from_1904) const;

 private:
  bool shows_date_ = false;
  bool shows_clock_ = false;
  std::string digit_mask_;  // Such as "000-00-0000".
};

}  // namespace clotscan::xlsx
