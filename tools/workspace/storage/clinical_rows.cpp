#include "tools/workspace/storage/clinical_rows.h"

#include <fmt/ranges.h>

#include <iterator>

#include "corpora/clinical/identifier.h"
#include "tools/workspace/deriving/stale.h"

namespace clotscan::workspace {
namespace {

constexpr std::string_view own_tenth = "10";

Edition tenth_of(Edition site) { return site == Edition::icd9cm ? Edition::icd10cm : site; }

Rows select_row(Database& database, std::string_view columns, std::string_view table,
                Version version, std::string_view key) {
  const bool is_current = version == Version::current;
  return database.query(
      fmt::format("SELECT encounter_id, patient_id, {} FROM {}{} WHERE encounter = ? {}", columns,
                  is_current ? "current_" : "", table, is_current ? "" : "AND +removed IS NULL"),
      {key});
}

// The first two of `values` are the IDs of the patient and the encounter.
void stage_row(Database& database, std::string_view table, std::string_view encounter_id,
               Values values) {
  const std::string_view key = id_key(encounter_id);
  const auto mark = [&] {
    mark_stale(database, Due::on_publishing,
               fmt::format("SELECT patient, encounter, NULL FROM {} "
                           "WHERE encounter = ? AND +removed IS NULL",
                           table),
               {key});
  };
  mark();
  database.run(fmt::format("UPDATE {} SET removed = (SELECT generation + 1 FROM state) "
                           "WHERE encounter = ? AND +removed IS NULL",
                           table),
               {key});
  database.run(fmt::format("INSERT INTO {} VALUES (NULL, (SELECT generation + 1 FROM state), NULL, "
                           "id_key(?1), id_key(?2), ?1, ?2, {})",
                           table, fmt::join(std::vector(values.size() - 2, '?'), ", ")),
               values);
  mark();
}

std::string_view take_word(std::string_view& text, char end) {
  const std::string_view word = text.substr(0, text.find(end));
  text.remove_prefix(std::min(word.size() + 1, text.size()));
  return word;
}

}  // namespace

std::optional<Time> take_time(Rows& rows) {
  std::optional<std::chrono::local_seconds> value;
  bool clock = false;
  rows.read(value, clock);
  return value ? std::optional(Time{*value, clock}) : std::nullopt;
}

std::optional<Encounter> find_encounter(Database& database, Version version, std::string_view key) {
  Rows rows = select_row(
      database,
      "setting, ward, age, sex, admitted, admitted_has_clock, discharged, discharged_has_clock",
      "encounters", version, key);
  Encounter found;
  std::string_view setting;
  std::string_view sex;
  if (!rows.next(found.id, found.patient_id, setting, found.ward, found.age, sex)) return {};
  found.setting = parse_setting(setting);
  found.sex = parse_sex(sex);
  found.admitted = take_time(rows);
  found.discharged = take_time(rows);
  return found;
}

void stage_encounter(Database& database, const Encounter& encounter) {
  const auto& [id, patient_id, admitted, discharged, setting, ward, age, sex] = encounter;
  stage_row(database, "encounters", id,
            {patient_id, id, moment_of(admitted), has_clock(admitted), moment_of(discharged),
             has_clock(discharged), name(setting), ward, age, name(sex)});
}

std::optional<DiagnosisRow> find_code_list(Database& database, Version version,
                                           std::string_view key, Edition site) {
  Rows rows = select_row(database, "codes", "code_lists", version, key);
  DiagnosisRow found;
  std::string_view codes;
  if (!rows.next(found.encounter_id, found.patient_id, codes)) return {};
  while (!codes.empty()) {
    found.diagnoses.push_back(
        {.code = std::string(take_word(codes, ' ')),
         .edition = parse_edition(take_word(codes, ' ')).value_or(tenth_of(site)),
         .poa = parse_poa(take_word(codes, '\n')).value_or(Poa::not_given)});
  }
  return found;
}

void stage_code_list(Database& database, const DiagnosisRow& list, Edition site) {
  std::string codes;
  for (const auto& [code, edition, poa] : list.diagnoses) {
    fmt::format_to(std::back_inserter(codes), "{} {} {}\n", code,
                   edition == tenth_of(site) ? own_tenth : name(edition), name(poa));
  }
  stage_row(database, "code_lists", list.encounter_id, {list.patient_id, list.encounter_id, codes});
}

}  // namespace clotscan::workspace
