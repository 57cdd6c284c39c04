// The options that name the columns of measurements and drug orders.
#pragma once

#include "corpora/clinical/drug_reader.h"
#include "corpora/clinical/measurement_reader.h"
#include "tools/cli/command.h"

namespace clotscan::cli {

inline std::vector<Option> measurement_options(MeasurementColumns& columns) {
  std::vector<Option> all{
      {"--measurement-encounter-column", "NAME", "The stay's ID", Text{&columns.encounter_id}},
      {"--measurement-patient-column", "NAME", "The patient's ID", Text{&columns.patient_id}},
      {"--measurement-time-column", "NAME", "When it was taken", Text{&columns.time}},
      {"--recorded-column", "NAME", "When it could first be seen", Text{&columns.recorded}},
      {"--measurement-column", "NAME", "What was measured", Text{&columns.name}},
      {"--value-column", "NAME", "The value", Text{&columns.value}},
      {"--unit-column", "NAME", "Its unit", Text{&columns.unit}},
      {"--flag-column", "NAME", "Whether it is abnormal", Text{&columns.flag}}};
  for (Option& option : all) option.group = "Columns of the measurements";
  return all;
}

inline std::vector<Option> drug_options(DrugColumns& columns) {
  std::vector<Option> all{
      {"--drug-encounter-column", "NAME", "The stay's ID", Text{&columns.encounter_id}},
      {"--drug-patient-column", "NAME", "The patient's ID", Text{&columns.patient_id}},
      {"--drug-time-column", "NAME", "When it was ordered", Text{&columns.time}},
      {"--drug-column", "NAME", "The drug", Text{&columns.name}},
      {"--dose-column", "NAME", "The dose", Text{&columns.dose}},
      {"--dose-unit-column", "NAME", "Its unit", Text{&columns.unit}},
      {"--route-column", "NAME", "The route", Text{&columns.route}},
      {"--frequency-column", "NAME", "How often it is given", Text{&columns.frequency}}};
  for (Option& option : all) option.group = "Columns of the drug orders";
  return all;
}

}  // namespace clotscan::cli
