#include "tools/workspace/episode_settings.h"

#include "tools/workspace/derive.h"
#include "tools/workspace/deriving/stale.h"
#include "tools/workspace/storage/log_lines.h"

namespace clotscan::workspace {

surveillance::EpisodeSettings read_episode_settings(Workspace& workspace) {
  surveillance::EpisodeSettings read;
  workspace.database()
      .query(
          "SELECT episode_days, together_days, onset_hours, discharge_days, transfer_hours, "
          "count_chronic, count_superficial FROM episode_settings")
      .next(read.episode_days, read.together_days, read.onset_hours, read.discharge_days,
            read.transfer_hours, read.count_chronic, read.count_superficial);
  return read;
}

void write_episode_settings(Workspace& workspace, Actor actor,
                            const surveillance::EpisodeSettings& settings) {
  check(settings);
  Database& database = workspace.database();
  {
    Transaction transaction(database, Access::durable);
    if (settings == read_episode_settings(workspace)) return;
    database.run("REPLACE INTO episode_settings VALUES (1, ?, ?, ?, ?, ?, ?, ?)",
                 {settings.episode_days, settings.together_days, settings.onset_hours,
                  settings.discharge_days, settings.transfer_hours, settings.count_chronic,
                  settings.count_superficial});
    // Whoever has a clot by imaging or by a code has a case in the audit, or an episode.
    mark_stale(database, Due::now, R"(
      SELECT patient, encounter, NULL FROM patients WHERE id IN (SELECT patient FROM episodes)
      UNION ALL SELECT '', encounter, NULL FROM audit_cases WHERE status <> 'no_vte' AND origin = 0)");
    add_log_line(database, actor, "episode_settings",
                 fmt::format("episode {} d, together {} d, onset {} h, discharge {} d, transfer {} "
                             "h, chronic {}, superficial {}",
                             settings.episode_days, settings.together_days, settings.onset_hours,
                             settings.discharge_days, settings.transfer_hours,
                             settings.count_chronic, settings.count_superficial));
    transaction.commit();
  }
  derive_if_possible(workspace);
}

}  // namespace clotscan::workspace
