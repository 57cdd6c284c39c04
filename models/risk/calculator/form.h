// The way from what is typed to a predictor's inputs, which depends on the recipe.
#pragma once

#include "models/risk/calculator/calculator.h"
#include "models/risk/reading/text_table.h"

namespace clotscan::risk {

namespace warning {
struct Layout;
}

struct FilledForm {
  std::vector<Entry> entries;  // One for each field.
  std::vector<float> inputs;   // One for each of the predictor's.
  std::vector<float> scored;   // The same, as the predictor is to see them.
  std::string doubt;           // If the recipe has one of its own.
};

class Form {
 public:
  virtual ~Form() = default;

  [[nodiscard]] virtual std::vector<Field> fields() const = 0;  // The weightiest first.
  // `typed` has one row, and a column for each field, in their order.
  [[nodiscard]] virtual FilledForm fill(const TextTable& typed) const = 0;
};

// A field for each input.
std::shared_ptr<const Form> table_form(const Predictor& predictor);
// A field for each hour of each signal. Changes and flags follow from those.
std::shared_ptr<const Form> chart_form(const Predictor& predictor, const warning::Layout& layout);

// The cell in the feature's unit, with no check of its size.
Entry read_entry(const TextTable& typed, const TextColumn& column, const FeatureInfo& feature);
Entry impossible_entry();
Entry other_unit_entry(const FeatureInfo& feature);

}  // namespace clotscan::risk
