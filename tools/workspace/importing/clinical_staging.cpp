#include "tools/workspace/importing/clinical_staging.h"

#include <algorithm>

#include "corpora/clinical/identifier.h"
#include "tools/audit/encounter_parts.h"
#include "tools/workspace/storage/clinical_rows.h"

namespace clotscan::workspace {
namespace {

using audit::are_two_patients;

// Visits that are numbered anew for each patient would all run together.
void refuse_two_patients(const ClinicalTable& table, std::string_view a, std::string_view b) {
  if (!are_two_patients(a, b)) return;
  throw InputError(
      "{}: an earlier row gives this encounter to another patient; use an ID that no two patients "
      "share",
      table.place());
}

const Diagnosis* find_code(std::span<const Diagnosis> among, const Diagnosis& one) {
  const auto found = std::ranges::find_if(among, [&](const Diagnosis& other) {
    return other.code == one.code && other.edition == one.edition;
  });
  return found == among.end() ? nullptr : &*found;
}

void sort_codes(std::vector<Diagnosis>& codes) {
  std::ranges::sort(codes);
  codes.erase(std::ranges::unique(codes).begin(), codes.end());
}

}  // namespace

void ClinicalStaging::show_progress(const ClinicalTable& table) {
  if (++rows_ % 4096 == 0 && options_.on_progress) {
    options_.on_progress(rows_, table.reader().progress());
  }
}

void ClinicalStaging::add_encounters(const std::string& path) {
  EncounterReader reader(path, options_.encounter_columns, options_.clinical());
  std::map<std::string, audit::EncounterParts> stays;
  for (Encounter row; reader.next(row); show_progress(reader.table())) {
    audit::EncounterParts& stay = stays[std::string(id_key(row.id))];
    refuse_two_patients(reader.table(), stay.patient_id(), row.patient_id);
    stay.add(row);
  }
  std::ranges::copy(reader.notes(), std::back_inserter(summary_.notes));

  in_transactions(database_, stays, [&](const auto& stay) {
    const auto& [key, given] = stay;
    const auto known = find_encounter(database_, Version::staged, key);
    const Encounter merged = given.over(known.value_or(Encounter{}));
    summary_.encounters.count(known.has_value(), merged != known);
    moved_ += known && are_two_patients(known->patient_id, given.patient_id()) ? 1 : 0;
    if (merged != known) stage_encounter(database_, merged);
  });
}

void ClinicalStaging::add_diagnoses(const std::string& path) {
  DiagnosisReader reader(path, edition_, options_.diagnosis_columns, options_.clinical());
  DiagnosisRow* list = nullptr;
  for (DiagnosisRow row; reader.next(row); show_progress(reader.table())) {
    if (list == nullptr || list->encounter_id != row.encounter_id) {
      list = &lists_[std::string(id_key(row.encounter_id))];
      list->encounter_id = row.encounter_id;
    }
    refuse_two_patients(reader.table(), list->patient_id, row.patient_id);
    if (!row.patient_id.empty()) list->patient_id = row.patient_id;
    std::ranges::move(row.diagnoses, std::back_inserter(list->diagnoses));
  }
  std::ranges::copy(reader.notes(), std::back_inserter(summary_.notes));
}

void ClinicalStaging::stage(const std::string& key, DiagnosisRow& given) {
  const auto stored = find_code_list(database_, Version::staged, key, edition_);
  DiagnosisRow known = stored.value_or(DiagnosisRow{});
  sort_codes(known.diagnoses);
  std::vector<Diagnosis>& codes = given.diagnoses;
  sort_codes(codes);
  std::vector<Diagnosis> left_out;
  for (const Diagnosis& old : known.diagnoses) {
    const auto [first, last] = std::ranges::equal_range(codes, old.code, {}, &Diagnosis::code);
    if (find_code({first, last}, old) == nullptr) left_out.push_back(old);
    for (Diagnosis& code : std::span(first, last)) {
      if (code.poa == Poa::not_given) code.poa = old.poa;
    }
  }
  (options_.replace_codes ? summary_.codes_removed : summary_.codes_kept) += left_out.size();
  if (!options_.replace_codes) std::ranges::move(left_out, std::back_inserter(codes));
  sort_codes(codes);

  if (given.patient_id.empty()) given.patient_id = known.patient_id;
  const bool differs =
      !stored || codes != known.diagnoses || id_key(given.patient_id) != id_key(known.patient_id);
  summary_.code_lists.count(stored.has_value(), differs);
  moved_ += are_two_patients(known.patient_id, given.patient_id) ? 1 : 0;
  if (differs) stage_code_list(database_, given, edition_);
}

void ClinicalStaging::finish() {
  in_transactions(database_, lists_, [&](auto& list) { stage(list.first, list.second); });
  lists_.clear();
  if (summary_.codes_kept > 0) {
    summary_.notes.push_back(fmt::format(
        "codes that were kept, though the new rows of their encounters leave them out: {}. If the "
        "lists are whole, import them again with --replace-codes",
        summary_.codes_kept));
  }
  if (moved_ > 0) {
    summary_.notes.push_back(
        fmt::format("known encounters and code lists that now have another patient: {}", moved_));
  }
}

std::string note_on_unshared_ids(Database& database) {
  const auto coded = database.value<std::optional<std::string>>(
      "SELECT encounter_id FROM current_code_lists LIMIT 1");
  if (!coded || database.value("SELECT size FROM state") == 0 || database.value<bool>(R"(
      SELECT 1 FROM current_code_lists AS c
      WHERE EXISTS (SELECT 1 FROM reports WHERE encounter = c.encounter) OR EXISTS (
        SELECT 1 FROM encounters AS e CROSS JOIN reports AS r ON r.patient = e.patient
        WHERE e.encounter = c.encounter AND e.patient <> '') LIMIT 1)")) {
    return {};
  }
  const auto imaged =
      database.value<std::string>("SELECT encounter_id FROM reports WHERE encounter > '' LIMIT 1");
  if (imaged.empty()) {
    return "the reports name no encounter; import encounters with their patients and times, to "
           "join the reports to the diagnoses";
  }
  return fmt::format(
      "the reports and the diagnoses share no encounter. Their IDs look like {} and {}; check that "
      "they are the same kind of ID",
      id_format(imaged), id_format(*coded));
}

}  // namespace clotscan::workspace
