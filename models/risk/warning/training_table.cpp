#include "models/risk/warning/training_table.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <set>
#include <unordered_map>
#include <utility>

#include "corpora/parallel.h"
#include "models/risk/reading/baselines.h"

namespace clotscan::risk::warning {
namespace {

constexpr std::size_t most_signals = 150;
constexpr std::size_t stays_per_sighting = 100;

struct Sighting {
  std::size_t signal = 0;
  std::size_t stays = 0;
  std::size_t last_stay = std::numeric_limits<std::size_t>::max();
  bool abnormal = false;
};

// Most often seen first.
std::vector<Sighting> sightings(const Charts& charts, const Samples& samples, Elapsed reach,
                                std::size_t threads) {
  std::vector<Sighting> seen(charts.signals().size());
  std::vector parts(threads, seen);
  parallel_for(threads, threads, [&](std::size_t part, std::size_t) {
    const std::size_t count = samples.samples.size();
    for (std::size_t index = count * part / threads; index < count * (part + 1) / threads;
         ++index) {
      const Sample& sample = samples.samples[index];
      for_each_known(charts.chart(sample.stay), sample.at, reach, [&](const Reading& reading) {
        Sighting& sighting = parts[part][reading.signal];
        sighting.stays += std::exchange(sighting.last_stay, sample.stay) != sample.stay ? 1 : 0;
        sighting.abnormal |= reading.flag == Flag::abnormal;
      });
    }
  });
  for (std::size_t signal = 0; signal < seen.size(); ++signal) {
    seen[signal].signal = signal;
    for (const std::vector<Sighting>& part : parts) {
      seen[signal].stays += part[signal].stays;
      seen[signal].abnormal |= part[signal].abnormal;
    }
  }
  std::erase_if(seen, [](const Sighting& sighting) { return sighting.stays == 0; });
  std::ranges::sort(seen, [&](const Sighting& a, const Sighting& b) {
    return std::tie(b.stays, charts.signals()[a.signal].name) <
           std::tie(a.stays, charts.signals()[b.signal].name);
  });
  return seen;
}

bool has_recent_measurement(const Charts& charts, const Sample& sample, Elapsed reach) {
  const std::vector<Reading>& passing = charts.chart(sample.stay).passing;
  return std::any_of(std::ranges::upper_bound(passing, sample.at - reach, {}, &Reading::taken),
                     passing.end(), [&](const Reading& reading) {
                       const Role role = charts.signals()[reading.signal].role;
                       return reading.known <= sample.at && role != Role::fixed &&
                              role != Role::drug;
                     });
}

// False if one of the signal's columns would have the name of another's.
bool claim_names(const Signal& signal, std::set<std::string>& names) {
  return std::ranges::all_of(features_of(signal), [&](const FeatureInfo& feature) {
    return names.insert(feature.name).second;
  });
}

Layout choose_layout(const Charts& charts, const Samples& samples, const TableSettings& settings,
                     std::vector<LeftOutColumn>& left_out) {
  Layout layout{.carry_hours = settings.carry_hours};
  std::set<std::string> names;
  std::size_t rare = 0;
  for (const Sighting& seen : sightings(charts, samples, layout.reach(), settings.threads)) {
    Signal signal = charts.signals()[seen.signal];
    if (signal.role == Role::vital && seen.abnormal) signal.role = Role::lab;
    if (seen.stays * stays_per_sighting < samples.samples.size() ||
        layout.signals.size() == most_signals) {
      ++rare;
    } else if (settings.without_study_drugs && charts.tally(seen.signal).has_study_drugs) {
      left_out.push_back({signal.name, "its drugs date the onset"});
    } else if (!claim_names(signal, names)) {
      left_out.push_back({signal.name, "another feature has its name"});
    } else {
      layout.signals.push_back(std::move(signal));
    }
  }
  if (rare > 0) {
    left_out.push_back(
        {fmt::format("{} kind(s) of measurement or drug", rare),
         fmt::format("in under 1% of stays, or not among the {} most common", most_signals)});
  }
  std::ranges::sort(layout.signals, {}, &Signal::name);
  return layout;
}

void add_baselines(const Charts& charts, const Samples& samples, FeatureTable& table) {
  ScoreItems blank;
  for (const Sample& sample : samples.samples) {
    for (const auto& item : charts.stays()[sample.stay].score_items()) blank[item.first] = missing;
  }
  FeatureTable items{.values = Matrix::dense(blank.size())};
  for (const auto& item : blank) items.features.push_back({.name = item.first});
  std::vector<float> row;
  for (const Sample& sample : samples.samples) {
    ScoreItems known = charts.stays()[sample.stay].score_items();
    known.insert(blank.begin(), blank.end());
    row.clear();
    for (const auto& item : known) row.push_back(static_cast<float>(item.second));
    items.values.append({.values = row});
  }
  table.baselines = clinical_baselines(items);
  if (table.baselines.empty() && !table.targets.empty()) {
    table.notes.emplace_back("There is no comparison with IMPROVE, which needs four of its items.");
  }
}

void add_outcomes(const Charts& charts, const Samples& samples, FeatureTable& table) {
  std::unordered_map<std::string_view, std::uint32_t> patients;
  std::uint32_t next = 0;
  for (const Sample& sample : samples.samples) {
    const Stay& stay = charts.stays()[sample.stay];
    if (stay.event) table.targets.push_back(*stay.event ? 1 : 0);
    const std::string_view id = id_key(stay.encounter.patient_id);
    table.patients.push_back(id.empty() ? next : patients.try_emplace(id, next).first->second);
    if (table.patients.back() == next) ++next;
  }
}

}  // namespace

std::size_t TrainingTable::events() const { return std::ranges::count(table.targets, 1.0); }

TrainingTable training_table(const Charts& charts, Samples samples, const TableSettings& settings) {
  FeatureTable table{.source = settings.source, .target = settings.target};
  // Stays with nothing on their charts are not to make a signal look rare.
  std::erase_if(samples.samples, [&](const Sample& sample) {
    if (has_recent_measurement(charts, sample, settings.carry_hours * hour)) return false;
    samples.exclude("no recent measurement at the time of prediction");
    return true;
  });
  Layout layout = choose_layout(charts, samples, settings, table.left_out);

  const HourlyFeatures features(charts, layout);
  const std::size_t width = features.width();
  std::vector<float> values(samples.samples.size() * width);
  const auto row = [&](std::size_t index) {
    return std::span(values).subspan(index * width, width);
  };
  parallel_for(samples.samples.size(), settings.threads, [&](std::size_t index, std::size_t) {
    features.fill(samples.samples[index].stay, samples.samples[index].at, row(index));
  });
  table.features = layout.features();
  table.values = Matrix::dense(width);
  table.values.reserve(values.size());
  for (std::size_t index = 0; index < samples.samples.size(); ++index) {
    table.values.append({.values = row(index)});
  }
  add_outcomes(charts, samples, table);
  table.excluded = samples.excluded;
  table.notes = samples.notes;
  add_baselines(charts, samples, table);
  return {std::move(samples), std::move(layout), std::move(table)};
}

}  // namespace clotscan::risk::warning
