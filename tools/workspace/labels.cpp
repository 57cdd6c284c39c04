#include "tools/workspace/labels.h"

#include <algorithm>

#include "tools/workspace/deriving/stale.h"
#include "tools/workspace/settings.h"
#include "tools/workspace/storage/events.h"
#include "tools/workspace/storage/leases.h"
#include "tools/workspace/storage/log_lines.h"
#include "tools/workspace/storage/lots.h"
#include "tools/workspace/storage/report_rows.h"

namespace clotscan::workspace {
namespace {

void check_entry(const Entry& entry) {
  check_text(entry.note, longest_note, "the note");
  check_text(entry.client_key, longest_client_key, "the client's key");
  if (entry.action == Action::undo || entry.action == Action::import) {
    throw UsageError("an entry is a label, a skip, a remark or an adjudication");
  }
  const bool gives_label = entry.action == Action::label || entry.action == Action::adjudicate;
  if (gives_label && !entry.label) throw UsageError("choose one of the seven classes");
  if (!gives_label && entry.label) {
    throw UsageError("a class is saved with a label, not with a {}", name(entry.action));
  }
  if (entry.findings && entry.findings->size() > most_findings) {
    throw UsageError("a report has up to {} findings", most_findings);
  }
}

void check_spans(std::span<const nlp::Finding> findings, std::string_view text) {
  const auto is_boundary = [&](std::size_t at) {
    return at == text.size() || (at < text.size() && (text[at] & 0xc0) != 0x80);
  };
  for (const nlp::Finding& finding : findings) {
    for (const nlp::Span span : {finding.span, finding.sentence}) {
      if (span.begin > span.end || !is_boundary(span.begin) || !is_boundary(span.end)) {
        throw UsageError("a finding's place is not within the report's text");
      }
    }
  }
}

std::optional<Event> find_event(Database& database, const std::string& rest, Values values) {
  std::vector<Event> events = events_where(database, rest + " LIMIT 1", values);
  return events.empty() ? std::nullopt : std::optional(std::move(events[0]));
}

std::optional<Event> sent_before(Database& database, UserId user, std::string_view client_key) {
  return find_event(database, "WHERE user = ? AND client_key = ?", {user, client_key});
}

Saved outcome(Database& database, EventId id, bool repeated) {
  Saved saved{.event = *find_event(database, "WHERE l.id = ?", {id}), .repeated = repeated};
  database.query("SELECT status, label, flagged FROM reports WHERE key = ?", {saved.event.report})
      .next(saved.standing.status, saved.standing.label, saved.standing.flagged);
  return saved;
}

EventId record(Database& database, const Event& event, std::string_view client_key) {
  // First, since it checks the user. It names no class: the log is no way round a blind reading.
  add_log_line(database, event.user, name(event.action), {}, event.report);
  const EventId id = add_event(database, event, client_key);
  resettle(database, event.report);
  // A later version, whose status follows this one's, may name another patient.
  for (std::optional key = event.report; key;) {
    mark_report_stale(database, Due::now, *key);
    key = database.value<std::optional<ReportKey>>("SELECT next FROM reports WHERE key = ?", {key});
  }
  database.run("UPDATE state SET labels_revision = labels_revision + 1");
  return id;
}

}  // namespace

Saved save(Workspace& workspace, UserId user, const Entry& entry) {
  check_entry(entry);
  Database& database = workspace.database();
  Transaction transaction(database, Access::durable);
  if (const auto first = sent_before(database, user, entry.client_key)) {
    if (first->report != entry.report || first->action != entry.action ||
        first->label != entry.label || first->flag != entry.flag || first->note != entry.note ||
        (!entry.drops_corrections && first->findings != entry.findings)) {
      throw ConflictError("that key was sent before with another answer; make a new key for each");
    }
    return outcome(database, first->id, true);
  }

  const StoredReport stored = read_report(database, user, entry.report);
  if (entry.findings) check_spans(*entry.findings, stored.report.text);
  const bool restores =
      entry.drops_corrections && std::ranges::any_of(stored.history, [&](const Event& event) {
        return event.user == user && event.findings && !event.undone;
      });
  Purpose purpose = purpose_for(database, user, entry.report);
  if (purpose == Purpose::training && held_report(database, user) != entry.report) {
    purpose = Purpose::browsing;
  }
  const EventId id =
      record(database,
             {.report = entry.report,
              .user = user,
              .action = entry.action,
              .purpose = purpose,
              .label = entry.label,
              .findings = restores ? stored.classification.reading.findings : entry.findings,
              .flag = entry.flag,
              .note = entry.note},
             entry.client_key);
  if (entry.action == Action::label && readings(stored.history).empty()) {
    const double lot = Lots(database, Lots::Use::second_reading).of(entry.report);
    database.run("UPDATE reports SET doubled = ? WHERE key = ?",
                 {lot < read_settings(workspace).double_reading_share, entry.report});
  }
  if (entry.action != Action::remark) {
    // An edit leaves the report with its second reader.
    const bool is_done = entry.label && (stored.blind || stored.standing.status != Status::single);
    database.run("DELETE FROM leases WHERE report = ? AND (user = ? OR ?)",
                 {entry.report, user, is_done});
  }
  Saved saved = outcome(database, id, false);
  transaction.commit();
  return saved;
}

Saved undo(Workspace& workspace, UserId user, EventId event) {
  Database& database = workspace.database();
  Transaction transaction(database, Access::durable);
  const auto target =
      find_event(database, "WHERE l.id = ? AND user = ? AND action <> 'undo'", {event, user});
  if (!target) throw NotFoundError("there is nothing of yours to undo");
  if (target->undone) return outcome(database, target->id, true);
  record(database,
         {.report = target->report,
          .user = user,
          .action = Action::undo,
          .purpose = target->purpose,
          .undoes = target->id},
         {});
  lease(workspace, user, target->report);
  Saved saved = outcome(database, target->id, false);
  transaction.commit();
  return saved;
}

Page<HistoryItem> list_history(Workspace& workspace, std::optional<UserId> user, Paging paging) {
  check_paging(paging);
  Database& database = workspace.database();
  const std::string from = user ? "FROM standing_labels WHERE user = ?1"
                                : "FROM standing_labels WHERE user > 0 AND ?1 IS NULL";
  const Transaction moment(database, Access::read);
  Page<HistoryItem> page{.total = database.value<std::size_t>("SELECT count(*) " + from, {user})};
  for (const EventId id :
       database.column<EventId>("SELECT id " + from + " ORDER BY id DESC LIMIT ?2 OFFSET ?3",
                                {user, paging.limit, paging.offset})) {
    const Event event = *find_event(database, "WHERE l.id = ?", {id});
    page.items.push_back({event, read_summary(database, user, event.report)});
  }
  return page;
}

}  // namespace clotscan::workspace
