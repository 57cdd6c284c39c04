// Finds the encounter of a report that names none, among those of its patient.
//
// A report's own encounter ID wins if the encounters or the diagnoses have it (compare IDs by
// id_key() of corpora/clinical/identifier.h). Otherwise join_by_time() decides. If that finds
// nothing, the report keeps its own ID; without one it is unjoined.
#pragma once

#include <chrono>
#include <optional>
#include <span>
#include <string_view>

#include "corpora/clinical/encounter.h"

namespace clotscan::audit {

// A scan in the emergency department comes before the admission that it leads to.
inline constexpr std::chrono::hours admission_lead{24};

struct Join {
  const Encounter* encounter = nullptr;
  std::string_view failure;  // Why there is none, for Audit::reasons. A literal.
};

// The one encounter that was under way at `time`, or else that began within `admission_lead` of
// it. A stay wins over a visit.
Join join_by_time(std::optional<Time> time, std::span<const Encounter> patients_encounters);

// The last moment that a time may mean: the end of the day, if it has no clock.
constexpr std::chrono::local_seconds latest(const Time& time) {
  return time.has_clock ? time.value : time.value + std::chrono::days(1) - std::chrono::seconds(1);
}

}  // namespace clotscan::audit
