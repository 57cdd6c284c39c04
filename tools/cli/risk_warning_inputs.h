// The tables that training and scoring an early-warning model both read, and their options.
#pragma once

#include <string>
#include <vector>

#include "corpora/clinical/drug_reader.h"
#include "corpora/clinical/measurement_reader.h"
#include "models/risk/warning/charts.h"
#include "models/risk/warning/stay_reader.h"
#include "tools/cli/command.h"

namespace clotscan::cli {

// Each reading adds to `notes`.
class WarningInputs {
 public:
  std::vector<Option> options();
  // Every file that the options name.
  [[nodiscard]] std::vector<std::string> paths() const;

  // With `codes_give_outcome`, they do so where the table has neither a target nor onsets.
  risk::warning::StayTable read_stays(const std::string& path, bool codes_give_outcome);
  void read_drugs(const DrugRules& rules, risk::warning::Charts& charts);
  // It finishes the charts.
  void read_measurements(risk::warning::Charts& charts, std::size_t threads);

  [[nodiscard]] bool has_measurements() const { return !measurements_.empty(); }
  [[nodiscard]] bool has_drugs() const { return !drugs_.empty(); }

  risk::warning::StayColumns stay_columns;
  std::string encoding;
  std::string sheet;  // Of the table of stays.
  std::vector<std::string> notes;

 private:
  [[nodiscard]] ClinicalOptions reading() const;
  void add_notes(const std::vector<std::string>& more);

  std::vector<std::string> measurements_, drugs_, items_;
  std::string diagnoses_, patients_, edition_, date_order_, time_zone_;
  MeasurementColumns measurement_columns_;
  DrugColumns drug_columns_;
  DiagnosisColumns diagnosis_columns_;
};

}  // namespace clotscan::cli
