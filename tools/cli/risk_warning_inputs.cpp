#include "tools/cli/risk_warning_inputs.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <iterator>

#include "corpora/clinical/encounter_layout.h"
#include "tools/cli/clinical_options.h"
#include "tools/cli/progress_bar.h"
#include "tools/cli/timed_options.h"
#include "tools/workspace/coded_clot.h"

namespace clotscan::cli {
namespace {

// As in PhysioNet. Beside a usual ID, a column of that name only numbers the rows.
bool has_only_record_id(const std::string& path, const ClinicalOptions& options) {
  if (std::error_code error; !std::filesystem::is_regular_file(path, error)) return false;
  const std::array ids{EncounterLayout({}, options).id, SoughtColumn{.names = "record_id"}};
  const ClinicalTable table(path, options, ids, {});
  return !table.find(ids[0]) && table.find(ids[1]);
}

void add(std::vector<Option>& options, std::string_view group, std::vector<Option> more) {
  for (Option& option : more) {
    option.group = group;
    options.push_back(std::move(option));
  }
}

}  // namespace

std::vector<Option> WarningInputs::options() {
  std::vector<Option> all;
  add(all, "Tables for early warning",
      {{"--measurements", "FILE", "Timed vital signs and labs, one to a row; repeat for several",
        List{&measurements_}},
       {"--drugs", "FILE", "Drug orders; repeat for several", List{&drugs_}},
       {"--diagnoses", "FILE", "ICD codes. Those of earlier stays give history", Text{&diagnoses_}},
       {"--patients", "FILE", "Dates of birth and sex, if the stays lack them", Text{&patients_}},
       {"--items", "FILE", "Labels for item IDs, as in MIMIC; repeat for several", List{&items_}},
       {"--history", "NAME,...", "More columns of the stays that were known on admission",
        List{&stay_columns.history, ','}},
       codes_option(edition_),
       date_order_option(date_order_),
       {"--time-zone", "NAME", "The hospital's, such as Asia/Seoul, for HL7 and FHIR times in UTC",
        Text{&time_zone_}}});
  add(all, "Columns of the encounters", encounter_options(stay_columns.encounter));
  std::ranges::move(measurement_options(measurement_columns_), std::back_inserter(all));
  std::ranges::move(drug_options(drug_columns_), std::back_inserter(all));
  add(all, "Columns of the diagnoses", diagnosis_options(diagnosis_columns_));
  return all;
}

std::vector<std::string> WarningInputs::paths() const {
  std::vector<std::string> paths{diagnoses_, patients_};
  for (const auto* list : {&measurements_, &drugs_, &items_}) {
    paths.insert(paths.end(), list->begin(), list->end());
  }
  std::erase(paths, "");
  return paths;
}

risk::warning::StayTable WarningInputs::read_stays(const std::string& path,
                                                   bool codes_give_outcome) {
  ClinicalOptions options = reading();
  options.sheet = sheet;
  if (stay_columns.encounter.id.empty() && has_only_record_id(path, options)) {
    stay_columns.encounter.id = "record_id";
  }
  risk::warning::StayTable table = risk::warning::read_stays(path, stay_columns, options);
  add_notes(table.notes);
  if (!patients_.empty()) risk::warning::add_patients(patients_, reading(), table.stays);
  if (diagnoses_.empty()) return table;

  const audit::CodeTable codes;
  DiagnosisReader diagnoses(diagnoses_, parse_edition(edition_).value_or(Edition::icd10cm),
                            diagnosis_columns_, reading());
  risk::warning::add_diagnoses(
      diagnoses, [&](const Diagnosis& diagnosis) { return workspace::clot_of(codes, diagnosis); },
      codes_give_outcome && stay_columns.target.empty() && !table.has_onsets, table.stays);
  add_notes(diagnoses.notes());
  return table;
}

void WarningInputs::read_drugs(const DrugRules& rules, risk::warning::Charts& charts) {
  for (const std::string& path : drugs_) {
    ProgressBar bar("");
    DrugReader reader(path, drug_columns_, reading());
    std::size_t row = 0;
    for (DrugOrder order; reader.next(order);) {
      charts.add(order, rules);
      if (++row % 65'536 != 0) continue;
      const Progress progress = reader.table().reader().progress();
      bar.show("Reading drug orders", progress.bytes_done, progress.bytes_total);
    }
    add_notes(reader.notes());
  }
}

void WarningInputs::read_measurements(risk::warning::Charts& charts, std::size_t threads) {
  ItemDictionary items;
  for (const std::string& path : items_) read_items(path, reading(), items);
  for (const std::string& path : measurements_) {
    ProgressBar bar("");
    MeasurementReader reader(path, measurement_columns_, reading(), items);
    std::uint64_t shown = 0;
    reader.read_all(threads, [&](std::span<const Measurement> some, const Progress& progress) {
      for (const Measurement& measurement : some) charts.add(measurement);
      if (progress.bytes_done == shown) return;
      shown = progress.bytes_done;
      bar.show("Reading measurements", shown, progress.bytes_total);
    });
    add_notes(reader.notes());
  }
  charts.finish();
  add_notes(charts.notes());
}

ClinicalOptions WarningInputs::reading() const {
  return {.encoding = encoding,
          .date_order = parse_date_order(date_order_),
          .encounter_alias = stay_columns.encounter.id,
          .patient_alias = stay_columns.encounter.patient_id,
          .time_zone = time_zone_};
}

void WarningInputs::add_notes(const std::vector<std::string>& more) {
  notes.insert(notes.end(), more.begin(), more.end());
}

}  // namespace clotscan::cli
