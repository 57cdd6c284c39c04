// What the workspace's risk models say of one stay, for the watch list and a patient's page.
#pragma once

#include "corpora/clinical/encounter.h"
#include "corpora/label.h"
#include "models/risk/predictor.h"
#include "models/risk/scores/clinical_score.h"
#include "tools/workspace/risk_models.h"

namespace clotscan::workspace {

// On the hospital's clock, as imported times are.
using LocalTime = std::chrono::local_seconds;

struct Forecast {
  std::optional<double> value;  // Unset never means a low risk:
  std::string why_not;          // this says why there is none.
  bool high = false;
  std::vector<risk::Reason> reasons;
  std::vector<std::string> missing;   // Of the model's inputs, the weightiest first.
  std::optional<LocalTime> measured;  // The latest measurement among them,
  std::optional<LocalTime> until;     // and when it no longer holds. Unset without a value.
};

struct StayClot {
  Label label = Label::no_vte;
  std::optional<Time> onset;
};

struct StayRisks {
  Encounter encounter;
  std::optional<StayClot> clot;  // The first that was found in the stay, or that it began with.
  bool unread = false;           // A report of the stay waits for review.
  LocalTime scored_at;
  Forecast risk_12h;
  Forecast risk_24h;
  Forecast blood;
  ScoreItems improve;  // Those of its items that are known.
};

// The newest of each recipe.
std::vector<StoredRiskModel> models_in_use(Workspace& workspace);

}  // namespace clotscan::workspace
