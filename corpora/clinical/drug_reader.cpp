#include "corpora/clinical/drug_reader.h"

#include <algorithm>
#include <array>

#include "corpora/clinical/measurement_text.h"
#include "corpora/clinical/written_number.h"
#include "corpora/error.h"

namespace clotscan {
namespace {

struct SoughtOrder {
  SoughtOrder(const DrugColumns& chosen, const ClinicalOptions& options)
      : name{chosen.name, "--drug-column",
             "drug drug_name medication medication_name med_name med medicine order_name name"},
        time{chosen.time, "--drug-time-column",
             "order_time ordered ordered_at order_datetime order_date start_time start_datetime "
             "start_date start time datetime timestamp chart_time date"},
        encounter_id{chosen.encounter_id, "--drug-encounter-column",
                     options.encounter_names() + " record_id"},
        patient_id{chosen.patient_id, "--drug-patient-column", options.patient_names()},
        dose{chosen.dose, "--dose-column", "dose dose_val_rx dose_value dose_amount dosage amount"},
        unit{chosen.unit, "--dose-unit-column", "dose_unit dose_unit_rx dose_units unit units"},
        route{chosen.route, "--route-column", "route admin_route"},
        frequency{chosen.frequency, "--frequency-column", "frequency freq"} {}

  SoughtColumn name, time, encounter_id, patient_id, dose, unit, route, frequency;
};

ClinicalTable open(const std::string& path, const SoughtOrder& sought,
                   const ClinicalOptions& options) {
  return {path, options, std::array{sought.name},
          std::array{sought.time, sought.encounter_id, sought.patient_id, sought.dose, sought.unit,
                     sought.route, sought.frequency}};
}

// "25,000", "2,5", "600-1200" or "40 mg". Three digits after a comma are thousands, and so are they
// after a point if the drug is counted in units.
void read_dose(std::string_view cell, DrugOrder& order) {
  const std::string narrow = narrowed(cell);
  std::string_view rest = narrow;
  const auto number = WrittenNumber::take(rest);
  if (order.unit.empty()) {
    order.unit = without_spaces(
        rest.substr(std::min(rest.find_first_not_of("0123456789.,- "), rest.size())));
  }
  order.dose.reset();
  if (!number) return;
  const bool groups = number->ambiguous && (number->decimal_sign == ',' ||
                                            (number->value < 100 && unit_key(order.unit) == "u"));
  order.dose = groups ? number->as_thousands() : number->value;
}

}  // namespace

bool holds_drug_orders(const TableReader& table, const DrugColumns& columns) {
  const SoughtOrder sought(columns, {});
  const auto name = sought.name.find_in(table);
  // A bare "name" is as likely a patient's or a test's.
  return name && (name != table.find("name") || sought.dose.find_in(table)) &&
         sought.time.find_in(table);
}

DrugReader::DrugReader(const std::string& path, const DrugColumns& columns,
                       const ClinicalOptions& options)
    : table_(open(path, SoughtOrder(columns, options), options)) {
  const SoughtOrder sought(columns, options);
  name_ = table_.require(sought.name, "drug");
  time_ = table_.require_times(sought.time, "time");
  patient_id_ = table_.find(sought.patient_id);
  encounter_id_ = patient_id_ ? table_.find(sought.encounter_id)
                              : table_.require(sought.encounter_id, "encounter");
  dose_ = table_.find(sought.dose);
  unit_ = table_.find(sought.unit);
  route_ = table_.find(sought.route);
  frequency_ = table_.find(sought.frequency);
}

bool DrugReader::next(DrugOrder& order) {
  while (table_.next()) {
    order.encounter_id = table_.id(encounter_id_);
    order.patient_id = table_.id(patient_id_);
    order.name = table_.cell(name_);
    const std::optional<Time> time = table_.time(time_);
    if (!time || order.name.empty() || (order.encounter_id.empty() && order.patient_id.empty())) {
      if (incomplete_++ == 0) first_incomplete_ = table_.place();
      continue;
    }
    order.time = {time->value, time->value != std::chrono::floor<std::chrono::days>(time->value)};
    order.unit = table_.cell(unit_);
    order.route = table_.cell(route_);
    order.frequency = table_.cell(frequency_);
    read_dose(table_.cell(dose_), order);
    return true;
  }
  return false;
}

std::vector<std::string> DrugReader::notes() const {
  std::vector<std::string> notes = table_.reader().notes();
  if (incomplete_ > 0) {
    notes.push_back(
        fmt::format("Left out {} order(s) without an ID, a time or a drug, first at {}.",
                    incomplete_, first_incomplete_));
  }
  return notes;
}

}  // namespace clotscan
