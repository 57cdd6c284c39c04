#include "models/risk/warning/hourly_features.h"

#include <cmath>

namespace clotscan::risk::warning {
namespace {

constexpr int output_hours = 8;

}  // namespace

Elapsed holds_for(Role role, int carry_hours) {
  if (role == Role::drug) return day;
  return (role == Role::output ? output_hours : carry_hours) * hour;
}

Elapsed Layout::reach() const {
  return std::max(day, carry_hours * hour) + ((hours_seen - 1) * hour);
}

std::vector<FeatureInfo> features_of(const Signal& signal) {
  const std::string& name = signal.name;
  if (signal.role == Role::fixed) return {{.name = name, .unit = signal.unit}};
  const std::string unit = signal.role == Role::output ? signal.unit + "/h" : signal.unit;
  const FeatureKind kind = signal.role == Role::drug ? FeatureKind::flag : FeatureKind::number;
  std::vector<FeatureInfo> features{{name, kind, unit},
                                    {name + "_1h_ago", kind, unit},
                                    {name + "_2h_ago", kind, unit},
                                    {name + "_change", FeatureKind::number, unit},
                                    {name + "_change_1h_ago", FeatureKind::number, unit}};
  if (signal.role == Role::lab) features.push_back({name + "_abnormal", FeatureKind::flag});
  return features;
}

std::vector<FeatureInfo> Layout::features() const {
  std::vector<FeatureInfo> all;
  for (const Signal& signal : signals) {
    for (FeatureInfo& feature : features_of(signal)) all.push_back(std::move(feature));
  }
  return all;
}

HourlyFeatures::HourlyFeatures(const Charts& charts, const Layout& layout)
    : charts_(charts), reach_(layout.reach()), slots_(charts.signals().size()) {
  for (const Signal& signal : layout.signals) {
    if (const auto found = charts.find_signal(signal.name)) {
      slots_[*found] = {blank_.size(), signal.role, holds_for(signal.role, layout.carry_hours)};
    }
    if (signal.role != Role::fixed) changing_.push_back(blank_.size());
    // A drug that was not ordered is known not to have been.
    blank_.insert(blank_.end(), features_of(signal).size(),
                  signal.role == Role::drug ? 0 : missing);
  }
}

std::optional<Elapsed> HourlyFeatures::fill(std::size_t stay, Elapsed at,
                                            std::span<float> row) const {
  std::ranges::copy(blank_, row.begin());
  std::optional<Elapsed> freshest;
  for_each_known(charts_.chart(stay), at, reach_, [&](const Reading& reading) {
    const std::optional<Slot>& slot = slots_[reading.signal];
    if (!slot) return;
    const std::span<float> values = row.subspan(slot->column);
    const bool has_value = !std::isnan(reading.value);
    if (slot->role == Role::fixed) {
      if (has_value) values[0] = reading.value;
      return;
    }
    const Elapsed age = at - reading.taken;
    if (age < slot->holds && slot->role != Role::drug) freshest = age;
    if (age < slot->holds && slot->role == Role::lab) {
      values[flag_column] =
          reading.flag == Flag::none ? missing : static_cast<float>(reading.flag == Flag::abnormal);
    }
    for (int ago = 0; has_value && ago < hours_seen && age >= ago * hour; ++ago) {
      if (age - (ago * hour) >= slot->holds) continue;
      float& value = values[ago];
      value = slot->role == Role::output
                  ? (std::isnan(value) ? 0 : value) + (reading.value / output_hours)
                  : reading.value;
    }
  });
  for (const std::size_t column : changing_) fill_changes(row.subspan(column));
  return freshest;
}

}  // namespace clotscan::risk::warning
