// Applies the newest model of each recipe to a stay's records.
#pragma once

#include "models/risk/warning/warning_model.h"
#include "tools/workspace/patient_risks.h"
#include "tools/workspace/watching/patient_stays.h"
#include "tools/workspace/watching/table_model.h"

namespace clotscan::workspace {

enum class Looking : std::uint8_t {
  now,   // For the watch list: a patient with a clot has no risks.
  back,  // For a patient's page: the whole course, up to the clot.
};

struct ScoredStay {
  StayCourse risks;
  std::optional<LocalTime> measured;  // The latest measurement.
  LocalTime seen;                     // That, a later scan, or else the admission.
};

// Call its members within a transaction.
class Forecaster {
 public:
  explicit Forecaster(Workspace& workspace) : workspace_(workspace) {}

  // For each new transaction. It loads the models that have changed.
  void follow_models();

  ScoredStay score(const PatientStays& patient, std::size_t stay, Looking looking);
  Forecast improvement(const PatientStays& patient, const Dvt& dvt);

 private:
  void warn(const risk::warning::Charts& charts, risk::warning::Sample last, Looking looking,
            StayCourse& risks) const;
  Results results_at(const PatientStays& patient, std::size_t stay, risk::warning::Elapsed at);

  Workspace& workspace_;
  std::map<std::string, RiskModelId> loaded_;  // By recipe.
  std::optional<risk::RiskModel> warning_;
  std::vector<risk::warning::Layout> layouts_;
  DrugRules drug_rules_;
  std::optional<TableModel> blood_;
  std::optional<TableModel> improvement_;
  ResultReader results_;
};

}  // namespace clotscan::workspace
