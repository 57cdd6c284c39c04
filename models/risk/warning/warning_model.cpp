#include "models/risk/warning/warning_model.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <set>
#include <utility>

#include "corpora/archive.h"

namespace clotscan::risk::warning {
namespace {

constexpr std::string_view file_name = "the early-warning model";

// A few wild values are slips, but most of them are another unit.
void check_scale(const Signal& signal, const Charts::Tally& tally) {
  constexpr std::size_t fewest_to_judge = 5;
  const std::size_t unread = tally.impossible + tally.in_other_units;
  if (unread < fewest_to_judge || unread <= tally.kept) return;
  throw InputError(
      "most values of {} are not on the scale of the model, which takes {}; convert them, or "
      "state their unit in a column called unit",
      signal.name, signal.unit);
}

// A reading is carried forward, so a signal's features would often give the same reason thrice.
Prediction with_one_push_each(std::span<const std::string> signals, Prediction prediction) {
  std::map<std::string_view, std::size_t> strongest;
  for (std::size_t input = 0; input < signals.size(); ++input) {
    if (signals[input].empty()) continue;
    const auto [found, is_first] = strongest.emplace(signals[input], input);
    if (is_first) continue;
    std::size_t weaker = input;
    if (std::abs(prediction.pushes[input]) > std::abs(prediction.pushes[found->second])) {
      std::swap(weaker, found->second);
    }
    prediction.pushes[weaker] = 0;
  }
  return prediction;
}

}  // namespace

void bound(std::span<const Input> inputs, std::span<float> values) {
  for (std::size_t index = 0; index < inputs.size(); ++index) {
    const Input& input = inputs[index];
    if (input.feature.unit.empty()) continue;
    if (values[index] < input.lowest) values[index] = input.lowest;
    if (values[index] > input.highest) values[index] = input.highest;
  }
}

std::string ModelSettings::save() const {
  ArchiveWriter out;
  out.string(drug_rules);
  for (const Layout& layout : layouts) {
    out.number<std::uint8_t>(layout.carry_hours);
    out.number<std::uint64_t>(layout.signals.size());
    for (const Signal& signal : layout.signals) {
      out.string(signal.name);
      out.string(signal.unit);
      out.choice(signal.role);
    }
  }
  return out.bytes();
}

ModelSettings ModelSettings::of(const RiskModel& model) {
  if (model.recipe != "warning") {
    throw InputError("this is a {} model; give one from `risk train warning`", model.recipe);
  }
  ArchiveReader in(model.settings, std::string(file_name));
  ModelSettings settings{std::string(in.string()), std::vector<Layout>(model.parts.size())};
  for (Layout& layout : settings.layouts) {
    layout.carry_hours = in.number<std::uint8_t>();
    layout.signals.resize(in.count(2 * sizeof(std::uint64_t)));
    for (Signal& signal : layout.signals) {
      signal = {std::string(in.string()), std::string(in.string()), in.choice(Role::drug)};
    }
  }
  in.require_end();
  return settings;
}

bool ModelSettings::uses(Role role) const {
  return std::ranges::any_of(layouts, [&](const Layout& layout) {
    return std::ranges::count(layout.signals, role, &Signal::role) > 0;
  });
}

Scorer::Scorer(const RiskModel& model, const Charts& charts) : charts_(charts) {
  const ModelSettings settings = ModelSettings::of(model);
  for (std::size_t index = 0; index < model.parts.size(); ++index) {
    const Layout& layout = settings.layouts[index];
    Part part{&model.parts[index].predictor, HourlyFeatures(charts, layout)};
    const std::vector<FeatureInfo> features = layout.features();
    std::vector<std::string> signals;
    for (const Signal& signal : layout.signals) {
      if (signal.role != Role::fixed && signal.role != Role::drug) {
        part.measured.push_back({signal.name, signals.size(), 0});
      }
      signals.insert(signals.end(), features_of(signal).size(),
                     signal.role == Role::drug ? "" : signal.name);
    }
    for (const Input& input : part.predictor->inputs()) {
      const auto found = std::ranges::find(features, input.feature.name, &FeatureInfo::name);
      if (found == features.end()) {
        throw InputError("{} is damaged; copy it again, or train again", file_name);
      }
      part.columns.push_back(found - features.begin());
      part.signals.push_back(signals[part.columns.back()]);
      const auto measured = std::ranges::find(part.measured, part.signals.back(), &Measured::name);
      if (measured != part.measured.end()) measured->weight += input.weight;
    }
    std::erase_if(part.measured, [](const Measured& one) { return one.weight == 0; });
    std::ranges::stable_sort(part.measured, std::greater(), &Measured::weight);
    parts_.push_back(std::move(part));
  }
}

std::vector<Warning> Scorer::score(std::size_t part, std::span<const Sample> samples,
                                   std::size_t reasons) const {
  const auto& [predictor, features, columns, signals, measured] = parts_.at(part);
  std::vector<Warning> warnings(samples.size());
  std::vector<float> all(features.width());
  std::vector<float> inputs(columns.size());
  Matrix rows = Matrix::dense(columns.size());
  Matrix bounded = rows;
  for (std::size_t index = 0; index < samples.size(); ++index) {
    warnings[index].data_age = features.fill(samples[index].stay, samples[index].at, all);
    if (!warnings[index].data_age) continue;
    for (const auto& [name, column, weight] : measured) {
      if (!std::isnan(all[column])) continue;
      warnings[index].absent_weight += weight;
      if (reasons > 0) warnings[index].absent.push_back(name);
    }
    std::ranges::transform(columns, inputs.begin(),
                           [&](std::size_t column) { return all[column]; });
    rows.append({.values = inputs});
    bound(predictor->inputs(), inputs);
    bounded.append({.values = inputs});
  }

  const std::vector<Prediction> predictions = predictor->predict(bounded, {.explain = reasons > 0});
  std::size_t row = 0;
  for (Warning& warning : warnings) {
    if (!warning.data_age) {
      warning.reasons = "no recent measurement";
      continue;
    }
    const Prediction& prediction = predictions[row];
    if (std::isnan(prediction.value)) {
      warning.reasons = predictor->doubt(prediction);
    } else if (warning.absent_weight > most_absent_weight) {
      warning.reasons = "too much is missing";
    } else {
      warning.risk = prediction.value;
      warning.high = prediction.value >= predictor->threshold();
      if (reasons > 0) {
        warning.pushes = predictor->largest_pushes(
            rows.row(row), with_one_push_each(signals, prediction), reasons);
        warning.reasons = to_text(warning.pushes);
      }
    }
    ++row;
  }
  return warnings;
}

std::vector<std::string> Scorer::check_charts() const {
  std::set<std::string> absent;
  float worst_weight = 0;
  for (const Part& part : parts_) {
    float absent_weight = 0;
    for (std::size_t input = 0; input < part.signals.size(); ++input) {
      const float weight = part.predictor->inputs()[input].weight;
      if (part.signals[input].empty() || weight == 0) continue;
      const auto signal = charts_.find_signal(part.signals[input]);
      if (signal) check_scale(charts_.signals()[*signal], charts_.tally(*signal));
      if (signal && charts_.tally(*signal).kept > 0) continue;
      absent.insert(part.signals[input]);
      absent_weight += weight;
    }
    worst_weight = std::max(worst_weight, absent_weight);
  }
  if (absent.empty()) return {};
  std::string list;
  for (const std::string& name : absent) list.append(list.empty() ? "" : ", ") += name;
  const std::string lack = fmt::format("stay has {}, which carry {:.0f}% of the model's weight",
                                       list, 100 * worst_weight);
  if (worst_weight > most_absent_weight) {
    throw InputError("no {}; give the tables, --items and --history that it was trained with",
                     lack);
  }
  return {fmt::format("No {}. They are taken as missing.", lack)};
}

}  // namespace clotscan::risk::warning
