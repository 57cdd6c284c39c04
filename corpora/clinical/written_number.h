// Numbers as people and laboratories write them: "13,2", "1 234.5", "<0.01".
#pragma once

#include <optional>
#include <string_view>

namespace clotscan {

struct WrittenNumber {
  double value = 0;
  char decimal_sign = '\0';  // The one that `value` takes it to have, if it has a point or comma.
  bool ambiguous = false;    // As "1,234" is: with the other sign it is as_thousands().

  // Takes the number off the start of `text`.
  static std::optional<WrittenNumber> take(std::string_view& text);
  [[nodiscard]] double as_thousands() const;
};

// Without the spaces around it, those that do not break included.
std::string_view without_spaces(std::string_view text);

// "<0.01" gives "0.01": a result beyond a limit counts as that limit.
std::string_view without_limit_sign(std::string_view text);

}  // namespace clotscan
