// The exports of the two append-only records: the labels' history and the log.
#include "models/evidence.h"
#include "tools/workspace/exporting/table_file.h"
#include "tools/workspace/storage/events.h"
#include "tools/workspace/storage/log_lines.h"

namespace clotscan::workspace {

void write_history(Database& database, const ExportOptions& options, TableFile& file) {
  using enum ColumnType;
  std::vector<Column> columns{
      {"event", integer}, {"report_id"},       {"version", integer}, {"time"},
      {"user"},           {"action"},          {"purpose"},          {"label"},
      {"flag", boolean},  {"undoes", integer}, {"undone", boolean},  {"findings", json}};
  if (options.with_text) columns.push_back({"note"});
  file.start(std::move(columns));

  Rows rows = database.query(select_events +
                             "WHERE +report <= (SELECT published FROM state) ORDER BY l.id");
  for (Event event; next_event(rows, event);) {
    std::string id;
    std::int64_t version = 0;
    database.query("SELECT id, version FROM reports WHERE key = ?", {event.report})
        .next(id, version);
    RowBatch& row = file.row();
    row.integer(static_cast<std::int64_t>(event.id)).text(id).integer(version);
    row.text(to_iso(event.time)).text(event.user_name).text(name(event.action));
    row.text(event.user ? name(event.purpose) : "").text(event.label ? name(*event.label) : "");
    event.flag ? row.boolean(*event.flag) : row.null();
    event.undoes ? row.integer(static_cast<std::int64_t>(*event.undoes)) : row.null();
    row.boolean(event.undone);
    if (event.findings) {
      const auto report =
          database.value<std::string>("SELECT text FROM texts WHERE report = ?", {event.report});
      row.json(models::findings_json(*event.findings, report));
    } else {
      row.null();
    }
    if (options.with_text) row.text(event.note);
  }
}

void write_log_lines(Database& database, TableFile& file) {
  file.start(
      {{"number", ColumnType::integer}, {"time"}, {"user"}, {"action"}, {"report_id"}, {"detail"}});
  Rows rows = database.query(select_log_lines + "ORDER BY number");
  for (LogLine line; next_log_line(rows, line);) {
    RowBatch& row = file.row();
    row.integer(line.number).text(to_iso(line.time)).text(line.user_name).text(line.action);
    row.text(line.report_id).text(line.detail);
  }
}

}  // namespace clotscan::workspace
