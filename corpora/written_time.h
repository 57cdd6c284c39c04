// The numbers in a written date and time, before it is known which is the day and which the month.
#pragma once

#include <chrono>
#include <optional>
#include <string_view>

#include "corpora/times.h"

namespace clotscan {

class WrittenTime {
 public:
  // Unset unless `cell` has the form of a date, with or without a clock.
  static std::optional<WrittenTime> parse(std::string_view cell);

  // Unset if there is no such day. `order` counts only where the form leaves it open.
  [[nodiscard]] std::optional<Time> in_order(DateOrder order) const;

  struct Number {
    int value = 0;
    std::size_t digits = 0;
  };

 private:
  Number first_;
  Number second_;
  Number third_;
  DateOrder own_order_ = DateOrder::unknown;
  std::optional<std::chrono::seconds> clock_;
};

}  // namespace clotscan
