// Scores for programs.
#pragma once

#include <nlohmann/json.hpp>

#include <string>
#include <vector>

#include "models/metrics/estimate.h"

namespace clotscan::metrics {

// Each score as a plain number, and then all their intervals under one key.
inline nlohmann::ordered_json scores_json(const std::vector<NamedScore>& scores) {
  using Json = nlohmann::ordered_json;
  Json json;
  Json intervals;
  for (const auto& [key, title, score] : scores) {
    json[std::string(key)] = score ? Json(score->value) : Json();
    intervals[std::string(key)] = score ? Json::array({score->low, score->high}) : Json();
  }
  json["intervals"] = std::move(intervals);
  return json;
}

}  // namespace clotscan::metrics
