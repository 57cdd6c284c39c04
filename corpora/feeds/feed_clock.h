// Puts the times of a feed on the hospital's clock, which is the one that its other tables use.
#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "corpora/times.h"

namespace clotscan {

struct FeedTime {
  Time written;
  std::string_view fraction;  // Of a second: its digits.
  std::optional<std::chrono::minutes> offset;

  // HL7's 20250106084210.5-0500 and FHIR's 2025-01-06T08:42:10.5Z, down to any part. Unset if it is
  // empty or has no day. If it is no time, an InputError without a place names `field`.
  static std::optional<FeedTime> parse(std::string_view text, std::string_view field);
};

// For Sending: in UTC where its own offset, or else `assumed`, allows.
std::string sortable(const std::optional<FeedTime>& time,
                     std::optional<std::chrono::minutes> assumed = {});

class FeedClock {
 public:
  // With a zone, every time that has an offset is converted to it. Without one, an offset is taken
  // to be the hospital's own, and only times in UTC are converted, to the computer's zone.
  explicit FeedClock(const std::string& zone);

  // As to_string() writes it. Empty if unset.
  std::string local(const std::optional<FeedTime>& time);
  // The computer's zone, if a time has been converted to it. Otherwise empty.
  [[nodiscard]] const std::string& assumed_zone() const { return assumed_zone_; }
  // Whether the offsets that were left as written differ by more than summer time does.
  [[nodiscard]] bool has_mixed_zones() const { return has_mixed_zones_; }

 private:
  std::shared_ptr<void*> calendar_;  // ICU's UCalendar.
  bool is_named_;
  std::string assumed_zone_;
  std::optional<std::chrono::minutes> first_offset_;
  bool has_mixed_zones_ = false;
};

}  // namespace clotscan
