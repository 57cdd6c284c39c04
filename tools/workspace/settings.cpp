#include "tools/workspace/settings.h"

#include "tools/workspace/deriving/stale.h"
#include "tools/workspace/storage/log_lines.h"

namespace clotscan::workspace {

Settings read_settings(Workspace& workspace) {
  Settings s;
  workspace.database()
      .query(
          "SELECT learner, vectors, strategy, validation_share, double_reading_share, "
          "lease_minutes FROM settings")
      .next(s.learner, s.vectors, s.strategy, s.validation_share, s.double_reading_share,
            s.lease_minutes);
  return s;
}

void write_settings(Workspace& workspace, Actor actor, const Settings& settings) {
  const auto& [learner, vectors, strategy, validation, double_reading, lease] = settings;
  for (const auto* choice : {&learner, &vectors, &strategy}) check_text(*choice, 100, "a setting");
  for (const double share : {validation, double_reading}) {
    if (!(share >= 0 && share <= 1)) throw UsageError("a share is a number from 0 to 1");
  }
  if (lease < 1 || lease > 1440) throw UsageError("a report is held for 1 to 1440 minutes");

  Database& database = workspace.database();
  Transaction transaction(database, Access::durable);
  database.run("REPLACE INTO settings VALUES (1, ?, ?, ?, ?, ?, ?)",
               {learner, vectors, strategy, validation, double_reading, lease});
  add_log_line(database, actor, "settings",
               fmt::format("learner {}, vectors {}, strategy {}, validation {}, double reading {}, "
                           "lease {} minutes",
                           learner, vectors, strategy, validation, double_reading, lease));
  transaction.commit();
}

std::vector<std::string> site_lexicons(Workspace& workspace) {
  return workspace.database().column<std::string>("SELECT entries FROM lexicons ORDER BY position");
}

void set_site_lexicons(Workspace& workspace, Actor actor,
                       const std::vector<std::string>& lexicons) {
  Database& database = workspace.database();
  Transaction transaction(database, Access::durable);
  database.run("DELETE FROM lexicons");
  for (const std::string& entries : lexicons) {
    database.run("INSERT INTO lexicons (entries) VALUES (?)", {entries});
  }
  database.run("UPDATE state SET reports_revision = reports_revision + 1");
  // What a negative report clears may change, though its findings do not.
  mark_stale(
      database, Due::now,
      "SELECT '', encounter, NULL FROM audit_cases WHERE encounter <> '' UNION ALL "
      "SELECT patient, encounter, NULL FROM patients WHERE id IN (SELECT patient FROM episodes)");
  add_log_line(database, actor, "lexicons", fmt::format("files: {}", lexicons.size()));
  transaction.commit();
}

}  // namespace clotscan::workspace
