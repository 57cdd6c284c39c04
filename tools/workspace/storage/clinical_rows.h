// Encounters and their codes, as the other files of the workspace read and write them.
#pragma once

#include <array>

#include "corpora/clinical/diagnosis.h"
#include "corpora/clinical/encounter.h"
#include "tools/workspace/storage/database.h"

namespace clotscan::workspace {

// Those whose rows come and go by generation, as schema/2_clinical.sql describes.
inline constexpr std::array<std::string_view, 4> clinical_tables{"encounters", "code_lists",
                                                                 "measurements", "drug_orders"};

enum class Version : std::uint8_t {
  current,
  staged,  // As it will be once the import at work is published.
};

// `key` is the id_key() of the encounter's ID.
std::optional<Encounter> find_encounter(Database& database, Version version, std::string_view key);
// Puts it in the place of any other row for its encounter, out of sight, and marks both stale.
void stage_encounter(Database& database, const Encounter& encounter);

// Codes are stored one a line: "I82432 10 Y". The edition is named, or is 10 for the tenth revision
// in the site's own form, so that those codes follow a change of `site`.
std::optional<DiagnosisRow> find_code_list(Database& database, Version version,
                                           std::string_view key, Edition site);
void stage_code_list(Database& database, const DiagnosisRow& list, Edition site);

// Calls `stage` with each of `rows`, in transactions that are short enough for labels to wait for.
void in_transactions(Database& database, auto& rows, auto stage) {
  for (auto next = rows.begin(); next != rows.end();) {
    Transaction transaction(database, Access::bulk);
    for (int done = 0; done < 1000 && next != rows.end(); ++done, ++next) stage(*next);
    transaction.commit();
  }
}

// Reads a column of seconds, and the next, which says whether they include the time of day.
std::optional<Time> take_time(Rows& rows);
inline Value moment_of(const std::optional<Time>& time) {
  return time ? Value(time->value) : Value(std::nullopt);
}
inline bool has_clock(const std::optional<Time>& time) { return time && time->has_clock; }

}  // namespace clotscan::workspace
