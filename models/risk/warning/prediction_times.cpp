#include "models/risk/warning/prediction_times.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <optional>

#include "models/risk/warning/hourly_features.h"

namespace clotscan::risk::warning {
namespace {

// The share of the times that may find no stay long enough. It bounds how far the AUC of time in
// hospital can be from a half, and keeps one very late onset from excluding nearly every stay.
constexpr double most_unfilled = 0.02;

constexpr std::string_view unknown_outcome = "the outcome is not known";
constexpr std::string_view too_short = "no event, and too short a stay to match the times of onset";

// A stay and its onset, or its discharge.
struct End {
  std::size_t stay;
  Elapsed at;
};

std::string_view unfit(const Stay& stay) {
  if (!stay.set_aside.empty()) return stay.set_aside;
  const Setting setting = stay.encounter.setting;
  return setting == Setting::outpatient || setting == Setting::emergency ? "not an inpatient" : "";
}

// Why the stay cannot be looked at `lead` before an onset. Empty if it can.
std::string_view unfit(const Stay& stay, Elapsed lead) {
  if (!unfit(stay).empty()) return unfit(stay);
  if (!stay.event) return unknown_outcome;
  if (!stay.encounter.admitted) return "no time of admission";
  const std::optional<Time>& discharged = stay.encounter.discharged;
  if (!*stay.event) return discharged ? "" : "no event so far, and no time of discharge";
  if (!stay.onset) return "the event has no time of onset";
  if (!stay.onset->has_clock && lead < day) return "the onset is known only to the day";
  if (discharged && stay.onset->value > surely_by(*discharged))
    return "the onset is after discharge";
  return stay.elapsed(stay.onset->value) < lead + (hours_seen * hour)
             ? "the onset is too soon after admission"
             : "";
}

// Spreads `count` times evenly over the onsets, and calls `take(onset, long_enough)` for each that
// a stay is left for. Both lists are longest first. It gives the number of calls.
std::size_t deal(std::span<const End> onsets, std::span<const End> discharges, std::size_t count,
                 auto take) {
  std::size_t taken = 0;
  std::size_t long_enough = 0;
  for (std::size_t slot = 0; slot < count; ++slot) {
    const std::size_t onset = slot * onsets.size() / count;
    while (long_enough < discharges.size() && discharges[long_enough].at >= onsets[onset].at) {
      ++long_enough;
    }
    if (taken == long_enough) continue;
    take(onset, long_enough);
    ++taken;
  }
  return taken;
}

// An onset that is only a day puts the prediction at midnight, which vital signs would betray.
std::optional<Elapsed> nearest_midnight(const Stay& stay, Elapsed at, Elapsed least, Elapsed most) {
  Elapsed midnight = stay.elapsed(std::chrono::round<std::chrono::days>(stay.time_at(at).value));
  if (midnight < least) midnight += day;
  if (midnight > most) midnight -= day;
  return midnight >= least ? std::optional(midnight) : std::nullopt;
}

}  // namespace

void Samples::exclude(std::string_view reason) {
  const auto found = std::ranges::find(excluded, reason, &Exclusion::reason);
  ++(found == excluded.end() ? excluded.emplace_back(std::string(reason), 0) : *found).rows;
}

void date_onsets_by_drugs(Charts& charts, OnsetRule rule) {
  for (std::size_t stay = 0; stay < charts.stays().size(); ++stay) {
    if (charts.stays()[stay].event != true) continue;
    const Chart& chart = charts.chart(stay);
    const auto onset = rule == OnsetRule::study ? chart.first_study_drug : chart.first_treatment;
    charts.set_outcome(stay, onset || rule == OnsetRule::treatment, onset);
  }
}

Samples before_onset(std::span<const Stay> stays, int horizon_hours, Rng rng) {
  Samples result{.name = fmt::format("{}h", horizon_hours), .horizon_hours = horizon_hours};
  const Elapsed lead = horizon_hours * hour;
  std::vector<End> onsets;
  std::vector<End> discharges;
  for (std::size_t index = 0; index < stays.size(); ++index) {
    const Stay& stay = stays[index];
    if (const std::string_view reason = unfit(stay, lead); !reason.empty()) {
      result.exclude(reason);
    } else if (stay.event == true) {
      onsets.push_back({index, stay.elapsed(stay.onset.value().value)});
    } else {
      discharges.push_back({index, stay.elapsed(stay.encounter.discharged.value().value)});
    }
  }
  std::ranges::stable_sort(onsets, std::greater(), &End::at);
  std::ranges::stable_sort(discharges, std::greater(), &End::at);

  // As many times as can nearly all be filled, and at least one for each onset.
  const auto fills = [&](std::size_t count) {
    const std::size_t taken = deal(onsets, discharges, count, [](auto, auto) {});
    return static_cast<double>(count - taken) <= most_unfilled * static_cast<double>(count);
  };
  std::size_t count = onsets.size();
  for (std::size_t step = onsets.empty() ? 0 : discharges.size(); step > 0; step /= 2) {
    while (fills(count + step)) count += step;
  }

  std::vector<bool> matched(onsets.size(), fills(count));
  std::size_t used = 0;
  deal(onsets, discharges, count, [&](std::size_t onset, std::size_t long_enough) {
    std::swap(discharges[used], discharges[used + rng.below(long_enough - used)]);
    const auto [stay, discharge] = discharges[used++];
    matched[onset] = true;
    const auto at = stays[onsets[onset].stay].onset.value().has_clock
                        ? onsets[onset].at
                        : nearest_midnight(stays[stay], onsets[onset].at,
                                           lead + (hours_seen * hour), discharge);
    at ? result.samples.push_back({stay, *at - lead}) : result.exclude(too_short);
  });
  for (std::size_t left = used; left < discharges.size(); ++left) {
    result.exclude(onsets.empty() ? "no event, and no onset to match it with" : too_short);
  }
  for (std::size_t onset = 0; onset < onsets.size(); ++onset) {
    matched[onset] ? result.samples.push_back({onsets[onset].stay, onsets[onset].at - lead})
                   : result.exclude("no stay without the event lasted as long as this onset took");
  }
  std::ranges::sort(result.samples, {}, &Sample::stay);
  if (used < discharges.size() && !onsets.empty()) {
    result.notes.push_back(fmt::format(
        "Short stays were left out of the {}-hour model, so its risks are those of longer ones. "
        "Before that, a share of {:.4f} had the event: see --prevalence.",
        horizon_hours,
        static_cast<double>(onsets.size()) /
            static_cast<double>(onsets.size() + discharges.size())));
  }
  return result;
}

Samples at_fixed_hour(std::span<const Stay> stays, int hours) {
  Samples result{.name = fmt::format("from_{}h", hours)};
  const Elapsed at = hours * hour;
  const bool has_outcomes =
      std::ranges::any_of(stays, [](const Stay& stay) { return stay.event.has_value(); });
  for (std::size_t index = 0; index < stays.size(); ++index) {
    const Stay& stay = stays[index];
    const auto is_over = [&](const std::optional<Time>& end) {
      return end && stay.encounter.admitted && stay.elapsed(end->value) <= at;
    };
    if (!unfit(stay).empty()) {
      result.exclude(unfit(stay));
    } else if (has_outcomes && !stay.event) {
      result.exclude(unknown_outcome);
    } else if (is_over(stay.encounter.discharged)) {
      result.exclude("discharged before the hour of prediction");
    } else if (stay.event == true && is_over(stay.onset)) {
      result.exclude("the onset is before the hour of prediction");
    } else {
      result.samples.push_back({index, at});
    }
  }
  result.notes.push_back(fmt::format(
      "Each stay is looked at {} hours after admission, for the outcome at any time in the stay. "
      "An event with no time of onset may have happened by then. --at sets the hour.",
      hours));
  return result;
}

void keep_for(std::span<const Samples> all, Elapsed reach, Charts& charts) {
  for (std::size_t stay = 0; stay < charts.stays().size(); ++stay) {
    charts.keep_only(stay, longest_stay, -longest_stay);
  }
  for (const Samples& samples : all) {
    for (const auto [stay, at] : samples.samples) {
      const Chart& chart = charts.chart(stay);
      charts.keep_only(stay, std::min(chart.kept_from, at - reach), std::max(chart.kept_until, at));
    }
  }
}

}  // namespace clotscan::risk::warning
