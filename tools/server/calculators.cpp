#include "tools/server/calculators.h"

#include <algorithm>

#include "models/risk/calculator/calculator.h"
#include "tools/workspace/risk_models.h"

namespace clotscan::server {

Calculators::Parts Calculators::of(workspace::Workspace& workspace, workspace::RiskModelId id) {
  constexpr std::size_t most_loaded = 8;
  const std::string name = find_risk_model(workspace, id).name;
  const std::scoped_lock lock(mutex_);
  Parts parts;
  const auto found = std::ranges::find(loaded_, id, [](const auto& one) { return one.first; });
  if (found != loaded_.end()) {
    parts = found->second;
    loaded_.erase(found);
  } else {
    parts = std::make_shared<const std::vector<risk::Calculator>>(
        risk::Calculator::of(load_risk_model(workspace, id), name));
  }
  loaded_.emplace_back(id, parts);
  if (loaded_.size() > most_loaded) loaded_.pop_front();
  return parts;
}

}  // namespace clotscan::server
