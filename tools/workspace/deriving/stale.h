// Marks on the patients whose records have changed. Every writer of reports, classes, labels or
// clinical tables leaves them in its own transaction, and derive.h works them off.
#pragma once

#include "tools/workspace/storage/database.h"

namespace clotscan::workspace {

enum class Due : std::uint8_t {
  now,
  on_publishing,  // For what a LongJob writes out of sight. It then raises state.generation.
};

// `rows` is a query for a patient, an encounter, and a report or NULL. Where a row's IDs change,
// mark it before and after. Marks are only ever appended, which costs an import next to nothing.
inline void mark_stale(Database& database, Due due, std::string_view rows, Values values = {}) {
  database.run(
      fmt::format("INSERT INTO stale (due, patient, encounter, report) SELECT {}, * FROM ({})",
                  due == Due::now ? "0" : "(SELECT generation + 1 FROM state)", rows),
      values);
}

inline void mark_report_stale(Database& database, Due due, ReportKey key) {
  mark_stale(database, due, "SELECT patient, encounter, key FROM reports WHERE key = ?", {key});
}

}  // namespace clotscan::workspace
