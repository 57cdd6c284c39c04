#include "tools/audit/sources.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "corpora/clinical/identifier.h"
#include "corpora/error.h"
#include "corpora/table/missing_value.h"
#include "tools/audit/encounter_parts.h"

namespace clotscan::audit {
namespace {

[[noreturn]] void refuse_shared_id(const ClinicalTable& table) {
  throw InputError(
      "{}: an earlier row has this encounter ID and another patient; name a column that tells all "
      "encounters apart",
      table.place());
}

}  // namespace

void ReportSource::add(const Report& report, Examination examination) {
  if (is_rounded_id(report.encounter_id) || is_rounded_id(report.patient_id))
    throw InputError("{}, report {}: {}", name, rows.size() + 1, rounded_id_fault);
  if (!examination.by_person && !is_missing(report.label)) {
    throw InputError(
        "{}, report {}: the label is none of the seven classes; correct it, or pass "
        "--label-column none",
        name, rows.size() + 1);
  }
  times.observe(report.time);
  written_times.push_back(report.time);
  rows.push_back({std::move(examination), std::string(plain_id(report.encounter_id)),
                  std::string(plain_id(report.patient_id))});
}

void ReportSource::finish() {
  for (std::size_t at = 0; at < rows.size(); ++at) {
    try {
      rows[at].examination.time = times.read(written_times[at]);
    } catch (const InputError& error) {
      throw InputError("{}, report {}: {}", name, at + 1, error.what());
    }
  }
  written_times = {};
}

EncounterSource EncounterSource::read(EncounterReader& reader) {
  EncounterSource source{.name = reader.table().reader().name()};
  std::unordered_map<std::string_view, std::size_t> known;
  std::unordered_map<std::size_t, EncounterParts> parted;  // Most have but one row.
  for (Encounter row; reader.next(row);) {
    if (const auto found = known.find(row.id); found != known.end()) {
      const auto [entry, is_second] = parted.try_emplace(found->second);
      EncounterParts& parts = entry->second;
      if (is_second) parts.add(source.rows[found->second]);
      if (are_two_patients(row.patient_id, parts.patient_id())) refuse_shared_id(reader.table());
      parts.add(row);
    } else {
      source.rows.push_back(row);
      known.emplace(source.rows.back().id, source.rows.size() - 1);
    }
  }
  for (const auto& [place, parts] : parted) source.rows[place] = parts.whole();
  return source;
}

DiagnosisSource DiagnosisSource::read(DiagnosisReader& reader, const CodeTable& codes,
                                      const ReportSource& reports,
                                      const EncounterSource& encounters,
                                      const std::function<void(std::size_t)>& on_progress) {
  constexpr std::size_t rows_between_calls = 1 << 14;
  std::unordered_set<std::string_view> sought;
  sought.reserve(std::max(reports.rows.size(), encounters.rows.size()));
  for (const ReportSource::Row& row : reports.rows) sought.insert(id_key(row.encounter_id));
  for (const Encounter& encounter : encounters.rows) sought.insert(id_key(encounter.id));

  DiagnosisSource source{.name = reader.table().reader().name()};
  std::unordered_map<std::string_view, Row*> known;
  Row* kept = nullptr;
  std::size_t count = 0;
  for (DiagnosisRow row; reader.next(row); ++count) {
    if (count == 0) source.first_id = row.encounter_id;
    if (count % rows_between_calls == 0 && on_progress) on_progress(count);
    const auto is_unrelated = [&](const Diagnosis& one) { return codes.find(one) == nullptr; };
    if (kept == nullptr || kept->encounter_id != row.encounter_id) {
      const auto found = known.find(row.encounter_id);
      kept = found == known.end() ? nullptr : found->second;
    }
    if (kept == nullptr) {
      if (std::ranges::all_of(row.diagnoses, is_unrelated) &&
          !sought.contains(id_key(row.encounter_id))) {
        continue;
      }
      kept = &source.rows.emplace_back(row.encounter_id);
      known.emplace(kept->encounter_id, kept);
    }
    if (are_two_patients(row.patient_id, kept->patient_id)) refuse_shared_id(reader.table());
    if (kept->patient_id.empty()) kept->patient_id = row.patient_id;
    for (const Diagnosis& one : row.diagnoses) {
      kept->edition.add(one);
      if (!is_unrelated(one)) kept->diagnoses.push_back(one);
    }
  }
  return source;
}

bool DiagnosisSource::looks_like_who(const CodeTable& codes) const {
  std::ptrdiff_t lead = 0;
  for (const Row& row : rows) {
    for (const Diagnosis& diagnosis : row.diagnoses) {
      const CodeEntry* entry = codes.find(diagnosis);
      if (entry != nullptr && diagnosis.edition == Edition::icd10cm && entry->is_current_vte())
        lead += entry->use == CodeUse::heading ? 1 : -1;
    }
  }
  return lead > 0;
}

}  // namespace clotscan::audit
