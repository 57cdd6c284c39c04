#include "tools/workspace/counts.h"

#include "tools/workspace/storage/key_set.h"

namespace clotscan::workspace {

std::size_t archive_size(Workspace& workspace) {
  return workspace.database().value<std::size_t>("SELECT size FROM state");
}

Counts count_reports(Workspace& workspace) {
  Database& database = workspace.database();
  const Transaction moment(database, Access::read);
  Counts counts;
  KeySet current;
  KeySet without_label;
  ReportKey key{};
  Standing standing;
  for (Rows rows = database.query("SELECT key, status, label, flagged FROM current_reports");
       rows.next(key, standing.status, standing.label, standing.flagged);) {
    current.add(key);
    ++counts.reports;
    ++counts.by_status[static_cast<std::size_t>(standing.status)];
    counts.flagged += standing.flagged ? 1 : 0;
    if (standing.label) {
      ++counts.labelled[static_cast<std::size_t>(*standing.label)];
    } else {
      without_label.add(key);
    }
  }
  std::optional<Label> predicted;
  bool needs_review = false;
  for (Rows rows =
           database.query("SELECT report, label, review_reason <> '' FROM current_classifications");
       rows.next(key, predicted, needs_review);) {
    if (!current.has(key)) continue;
    ++(predicted ? counts.predicted[static_cast<std::size_t>(*predicted)] : counts.unread);
    counts.needs_review += needs_review && without_label.has(key) ? 1 : 0;
  }
  return counts;
}

std::vector<UserCounts> count_by_user(Workspace& workspace, std::optional<UserId> user,
                                      Moment since) {
  Rows rows = workspace.database().query(R"(
    SELECT u.id, name, count(DISTINCT report) FILTER (WHERE action <> 'skip'),
      count(DISTINCT report) FILTER (WHERE action = 'skip')
    FROM users AS u CROSS JOIN standing_labels ON user = u.id
    WHERE u.id = coalesce(?, u.id) AND time >= ? AND action <> 'remark' GROUP BY name ORDER BY name)",
                                         {user, since});
  std::vector<UserCounts> all;
  for (UserCounts one; rows.next(one.user, one.name, one.labelled, one.skipped);)
    all.push_back(one);
  return all;
}

}  // namespace clotscan::workspace
