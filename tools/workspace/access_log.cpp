#include "tools/workspace/access_log.h"

#include <pwd.h>
#include <unistd.h>

#include <array>

#include "tools/workspace/storage/log_lines.h"

namespace clotscan::workspace {
namespace {

std::string login_name() {
  passwd entry{};
  passwd* found = nullptr;
  std::array<char, 4096> memory{};
  getpwuid_r(getuid(), &entry, memory.data(), memory.size(), &found);
  return found != nullptr ? found->pw_name : std::to_string(getuid());
}

std::string actor_name(Database& database, Actor actor) {
  if (!actor) return fmt::format("command line ({})", login_name());
  auto known = database.value<std::string>("SELECT name FROM users WHERE id = ?", {actor});
  if (known.empty()) throw NotFoundError("there is no such user");
  return known;
}

}  // namespace

void add_log_line(Database& database, Actor actor, std::string_view action, std::string_view detail,
                  std::optional<ReportKey> report) {
  database.run(
      "INSERT INTO log (time, user, user_name, action, report, detail) VALUES (?, ?, ?, ?, ?, ?)",
      {database.now(), actor, actor_name(database, actor), action, report, detail});
}

void log_view(Database& database, Actor viewer, std::string_view action, std::string_view detail) {
  Transaction transaction(database, Access::quick);
  add_log_line(database, viewer, action, detail);
  transaction.commit();
}

void write_log(Workspace& workspace, Actor actor, std::string_view action, std::string_view detail,
               std::optional<ReportKey> report) {
  check_text(detail, 10'000, "a line of the log");
  Transaction transaction(workspace.database(), Access::durable);
  add_log_line(workspace.database(), actor, action, detail, report);
  transaction.commit();
}

const std::string select_log_lines =
    "SELECT number, l.time, user, user_name, action, report, r.id, detail "
    "FROM log AS l LEFT JOIN reports AS r ON r.key = l.report ";

bool next_log_line(Rows& rows, LogLine& line) {
  return rows.next(line.number, line.time, line.user, line.user_name, line.action, line.report,
                   line.report_id, line.detail);
}

Page<LogLine> read_log(Workspace& workspace, const LogFilter& filter, Paging paging) {
  check_paging(paging);
  Database& database = workspace.database();
  // Each part is spelt apart for a filter that is set, so that it can use its index.
  const std::string where = fmt::format("WHERE {} AND {} AND (?3 = '' OR action = ?3)",
                                        filter.user ? "user = ?1" : "?1 IS NULL",
                                        filter.report ? "report = ?2" : "?2 IS NULL");
  const Transaction moment(database, Access::read);
  Page<LogLine> page{.total =
                         database.value<std::size_t>("SELECT count(*) FROM log " + where,
                                                     {filter.user, filter.report, filter.action})};
  Rows rows =
      database.query(select_log_lines + where + " ORDER BY number DESC LIMIT ?4 OFFSET ?5",
                     {filter.user, filter.report, filter.action, paging.limit, paging.offset});
  for (LogLine line; next_log_line(rows, line);) page.items.push_back(line);
  return page;
}

}  // namespace clotscan::workspace
