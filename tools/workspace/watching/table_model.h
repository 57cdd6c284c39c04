// A blood or improvement model, whose inputs are found among a stay's results by their names.
#pragma once

#include "models/risk/calculator/calculator.h"
#include "tools/workspace/stay_risks.h"
#include "tools/workspace/watching/results.h"

namespace clotscan::workspace {

inline constexpr std::size_t most_reasons = 3;

class TableModel {
 public:
  explicit TableModel(const risk::RiskModel& model);

  // A cell outranks a result of the same name, unless it is empty.
  [[nodiscard]] Forecast forecast(const risk::warning::Stay& stay, const Results& results,
                                  const Cells& cells) const;

 private:
  risk::Calculator calculator_;
  std::vector<std::string> keys_;  // Of its fields.
};

}  // namespace clotscan::workspace
