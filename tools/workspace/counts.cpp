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
  ReportKey key{};
  std::optional<Label> label;
  bool flagged = false;
  for (Rows rows = database.query("SELECT key, label, flagged FROM current_reports");
       rows.next(key, label, flagged);) {
    current.add(key);
    ++counts.reports;
    counts.flagged += flagged ? 1 : 0;
    if (label) ++counts.labelled[static_cast<std::size_t>(*label)];
  }
  for (Rows rows = database.query("SELECT report, label FROM current_classifications");
       rows.next(key, label);) {
    if (label && current.has(key)) ++counts.predicted[static_cast<std::size_t>(*label)];
  }
  return counts;
}

std::vector<UserCounts> count_by_user(Workspace& workspace, std::optional<UserId> user) {
  Rows rows = workspace.database().query(R"(
    SELECT u.id, name, count(DISTINCT report) FILTER (WHERE action <> 'skip')
    FROM users AS u CROSS JOIN standing_labels ON user = u.id
    WHERE u.id = coalesce(?, u.id) AND action <> 'remark' GROUP BY name ORDER BY name)",
                                         {user});
  std::vector<UserCounts> all;
  for (UserCounts one; rows.next(one.user, one.name, one.labelled);) all.push_back(one);
  return all;
}

}  // namespace clotscan::workspace
