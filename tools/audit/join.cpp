#include "tools/audit/join.h"

#include <tuple>

namespace clotscan::audit {
namespace {

using std::chrono::local_seconds;

bool is_visit(const Encounter& encounter) {
  return encounter.setting == Setting::outpatient || encounter.setting == Setting::emergency;
}

// Without a discharge, a visit ends with its day or the next, and a stay goes on.
local_seconds end_of(const Encounter& encounter, const Time& admitted) {
  if (encounter.discharged) return std::max(latest(*encounter.discharged), admitted.value);
  if (!is_visit(encounter)) return local_seconds::max();
  const std::chrono::days nights(encounter.setting == Setting::emergency ? 1 : 0);
  return latest({.value = std::chrono::floor<std::chrono::days>(admitted.value) + nights});
}

// Higher is better. A stay that was never closed gives way to any later one.
using Fit = std::tuple<int, bool, local_seconds>;

std::optional<Fit> fit(const Time& time, const Encounter& encounter) {
  if (!encounter.admitted) return std::nullopt;
  const local_seconds start = encounter.admitted->value;
  const local_seconds end = end_of(encounter, *encounter.admitted);
  if (time.value > end) return std::nullopt;
  const bool open = end == local_seconds::max();
  if (latest(time) >= start)
    return Fit(open ? 1 : 2, !is_visit(encounter), open ? start : local_seconds());
  // Only a stay claims a scan of the day before; a visit, one from earlier in its own day.
  const local_seconds lead =
      is_visit(encounter) ? std::chrono::floor<std::chrono::days>(start) : start - admission_lead;
  if (time.value < lead || (!time.has_clock && time.value == lead)) return std::nullopt;
  return Fit(0, !is_visit(encounter), local_seconds());
}

}  // namespace

Join join_by_time(std::optional<Time> time, std::span<const Encounter> patients_encounters) {
  if (patients_encounters.empty()) return {.failure = "The patient has no encounter."};
  if (!time) return {.failure = "The report has neither an encounter nor a time."};
  Join join{.failure = "None of the patient's encounters was under way at the report's time."};
  std::optional<Fit> best;
  for (const Encounter& encounter : patients_encounters) {
    const std::optional<Fit> own = fit(*time, encounter);
    if (!own || own < best) continue;
    join = own == best
               ? Join{.failure = "Several of the patient's encounters fit the report's time."}
               : Join{.encounter = &encounter};
    best = own;
  }
  return join;
}

}  // namespace clotscan::audit
