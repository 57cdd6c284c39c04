#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "corpora/error.h"
#include "models/risk/calculator/form.h"
#include "models/risk/reading/column_values.h"
#include "models/risk/warning/warning_model.h"

namespace clotscan::risk {
namespace {

using warning::Role;

// A signal that the model reads.
struct Group {
  warning::Signal signal;
  std::vector<FeatureInfo> features;               // The hours come first, and now is the first.
  std::vector<std::optional<std::size_t>> inputs;  // For each feature, unless it was dropped.
  float weight = 0;

  [[nodiscard]] std::size_t hours() const {
    return signal.role == Role::fixed ? 1 : warning::hours_seen;
  }
};

// Units and limits are those of measurements. Urine is typed as a rate, which has neither.
Entry read_measured(const TextTable& typed, const TextColumn& column, Role role,
                    const Field& field) {
  const auto quantity = Quantity::parse(column[0]);
  FeatureInfo as_typed = field.feature;
  if (quantity && !quantity->unit.empty()) as_typed.unit = quantity->unit;
  const MeasurementKind kind = measurement_kind(field.group, "", as_typed.unit);
  if (!kind.known || role == Role::output) {
    const Entry entry = read_entry(typed, column, field.feature);
    const ColumnValues alone{field.feature, {entry.value}};
    return role == Role::fixed && !impossible_rows(alone).empty() ? impossible_entry() : entry;
  }
  Entry entry = read_entry(typed, column, as_typed);
  if (std::isnan(entry.value)) return entry;
  if (!kind.convertible) return other_unit_entry(field.feature);
  const double value = kind.in_standard_unit(entry.value);
  return kind.possible.holds(value) ? Entry{.value = static_cast<float>(value)}
                                    : impossible_entry();
}

// As on a chart, a value holds until it is measured again, and a drug starts as not ordered.
void carry_forward(std::span<Entry> hours, Role role) {
  float last = role == Role::drug ? 0 : missing;
  for (std::size_t ago = hours.size(); ago-- > 0;) {
    if (std::isnan(hours[ago].value)) hours[ago].value = last;
    last = hours[ago].value;
  }
}

std::vector<float> features_from(const Group& group, std::span<const Entry> hours) {
  const warning::Signal& signal = group.signal;
  std::vector<float> values(group.features.size(), missing);
  std::ranges::transform(hours, values.begin(), &Entry::value);
  if (signal.role != Role::fixed) warning::fill_changes(values);
  if (signal.role != Role::lab) return values;
  const auto usual = measurement_kind(signal.name, "", signal.unit).usual;
  const float now = hours.front().value;
  // The value is a float, so the limits are rounded as it was.
  const bool is_abnormal =
      usual && (now < static_cast<float>(usual->low) || now > static_cast<float>(usual->high));
  if (usual && !std::isnan(now)) values[warning::flag_column] = static_cast<float>(is_abnormal);
  return values;
}

class ChartForm final : public Form {
 public:
  ChartForm(const Predictor& predictor, const warning::Layout& layout)
      : inputs_(predictor.inputs()) {
    std::map<std::string, std::size_t> unplaced;
    for (std::size_t i = 0; i < inputs_.size(); ++i) unplaced[inputs_[i].feature.name] = i;
    for (const warning::Signal& signal : layout.signals) {
      Group group{signal, features_of(signal)};
      for (const FeatureInfo& feature : group.features) {
        const auto input = unplaced.extract(feature.name);
        group.inputs.push_back(input ? std::optional(input.mapped()) : std::nullopt);
        if (input) group.weight += inputs_[input.mapped()].weight;
      }
      if (std::ranges::any_of(group.inputs, [](auto input) { return input.has_value(); })) {
        groups_.push_back(std::move(group));
      }
    }
    if (!unplaced.empty()) throw InputError("the early-warning model is damaged; train it again");
    std::ranges::stable_sort(groups_, std::greater(), &Group::weight);
    for (const Group& group : groups_) add_fields(group);
  }

  [[nodiscard]] std::vector<Field> fields() const override { return fields_; }

  [[nodiscard]] FilledForm fill(const TextTable& typed) const override {
    FilledForm filled{.inputs = std::vector<float>(inputs_.size())};
    float absent_weight = 0;
    bool is_measured = false;
    for (const Group& group : groups_) {
      const Role role = group.signal.role;
      const std::size_t first = filled.entries.size();
      for (std::size_t i = first; i < first + group.hours(); ++i) {
        filled.entries.push_back(read_measured(typed, typed.columns[i], role, fields_[i]));
      }
      const std::span<Entry> hours = std::span(filled.entries).subspan(first);
      carry_forward(hours, role);
      const std::vector<float> values = features_from(group, hours);
      for (std::size_t i = 0; i < values.size(); ++i) {
        if (const auto input = group.inputs[i]) filled.inputs[*input] = values[i];
      }
      const bool is_absent = std::isnan(values.front());
      if (is_absent) absent_weight += group.weight;
      is_measured = is_measured || (!is_absent && role != Role::fixed && role != Role::drug);
    }
    if (!is_measured) filled.doubt = "there is no measurement";
    if (absent_weight > warning::most_absent_weight) filled.doubt = "too much is missing";
    filled.scored = filled.inputs;
    warning::bound(inputs_, filled.scored);
    return filled;
  }

 private:
  void add_fields(const Group& group) {
    for (std::size_t ago = 0; ago < group.hours(); ++ago) {
      Field field{.feature = group.features[ago], .group = group.signal.name};
      field.weight = group.weight;
      if (const auto input = group.inputs[ago]) {
        field.low = inputs_[*input].low;
        field.high = inputs_[*input].high;
      }
      // The model holds a fact of history as a number.
      const bool is_fact = group.signal.role == Role::fixed && field.feature.unit.empty();
      if (is_fact && field.low == 0 && field.high == 1) field.feature.kind = FeatureKind::flag;
      fields_.push_back(std::move(field));
    }
  }

  std::vector<Input> inputs_;
  std::vector<Group> groups_;
  std::vector<Field> fields_;
};

}  // namespace

std::shared_ptr<const Form> chart_form(const Predictor& predictor, const warning::Layout& layout) {
  return std::make_shared<ChartForm>(predictor, layout);
}

}  // namespace clotscan::risk
