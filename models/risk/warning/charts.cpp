#include "models/risk/warning/charts.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "corpora/clinical/measurement_text.h"
#include "corpora/error.h"
#include "models/risk/feature_table.h"

namespace clotscan::risk::warning {
namespace {

constexpr std::size_t most_spellings = 50'000;

// It need only keep a few hundred names apart most of the time.
std::size_t quick_hash(std::string_view text) {
  if (text.empty()) return 0;
  const auto byte = [&](std::size_t at) {
    return std::size_t{static_cast<std::uint8_t>(text[at])};
  };
  return (text.size() * 131) + (byte(0) * 31) + (byte(text.size() / 2) * 7) + byte(text.size() - 1);
}

void keep_earlier(std::optional<Time>& first, const Time& time) {
  if (!first || time.value < first->value) first = time;
}

Flag flag_of(const Measurement& measurement, const MeasurementKind& kind, double value) {
  std::optional<bool> abnormal = measurement.abnormal;
  if (!abnormal && kind.usual && measurement.value) abnormal = !kind.usual->holds(value);
  if (!abnormal) return Flag::none;
  return *abnormal ? Flag::abnormal : Flag::normal;
}

}  // namespace

Charts::Charts(std::vector<Stay> stays)
    : stays_(std::move(stays)), index_(stays_), charts_(stays_.size()) {
  for (std::size_t stay = 0; stay < stays_.size(); ++stay) add_history(stay);
}

void Charts::add_history(std::size_t stay) {
  const auto add_fact = [&](const std::string& name, std::string unit, double value) {
    if (std::isnan(value)) return;
    const std::uint16_t signal = signal_number({name, std::move(unit), Role::fixed});
    ++tallies_[signal].kept;
    charts_[stay].fixed.push_back(
        {-longest_stay, -longest_stay, static_cast<float>(value), signal, Flag::none});
  };
  const Encounter& encounter = stays_[stay].encounter;
  if (encounter.age) add_fact("age", "years", *encounter.age);
  if (encounter.sex != Sex::unknown) add_fact("male", "", encounter.sex == Sex::male ? 1 : 0);
  for (const auto& [name, value] : stays_[stay].history) add_fact(name, "", value);
}

void Charts::keep_only(std::size_t stay, Elapsed from, Elapsed until) {
  charts_[stay].kept_from = from;
  charts_[stay].kept_until = until;
}

void Charts::set_outcome(std::size_t stay, bool event, std::optional<Time> onset) {
  stays_[stay].event = event;
  stays_[stay].onset = onset;
}

void Charts::add(const Measurement& measurement) {
  const std::optional<std::size_t> found = stay_of(measurement);
  if (!found) {
    ++measurements_without_stay_;
    return;
  }
  const Stay& stay = stays_[*found];
  if (!measurement.elapsed && !stay.encounter.admitted) {
    ++measurements_without_start_;
    return;
  }
  const auto [taken, known] = timing_of(measurement, stay);
  Chart& chart = charts_[*found];
  if (known > chart.kept_until) return;
  const Spelling& spelling = spelling_of(measurement);
  const MeasurementKind& kind = spelling.kind;
  const bool fixed = kind.role == MeasurementRole::fixed;
  if (taken < chart.kept_from && !fixed) return;

  Tally& tally = tallies_[spelling.signal];
  const double value = measurement.value ? kind.in_standard_unit(*measurement.value) : missing;
  if (!measurement.value && !measurement.abnormal) {
    ++measurements_in_words_;
  } else if (!kind.convertible) {
    if (tally.in_other_units++ == 0) tally.other_unit = spelling.unit;
  } else if (measurement.value && !kind.possible.holds(value)) {
    ++tally.impossible;
  } else {
    ++tally.kept;
    (fixed ? chart.fixed : chart.passing)
        .push_back({taken, known, static_cast<float>(value), spelling.signal,
                    flag_of(measurement, kind, value)});
  }
}

void Charts::add(const DrugOrder& order, const DrugRules& rules) {
  const auto found = order.encounter_id.empty() ? index_.at(order.patient_id, order.time)
                                                : index_.with_id(order.encounter_id);
  if (!found || !stays_[*found].encounter.admitted) {
    ++orders_without_stay_;
    return;
  }
  Chart& chart = charts_[*found];
  const DrugUse use = rules.use_of(order);
  if (use.treatment) keep_earlier(chart.first_treatment, order.time);
  if (use.in_study) keep_earlier(chart.first_study_drug, order.time);
  if (use.unclear) ++unclear_orders_;
  if (!order.time.has_clock) ++day_only_orders_;
  if (use.group.empty()) return;
  const std::uint16_t signal = signal_number({std::string(use.group) + "_ordered", "", Role::drug});
  ++tallies_[signal].kept;
  if (use.in_study) tallies_[signal].has_study_drugs = true;
  const Elapsed known = stays_[*found].elapsed(surely_by(order.time));
  chart.passing.push_back({known, known, 1, signal, Flag::none});
}

void Charts::finish() {
  for (Chart& chart : charts_) {
    for (std::vector<Reading>* readings : {&chart.passing, &chart.fixed}) {
      if (!std::ranges::is_sorted(*readings, {}, &Reading::taken)) {
        std::ranges::stable_sort(*readings, {}, &Reading::taken);
      }
    }
  }
}

std::optional<std::size_t> Charts::stay_of(const Measurement& measurement) {
  if (measurement.encounter_id.empty()) return index_.by_patient(measurement);
  if (!same_text(measurement.encounter_id, last_id_)) {
    last_id_ = measurement.encounter_id;
    last_stay_ = index_.with_id(last_id_);
  }
  return last_stay_;
}

const Charts::Spelling& Charts::spelling_of(const Measurement& measurement) {
  const std::string_view name = measurement.name;
  const std::string_view code = measurement.code;
  const std::string_view unit = measurement.unit;
  const Spelling*& recent = recent_spellings_[(quick_hash(name) + quick_hash(code) + unit.size()) %
                                              recent_spellings_.size()];
  if (recent != nullptr && same_text(recent->name, name) && same_text(recent->code, code) &&
      same_text(recent->unit, unit)) {
    return *recent;
  }
  if (const auto found = spellings_by_key_.find({name, code, unit});
      found != spellings_by_key_.end()) {
    return *(recent = found->second);
  }
  if (spellings_.size() + signals_.size() >= most_spellings) {
    throw InputError(
        "the measurements have tens of thousands of names and units; check --measurement-column "
        "and --unit-column");
  }
  MeasurementKind kind = measurement_kind(name, code, unit);
  const std::uint16_t signal = signal_number({kind.name, kind.unit, static_cast<Role>(kind.role)});
  if (kind.known && kind.convertible && kind.factor == 1)
    by_own_name_.emplace(own_name(name, code, unit), signal);
  recent = &spellings_.emplace_back(std::string(name), std::string(code), std::string(unit),
                                    std::move(kind), signal);
  spellings_by_key_.emplace(SpellingKey{recent->name, recent->code, recent->unit}, recent);
  return *recent;
}

std::uint16_t Charts::signal_number(Signal signal) {
  const auto [found, is_new] =
      signal_numbers_.try_emplace(signal.name, static_cast<std::uint16_t>(signals_.size()));
  if (is_new) {
    signals_.push_back(std::move(signal));
    tallies_.emplace_back();
  }
  return found->second;
}

std::optional<std::size_t> Charts::find_signal(std::string_view name) const {
  for (const auto* numbers : {&signal_numbers_, &by_own_name_}) {
    if (const auto found = numbers->find(name); found != numbers->end()) return found->second;
  }
  return std::nullopt;
}

std::vector<std::string> Charts::notes() const {
  std::vector<std::string> notes;
  const auto leave_out = [&](std::size_t count, std::string_view what) {
    if (count > 0) notes.push_back(fmt::format("Left out {} {}.", count, what));
  };
  leave_out(measurements_without_stay_, "measurement(s) that belong to none of the stays");
  leave_out(measurements_without_start_, "dated measurement(s) of stays with no time of admission");
  leave_out(measurements_in_words_, "result(s) with neither a number nor a flag");
  for (const auto& [name, signal] : signal_numbers_) {
    const Tally& tally = tallies_[signal];
    const std::string& unit = signals_[signal].unit;
    leave_out(tally.impossible, fmt::format("impossible value(s) of {} (in {})", name, unit));
    leave_out(
        tally.in_other_units,
        fmt::format("value(s) of {} in a unit such as \"{:.20}\", which does not convert to {}",
                    name, tally.other_unit, unit));
  }
  leave_out(orders_without_stay_, "drug order(s) that belong to no stay with a time of admission");
  leave_out(unclear_orders_, "order(s) for an anticoagulant whose dose and unit cannot be judged");
  if (day_only_orders_ > 0) {
    notes.push_back(fmt::format(
        "{} drug order(s) have a day but no time, and count as known at that day's end.",
        day_only_orders_));
  }
  return notes;
}

}  // namespace clotscan::risk::warning
