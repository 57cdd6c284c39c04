#include "tools/surveillance/episode_settings.h"

#include "corpora/error.h"

namespace clotscan::surveillance {

void check(const EpisodeSettings& settings) {
  for (const int days : {settings.episode_days, settings.together_days, settings.discharge_days}) {
    if (days < 0 || days > longest_window_days)
      throw UsageError("a window in days must be from 0 to {}", longest_window_days);
  }
  for (const int hours : {settings.onset_hours, settings.transfer_hours}) {
    if (hours < 0 || hours > longest_window_hours)
      throw UsageError("a window in hours must be from 0 to {}", longest_window_hours);
  }
  if (settings.together_days > settings.episode_days)
    throw UsageError("the days that join a PE and a DVT cannot be more than those of an episode");
}

}  // namespace clotscan::surveillance
