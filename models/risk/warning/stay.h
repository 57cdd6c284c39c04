// One stay in hospital as the early-warning model sees it: history, and for training the outcome.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <optional>
#include <string_view>

#include "corpora/clinical/encounter.h"
#include "models/risk/scores/clinical_score.h"

namespace clotscan::risk::warning {

// Seconds since a stay's admission.
using Elapsed = std::int32_t;
inline constexpr Elapsed hour = 3600;
inline constexpr Elapsed day = 24 * hour;
// Times further than this from the admission are taken for mistakes.
inline constexpr Elapsed longest_stay = 730 * day;

struct Stay {
  Encounter encounter;
  // What was known on admission, such as "previous_vte". Each entry is a feature, as age and sex
  // are.
  ScoreItems history;
  // Items of the clinical scores that may have arisen later in the stay, and so are no features.
  ScoreItems later_items;

  std::optional<bool> event;  // Unset if it is not known.
  std::optional<Time> onset;
  std::string_view set_aside;  // A literal that says why it is not to be trained on, if it is not.

  // Without a time of admission, times are counted from the epoch, as elapsed measurements are.
  [[nodiscard]] std::chrono::local_seconds start() const {
    return encounter.admitted ? encounter.admitted->value : std::chrono::local_seconds();
  }
  [[nodiscard]] Time time_at(Elapsed elapsed) const {
    return {start() + std::chrono::seconds(elapsed), true};
  }
  // Held within longest_stay on both sides.
  [[nodiscard]] Elapsed elapsed(std::chrono::local_seconds time) const {
    return static_cast<Elapsed>(
        std::clamp<std::int64_t>((time - start()).count(), -longest_stay, longest_stay));
  }

  [[nodiscard]] ScoreItems score_items() const {
    ScoreItems items = history;
    items.insert(later_items.begin(), later_items.end());
    if (encounter.age) items.emplace("age", *encounter.age);
    return items;
  }
};

// The first moment at which what happened at `time` has surely happened.
inline std::chrono::local_seconds surely_by(const Time& time) {
  return time.has_clock ? time.value : time.value + std::chrono::days(1);
}

}  // namespace clotscan::risk::warning
