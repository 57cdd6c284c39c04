#include "corpora/clinical/encounter_reader.h"

#include <chrono>

#include "corpora/clinical/encounter_layout.h"
#include "corpora/clinical/identifier.h"
#include "corpora/error.h"
#include "corpora/table/cell_text.h"

namespace clotscan {
namespace {

ClinicalTable open_table(const std::string& path, const EncounterLayout& layout,
                         const ClinicalOptions& options, std::span<const SoughtColumn> further) {
  std::vector<SoughtColumn> wanted = layout.beside_id();
  wanted.insert(wanted.end(), further.begin(), further.end());
  return {path, options, {&layout.id, 1}, wanted};
}

}  // namespace

EncounterReader::EncounterReader(const std::string& path, const EncounterColumns& columns,
                                 const ClinicalOptions& options,
                                 std::span<const SoughtColumn> further)
    : table_(open_table(path, EncounterLayout(columns, options), options, further)) {
  const EncounterLayout layout(columns, options);
  id_ = table_.require(layout.id, "encounter ID");
  patient_id_ = table_.find(layout.patient_id);
  admitted_ = table_.find_times(layout.admitted);
  discharged_ = table_.find_times(layout.discharged);
  setting_ = table_.find(layout.setting);
  ward_ = table_.find(layout.ward);
  age_ = table_.find(layout.age);
  if (!age_) born_ = table_.find_times(layout.born);
  sex_ = table_.find(layout.sex);
}

bool EncounterReader::next(Encounter& encounter) {
  if (!table_.next()) return false;
  encounter.id = table_.id(id_);
  if (encounter.id.empty()) {
    throw InputError("{}: the encounter has no ID; fill it in or remove the row", table_.place());
  }
  encounter.patient_id = table_.id(patient_id_);
  encounter.admitted = table_.time(admitted_);
  encounter.discharged = table_.time(discharged_);
  // A death is often recorded at the midnight that began its day.
  if (encounter.admitted && encounter.discharged &&
      encounter.discharged->value + std::chrono::days(1) <= encounter.admitted->value) {
    throw InputError(
        "{}: the discharge is before the admission; correct it, or check --date-order, "
        "--admitted-column and --discharged-column",
        table_.place());
  }
  encounter.setting = parse_setting(table_.cell(setting_));
  if (encounter.setting == Setting::unknown && !table_.cell(setting_).empty()) ++unknown_settings_;
  encounter.ward = table_.cell(ward_);
  encounter.age = read_age(encounter.admitted);
  encounter.sex = parse_sex(table_.cell(sex_));
  return true;
}

std::optional<double> EncounterReader::read_age(const std::optional<Time>& admitted) {
  std::optional<double> age;
  if (std::string_view cell = table_.cell(age_); !cell.empty()) {
    // Tables without identifiers put the very old together, as "> 89" or "90+".
    if (cell.starts_with('>')) cell.remove_prefix(1);
    if (cell.ends_with('+')) cell.remove_suffix(1);
    age = parse_number<double>(trim(cell));
  } else if (const auto born = table_.time(born_); born && admitted) {
    age = age_at(*admitted, *born, table_.cell(born_));
  } else {
    return std::nullopt;
  }
  if (age && *age >= 0 && *age <= oldest_age) return age;
  ++unknown_ages_;
  return std::nullopt;
}

std::vector<std::string> EncounterReader::notes() const {
  const TableReader& reader = table_.reader();
  std::vector<std::string> notes = reader.notes();
  if (setting_ && unknown_settings_ > 0) {
    notes.push_back(fmt::format(
        "{}: rows whose \"{}\" is not inpatient, outpatient or emergency, and was taken as "
        "unknown: {}",
        reader.name(), reader.columns()[*setting_], unknown_settings_));
  }
  if (unknown_ages_ > 0) {
    notes.push_back(
        fmt::format("{}: ages that are not from 0 to 125, and were taken as unknown: {}",
                    reader.name(), unknown_ages_));
  }
  return notes;
}

}  // namespace clotscan
