#include "tools/workspace/storage/events.h"

#include "tools/workspace/storage/stored_findings.h"

namespace clotscan::workspace {

EventId add_event(Database& database, const Event& event, std::string_view client_key) {
  database.run(
      "INSERT INTO labels (report, user, time, action, purpose, label, findings, flag, note, "
      "undoes, client_key) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, nullif(?, ''))",
      {event.report, event.user, database.now(), event.action, event.purpose, event.label,
       event.findings ? std::optional(encode_findings(*event.findings)) : std::nullopt, event.flag,
       event.note, event.undoes, client_key});
  return database.value<EventId>("SELECT last_insert_rowid()");
}

const std::string select_events = R"(
  SELECT l.id, report, user, (SELECT name FROM users WHERE id = user), time, action, purpose, label,
    findings, flag, note, undoes,
    EXISTS (SELECT 1 FROM labels WHERE undoes = l.id),
    action IN ('label', 'skip', 'adjudicate') AND EXISTS (
      SELECT 1 FROM standing_labels AS later
      WHERE later.report = l.report AND later.id > l.id AND +later.user = l.user
        AND later.label IS NOT NULL)
  FROM labels AS l )";

bool next_event(Rows& rows, Event& event) {
  std::optional<std::string_view> findings;
  if (!rows.next(event.id, event.report, event.user, event.user_name, event.time, event.action,
                 event.purpose, event.label, findings, event.flag, event.note, event.undoes,
                 event.undone, event.replaced)) {
    return false;
  }
  event.findings = findings ? std::optional(decode_findings(*findings)) : std::nullopt;
  return true;
}

std::vector<Event> events_where(Database& database, const std::string& rest, Values values) {
  std::vector<Event> events;
  Rows rows = database.query(select_events + rest, values);
  for (Event event; next_event(rows, event);) events.push_back(event);
  return events;
}

std::vector<Event> read_history(Database& database, ReportKey report) {
  return events_where(database, "WHERE report = ? ORDER BY l.id", {report});
}

Standing resettle(Database& database, ReportKey report) {
  std::optional<Standing> own;
  for (std::optional<ReportKey> key = report; key;) {
    const auto before = database.value<Status>(
        "SELECT status FROM reports WHERE key = (SELECT previous FROM reports WHERE key = ?)",
        {key});
    const std::vector<Event> history = read_history(database, *key);
    const Standing standing = settle(history, before);
    if (!own) own = standing;
    database.run(
        "UPDATE reports SET status = ?, label = ?, flagged = ?, last_event = ? WHERE key = ?",
        {standing.status, standing.label, standing.flagged,
         history.empty() ? EventId{} : history.back().id, key});
    key = database.value<std::optional<ReportKey>>("SELECT next FROM reports WHERE key = ?", {key});
  }
  return *own;
}

}  // namespace clotscan::workspace
