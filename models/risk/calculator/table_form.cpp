#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include "corpora/error.h"
#include "models/risk/calculator/form.h"
#include "models/risk/reading/column_values.h"
#include "models/risk/reading/scoring_table.h"

namespace clotscan::risk {
namespace {

Entry left_out(Fault fault) {
  return {.problem = fmt::format("This is {}, and is left out.", describe(fault))};
}

// Each field is scored as a table of its own, so that a refusal is known to be about that field.
Entry read_input(const TextTable& typed, const TextColumn& column, const Input& input) {
  Entry entry = read_entry(typed, column, input.feature);
  if (std::isnan(entry.value)) return entry;
  const TextTable alone{
      .columns = {column}, .places = typed.places, .decimal_mark = typed.decimal_mark};
  try {
    entry.value = make_scoring_table(alone, {&input, 1}).rows.row(0).values[0];
  } catch (const InputError&) {
    const std::string_view likely = read_values(typed, column, input.feature).likely_unit;
    return {.problem = fmt::format("Not on the scale of training. If it is in {}, type that after "
                                   "the number.",
                                   likely.empty() ? "another unit" : likely),
            .blocks = true};
  }
  return std::isnan(entry.value) ? impossible_entry() : entry;
}

class TableForm final : public Form {
 public:
  explicit TableForm(const Predictor& predictor)
      : inputs_(predictor.inputs()), order_(inputs_.size()) {
    std::iota(order_.begin(), order_.end(), 0);
    std::ranges::stable_sort(order_, std::greater(), [&](auto i) { return inputs_[i].weight; });
  }

  [[nodiscard]] std::vector<Field> fields() const override {
    std::vector<Field> all;
    for (const std::size_t i : order_) {
      const Input& input = inputs_[i];
      all.push_back({input.feature, input.feature.name, input.low, input.high, input.weight});
    }
    return all;
  }

  [[nodiscard]] FilledForm fill(const TextTable& typed) const override {
    FilledForm filled{.inputs = std::vector<float>(inputs_.size())};
    for (std::size_t field = 0; field < order_.size(); ++field) {
      filled.entries.push_back(read_input(typed, typed.columns[field], inputs_[order_[field]]));
      filled.inputs[order_[field]] = filled.entries.back().value;
    }
    filled.scored = filled.inputs;
    return filled;
  }

 private:
  std::vector<Input> inputs_;
  std::vector<std::size_t> order_;  // Each field's input.
};

}  // namespace

std::shared_ptr<const Form> table_form(const Predictor& predictor) {
  return std::make_shared<TableForm>(predictor);
}

Entry read_entry(const TextTable& typed, const TextColumn& column, const FeatureInfo& feature) {
  if (column[0].empty()) return {};
  try {
    const ColumnValues read = read_values(typed, column, feature);
    if (read.faults.empty()) {
      const bool is_unsure = feature.unit.empty() && !read.feature.unit.empty();
      return {read.values.front(),
              is_unsure ? "Training stated no unit, so this is not converted." : ""};
    }
    const Fault fault = read.faults.front().fault;
    return fault == Fault::other_unit ? other_unit_entry(feature) : left_out(fault);
  } catch (const InputError&) {
    return {.problem = "The comma could mark decimals or thousands. Use a point, or no mark.",
            .blocks = true};
  }
}

Entry impossible_entry() { return left_out(Fault::impossible); }

Entry other_unit_entry(const FeatureInfo& feature) {
  return {.problem = feature.unit.empty()
                         ? "The model takes a number with no unit."
                         : fmt::format("This unit does not convert to {}.", feature.unit),
          .blocks = true};
}

}  // namespace clotscan::risk
