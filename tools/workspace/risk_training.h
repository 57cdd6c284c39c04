// What risk models learn from in a workspace. The outcome is a clot that imaging confirmed, and its
// onset is the scan. docs/watch-list.md gives the rules.
//
//   const risk::RiskModel model = risk::train(warning_plan(workspace, {}, {}), {}).model;
//   store_risk_model(workspace, {}, RiskModelFile("warning.model", model.save()));
#pragma once

#include "models/risk/reading/training_table.h"
#include "models/risk/warning/training_set.h"
#include "tools/workspace/workspace.h"

namespace clotscan::workspace {

// Raises the thresholds to a specificity of 0.95. The studies' own, on three risks at once, would
// call a third of the inpatients high.
risk::Plan with_few_alarms(risk::Plan plan);

struct BloodOptions {
  std::uint64_t seed = 0;            // Draws the moments at which stays without a clot are seen.
  std::vector<std::string> dropped;  // --drop
  std::vector<std::string> kept;     // --keep
};

struct WarningOptions {
  std::string drug_rules{built_in_drug_rules()};
  std::optional<int> horizon_hours;  // Unset: both 12 and 24.
  int carry_hours = 24;
  learners::Run run;
};

// All three first work off what waits to be derived, and write a line to the log. A workspace
// without stays, reports or measurements is an InputError. The demo's gives tables that are
// `invented`, and so models that are demo_only.

// A row for each stay: age, sex, previous VTE, and the last blood count before the scan.
risk::FeatureTable blood_table(Workspace& workspace, Actor actor, const BloodOptions& options);
risk::warning::TrainingSet warning_set(Workspace& workspace, Actor actor,
                                       const WarningOptions& options);
inline risk::Plan warning_plan(Workspace& workspace, Actor actor, const WarningOptions& options) {
  return with_few_alarms(plan_of(warning_set(workspace, actor, options)));
}

}  // namespace clotscan::workspace
