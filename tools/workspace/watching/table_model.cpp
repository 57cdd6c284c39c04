#include "tools/workspace/watching/table_model.h"

#include <algorithm>
#include <cmath>

namespace clotscan::workspace {

TableModel::TableModel(const risk::RiskModel& model)
    : calculator_(risk::Calculator::of(model, "the risk model").front()) {
  for (const risk::Field& field : calculator_.fields()) {
    keys_.push_back(result_key(field.feature.name));
  }
}

Forecast TableModel::forecast(const risk::warning::Stay& stay, const Results& results,
                              const Cells& cells) const {
  const std::vector<risk::Field>& fields = calculator_.fields();
  Forecast forecast;
  std::map<std::string, std::string> typed;
  bool needs_results = false;
  for (std::size_t i = 0; i < fields.size(); ++i) {
    const auto cell = cells.find(keys_[i]);
    needs_results |= cell == cells.end();
    if (cell != cells.end() && !cell->second.empty()) {
      typed[fields[i].feature.name] = cell->second;
    } else if (const auto result = results.find(keys_[i]); result != results.end()) {
      typed[fields[i].feature.name] = result->second.cell;
      if (result->second.lasts) continue;
      forecast.measured =
          std::max(forecast.measured, std::optional(stay.time_at(result->second.taken).value));
    }
  }
  // Age and sex alone may carry a model, which would then seem to have seen the patient's blood.
  if (needs_results && !forecast.measured) {
    for (const risk::Field& field : fields) {
      if (!typed.contains(field.feature.name)) forecast.missing.push_back(field.feature.name);
    }
    forecast.why_not = "none of its tests in 7 days";
    return forecast;
  }

  const risk::Answer answer = calculator_.answer(typed);
  forecast.value = answer.value;
  forecast.why_not = answer.doubt;
  for (std::size_t i = 0; i < fields.size(); ++i) {
    const std::string& name = fields[i].feature.name;
    if (answer.entries[i].blocks) {
      forecast.why_not = name + " is unlike any in training; check its value and unit";
    } else if (std::isnan(answer.entries[i].value)) {
      forecast.missing.push_back(name);
    }
  }
  if (!answer.value) return forecast;
  const std::optional<double> threshold = calculator_.predictor().threshold();
  forecast.high = threshold && *answer.value >= *threshold;
  forecast.until = forecast.measured ? *forecast.measured + std::chrono::seconds(result_holds)
                                     : LocalTime::max();
  for (const auto& [feature, value, push] : answer.pushes) {
    if (forecast.reasons.size() == most_reasons) break;
    forecast.reasons.push_back(reason_of(*feature, value, push));
  }
  return forecast;
}

}  // namespace clotscan::workspace
