// The windows that define an episode, and which episodes count (see docs/episodes.md).
#pragma once

namespace clotscan::surveillance {

inline constexpr int longest_window_days = 3650;
inline constexpr int longest_window_hours = 720;

// Days are calendar days, and each window includes its last.
struct EpisodeSettings {
  int episode_days = 90;    // After a clot was last seen, one in its place is still that clot.
  int together_days = 7;    // After an onset, a PE and a DVT are one event.
  int onset_hours = 48;     // After an admission, a clot is still present on admission.
  int discharge_days = 90;  // After a discharge, a clot is hospital-associated.
  int transfer_hours = 6;   // After a discharge, an admission continues the stay.
  bool count_chronic = false;
  bool count_superficial = false;

  bool operator==(const EpisodeSettings&) const = default;
};

// UsageError for a window that is negative or past the limits above.
void check(const EpisodeSettings& settings);

}  // namespace clotscan::surveillance
