#include "tools/surveillance/rates.h"

#include <algorithm>

#include "corpora/error.h"
#include "models/metrics/poisson.h"

namespace clotscan::surveillance {
namespace {

using std::chrono::days;
using std::chrono::local_days;

// The chance of lying past three standard deviations on one side of a normal distribution.
constexpr double three_sigma_tail = 0.00135;
// Records that begin or end this near the edge of a month cover it: a weekend may be quiet.
constexpr days slack(3);

std::string_view pick(auto value, std::initializer_list<std::string_view> names) {
  return names.begin()[static_cast<std::size_t>(value)];
}

double per_thousand(double count, std::uint64_t admissions) {
  return 1000 * count / static_cast<double>(admissions);
}

metrics::Score rate_of(std::uint64_t count, std::uint64_t admissions) {
  if (admissions == 0) return std::nullopt;
  const auto [value, low, high] = metrics::poisson_interval(count);
  return metrics::Estimate{per_thousand(value, admissions), per_thousand(low, admissions),
                           per_thousand(high, admissions)};
}

// `look_back` is how long admissions must have been on record for an origin to be told.
Coverage coverage_of(Month month, const Extent& extent, days look_back) {
  if (!extent.reports) return Coverage::no_reports;
  const Span reports = *extent.reports;
  if (month < month_of(reports.first) || month > month_of(reports.last)) {
    return Coverage::no_reports;
  }
  const Span stays = extent.admissions.value_or(reports);
  const local_days start(month / 1);
  const local_days end((month + std::chrono::months(1)) / 1);
  if (month == month_of(extent.now) || std::min(reports.last, stays.last) < end - slack) {
    return Coverage::in_progress;
  }
  const bool is_early = std::max(reports.first, stays.first + look_back) >= start + slack;
  return is_early ? Coverage::early : Coverage::complete;
}

// A u-chart, with the Poisson distribution's own quantiles in place of three standard deviations.
void draw_limits(Rates& rates) {
  const auto is_judged = [](const MonthlyRate& one) {
    return one.coverage == Coverage::complete && one.counts.admissions > 0;
  };
  Counts pooled;
  for (const MonthlyRate& one : rates.months) {
    if (!is_judged(one)) continue;
    pooled.admissions += one.counts.admissions;
    pooled.episodes += one.counts.episodes;
  }
  if (std::ranges::count_if(rates.months, is_judged) < 2) return;
  rates.centre = per_thousand(static_cast<double>(pooled.episodes), pooled.admissions);
  for (MonthlyRate& one : rates.months) {
    if (!is_judged(one)) continue;
    const Counts& counts = one.counts;
    const double expected = *rates.centre / 1000 * static_cast<double>(counts.admissions);
    const std::uint64_t fewest = metrics::poisson_quantile(expected, three_sigma_tail);
    const std::uint64_t most = metrics::poisson_quantile(expected, 1 - three_sigma_tail);
    one.limits = {per_thousand(static_cast<double>(fewest), counts.admissions),
                  per_thousand(static_cast<double>(most), counts.admissions)};
    if (counts.episodes > most) one.signal = Signal::high;
    if (counts.episodes < fewest) one.signal = Signal::low;
  }
}

// Inpatient codes know nothing of the community, and need their flags to tell when a clot began.
bool codes_can_tell(Origins origins, bool have_flags) {
  if (origins.by_codes() == Origins::any() || origins == Origin::unplaced) return true;
  if (origins == Origin::community || origins == Origin::chronic) return false;
  return have_flags;
}

}  // namespace

std::string_view name(CodeCover cover) {
  return pick(cover, {"complete", "partial", "missing", "incomparable"});
}

std::string_view name(Coverage coverage) {
  return pick(coverage, {"complete", "early", "in_progress", "no_reports"});
}

std::string_view name(Signal signal) { return pick(signal, {"none", "high", "low"}); }

CodeCover Counts::code_cover() const {
  if (!comparable) return CodeCover::incomparable;
  if (2 * with_codes < admissions) return CodeCover::missing;
  return 100 * with_codes < 95 * admissions ? CodeCover::partial : CodeCover::complete;
}

metrics::Score Counts::rate() const { return rate_of(episodes, admissions); }

metrics::Score Counts::codes_rate() const {
  return code_cover() <= CodeCover::partial ? rate_of(by_codes, with_codes) : std::nullopt;
}

RateCounter::RateCounter(Selection selection, const Extent& extent,
                         const EpisodeSettings& settings) {
  const Month from = selection.from.value();
  const Month to = selection.to.value();
  if ((to - from).count() >= most_months) {
    throw UsageError("{} to {} is more than {} months; choose fewer with from and to",
                     month_text(from), month_text(to), most_months);
  }
  const Origins origins =
      selection.origins.value_or(extent.admissions ? Origins::admitted() : Origins::any());
  // Without the earlier discharge, a hospital-associated clot passes for one of these two.
  const bool is_associated = origins.has(Origin::hospital_associated);
  const bool looks_back =
      is_associated != origins.has(Origin::present_on_admission) || origins == Origin::community;
  const days look_back(looks_back ? settings.discharge_days : 0);
  for (Month month = from; month <= to; month += std::chrono::months(1)) {
    rates_.months.push_back({.month = month, .coverage = coverage_of(month, extent, look_back)});
  }
  rates_.selection = std::move(selection);
  rates_.selection.origins = origins;
  for (const Origin origin :
       {Origin::hospital_onset, Origin::hospital_associated, Origin::present_on_admission}) {
    rates_.origins[origin] = {};
  }
}

MonthlyRate* RateCounter::place(Month month, std::string_view ward) {
  const Selection& selection = rates_.selection;
  if (month < selection.from || month > selection.to) return nullptr;
  if (selection.ward && ward != *selection.ward) return nullptr;
  return &rates_.months[static_cast<std::size_t>((month - rates_.months[0].month).count())];
}

void RateCounter::for_figures(MonthlyRate& month, std::string_view ward, Label label, Origin origin,
                              bool is_selected, const auto& change) {
  change(rates_.origins[origin]);
  if (Origins::acquired().has(origin)) change(rates_.acquired);
  if (!is_selected) return;
  for (Counts* counts :
       {&rates_.total, &month.counts, &rates_.classes[label], &rates_.wards[std::string(ward)]}) {
    change(*counts);
  }
}

void RateCounter::add(const StayGroup& stays) {
  MonthlyRate* const month = place(stays.month, stays.ward);
  if (month == nullptr) return;
  for (Counts* counts : {&rates_.total, &month->counts, &rates_.wards[std::string(stays.ward)]}) {
    counts->admissions += stays.count;
    counts->with_codes += stays.has_codes ? stays.count : 0;
  }
  if (!stays.label) return;
  const Origin origin = stays.origin.value_or(Origin::unplaced);
  // Dates alone can make a code hospital-associated, so that origin says nothing about flags.
  if (origin != Origin::hospital_associated) {
    (origin == Origin::unplaced ? unflagged_ : flagged_) += stays.count;
  }
  const Selection& selection = rates_.selection;
  if (selection.label && stays.label != selection.label) return;
  for_figures(*month, stays.ward, *stays.label, origin,
              selection.origins.value().by_codes().has(origin),
              [&](Counts& counts) { counts.by_codes += stays.count; });
}

void RateCounter::add(const EpisodeFacts& episode) {
  MonthlyRate* const month = place(episode.month, episode.ward);
  const Selection& selection = rates_.selection;
  if (month == nullptr || (selection.label && episode.label != selection.label)) return;
  if (!episode.counts) {
    ++rates_.left_out;
    return;
  }
  ++month->by_origin.at(static_cast<std::size_t>(episode.origin));
  const bool is_selected = selection.origins.value().has(episode.origin);
  if (is_selected) ++rates_.codings[episode.coding];
  for_figures(*month, episode.ward, episode.label, episode.origin, is_selected,
              [&](Counts& counts) {
                ++counts.episodes;
                if (episode.coding != Coding::no_code_data)
                  counts.capture.add(episode.coding != Coding::missed);
              });
}

Rates RateCounter::finish() && {
  const bool have_flags = flagged_ >= unflagged_;
  const auto complete = [&](Counts& counts, Origins origins) {
    counts.admissions = rates_.total.admissions;
    counts.with_codes = rates_.total.with_codes;
    counts.comparable = codes_can_tell(origins, have_flags);
  };
  const Origins selected = rates_.selection.origins.value();
  complete(rates_.total, selected);
  complete(rates_.acquired, Origins::acquired());
  for (auto& [label, counts] : rates_.classes) complete(counts, selected);
  for (auto& [origin, counts] : rates_.origins) complete(counts, origin);
  for (auto& [ward, counts] : rates_.wards) counts.comparable = rates_.total.comparable;
  for (MonthlyRate& one : rates_.months) one.counts.comparable = rates_.total.comparable;
  draw_limits(rates_);
  return std::move(rates_);
}

}  // namespace clotscan::surveillance
