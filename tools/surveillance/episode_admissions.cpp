#include "tools/surveillance/episode_admissions.h"

#include <algorithm>
#include <tuple>

#include "tools/audit/join.h"
#include "tools/surveillance/episode_windows.h"

namespace clotscan::surveillance {

using std::chrono::hours;

Admissions::Admissions(std::span<const CodedEncounter> encounters, const EpisodeSettings& settings)
    : settings_(settings) {
  auto last_emergency = std::chrono::local_seconds::min();
  for (std::size_t i = 0; i < encounters.size(); ++i) {
    const Encounter& one = encounters[i].encounter;
    if (!one.admitted || one.setting == Setting::outpatient) continue;
    if (one.setting == Setting::emergency) {
      last_emergency = std::max(last_emergency, one.admitted->value);
      continue;
    }
    const bool is_backwards = one.discharged && one.discharged->value < one.admitted->value;
    admissions_.push_back({.encounter = i,
                           .start = *one.admitted,
                           .end = is_backwards ? one.admitted : one.discharged,
                           .arrival = *one.admitted});
  }
  std::ranges::sort(admissions_, {}, [&](const Admission& one) {
    return std::tie(one.start.value, encounters[one.encounter].encounter.id);
  });

  std::optional<std::size_t> last_to_end;
  for (std::size_t i = 0; i < admissions_.size(); ++i) {
    Admission& own = admissions_[i];
    own.previous = last_to_end;
    // A stay that was never closed is over once the patient arrives again.
    own.unclosed = !own.end && (i + 1 < admissions_.size() ||
                                last_emergency > own.start.value + audit::admission_lead);
    if (own.unclosed) own.end = own.start;
    if (last_to_end) {
      const Admission& before = admissions_[*last_to_end];
      const Time ended = before.end.value_or(before.start);
      if (time_between(ended, own.start) <= hours(settings.transfer_hours)) {
        own.arrival = before.arrival;
        own.previous = before.previous;
      }
      if (own.end && audit::latest(*own.end) < audit::latest(ended)) continue;
    }
    last_to_end = i;
  }
}

const Admission* Admissions::under_way(const Time& time,
                                       std::optional<std::size_t> encounter) const {
  const Admission* best = nullptr;
  int best_fit = 0;
  for (const Admission& one : admissions_) {
    const auto early = time_between(time, one.start);
    const auto late = one.end ? time_between(*one.end, time) : hours(0);
    int fit = 0;  // Of two that overlap, the later is the ward that the patient was moved to.
    // A scan in the emergency department comes before the admission that it leads to.
    if (late <= hours(0) && early <= audit::admission_lead) fit = early > hours(0) ? 1 : 2;
    // A report may be signed after the discharge, and its stay may never have been closed.
    if (one.encounter == encounter && early <= audit::admission_lead &&
        (late <= audit::admission_lead || one.unclosed)) {
      fit = 3;
    }
    if (fit > best_fit || (fit == 2 && best_fit == 2))
      std::tie(best, best_fit) = std::tuple(&one, fit);
  }
  return best;
}

bool Admissions::is_recent(const Admission& ended, const Time& time) const {
  return days_between(ended.end.value_or(ended.start), time) <= settings_.discharge_days;
}

bool Admissions::is_readmission(const Admission& admission) const {
  return admission.previous && is_recent(admissions_[*admission.previous], admission.arrival);
}

Placement Admissions::place(const Time& time, std::optional<std::size_t> encounter) const {
  Placement placed;
  const Admission* before = nullptr;
  if (const Admission* own = under_way(time, encounter)) {
    placed = {Origin::hospital_onset, own->encounter, own->encounter};
    if (time_between(own->arrival, time) > hours(settings_.onset_hours)) return placed;
    placed.origin = Origin::present_on_admission;
    if (own->previous) before = &admissions_[*own->previous];
  } else {
    for (const Admission& one : admissions_) {
      if (one.end && one.end->value <= time.value &&
          (before == nullptr || before->end.value_or(time).value <= one.end->value)) {
        before = &one;
      }
    }
  }
  if (before != nullptr && is_recent(*before, time)) {
    placed.origin = Origin::hospital_associated;
    placed.blamed = before->encounter;
  }
  return placed;
}

}  // namespace clotscan::surveillance
