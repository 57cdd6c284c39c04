#include "tools/workspace/deriving/histories.h"

#include "corpora/clinical/identifier.h"

namespace clotscan::workspace {
namespace {

surveillance::CodedEncounter with_codes(const EncounterRecord& known,
                                        const audit::CodeTable& codes) {
  surveillance::CodedEncounter coded{.encounter = known.encounter,
                                     .has_codes = !known.diagnoses.empty()};
  for (const Diagnosis& diagnosis : known.diagnoses) {
    if (const audit::CodeEntry* entry = codes.find(diagnosis))
      coded.codes.push_back({dotted(diagnosis.code, diagnosis.edition), entry, diagnosis.poa});
  }
  return coded;
}

void add_scan(FiledHistory& filed, const FiledHistory::Source& source, surveillance::Scan scan) {
  filed.sources.push_back(source);
  filed.history.scans.push_back(scan);
}

}  // namespace

std::vector<FiledHistory> split_by_patient(const PatientRecord& record,
                                           const Examinations& examinations,
                                           const audit::CodeTable& codes) {
  std::vector<FiledHistory> histories;
  std::map<std::string_view, std::size_t> named;
  // Each who has no ID is someone else.
  const auto position_of = [&](std::string_view patient_id, std::string_view encounter) {
    const std::string_view patient = id_key(patient_id);
    if (patient.empty()) {
      histories.push_back({.encounter = encounter, .history = {.identified = !encounter.empty()}});
      return histories.size() - 1;
    }
    const auto [found, is_new] = named.try_emplace(patient, histories.size());
    if (is_new) histories.push_back({.patient = patient, .patient_id = plain_id(patient_id)});
    return found->second;
  };

  for (const auto& [key, known] : record.encounters) {
    if (known.encounter.id.empty()) continue;
    const std::size_t owner = position_of(known.encounter.patient_id, key);
    const std::size_t encounter = histories[owner].encounters.size();
    histories[owner].encounters.push_back(key);
    histories[owner].history.encounters.push_back(with_codes(known, codes));
    const auto& examined = examinations.encounters.at(key);
    for (std::size_t i = 0; i < known.reports.size(); ++i) {
      const std::string_view patient_id = known.reports[i].stored.report.patient_id;
      const std::size_t own = id_key(patient_id).empty() ? owner : position_of(patient_id, {});
      add_scan(histories[own], {&known.reports[i], key},
               {&examined[i], own == owner ? std::optional(encounter) : std::nullopt});
    }
  }
  for (const auto& [key, report] : record.unjoined) {
    const std::size_t own = position_of(report.stored.report.patient_id, {});
    add_scan(histories[own], {&report}, {&examinations.unjoined.at(key)});
  }
  return histories;
}

std::optional<CaseId> case_of(Database& database, const FiledHistory::Source& source) {
  return database.value<std::optional<CaseId>>(
      "SELECT id FROM audit_cases WHERE encounter = ? AND origin = ? AND +status <> 'no_vte'",
      {source.encounter, source.encounter.empty() ? source.report->origin : ReportKey{}});
}

}  // namespace clotscan::workspace
