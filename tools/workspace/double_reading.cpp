#include "tools/workspace/double_reading.h"

#include "models/class_names.h"
#include "models/metrics/kappa.h"
#include "tools/workspace/storage/events.h"

namespace clotscan::workspace {
namespace {

std::size_t count_current(Database& database, const std::string& condition) {
  return database.value<std::size_t>("SELECT count(*) FROM current_reports WHERE " + condition);
}

}  // namespace

Agreement measure_agreement(Workspace& workspace) {
  Database& database = workspace.database();
  const Transaction moment(database, Access::read);
  Agreement agreement{.matrix = metrics::ConfusionMatrix(models::seven_classes()),
                      .disputed = count_current(database, "status = 'disputed'")};
  // The first reader's label is the one that stood when the second reader answered.
  Rows rows = database.query(R"(
    SELECT min(second.id), second.label, (
      SELECT label FROM standing_labels
      WHERE report = second.report AND id < second.id AND user <> second.user AND action = 'label'
      ORDER BY id DESC LIMIT 1)
    FROM standing_labels AS second
    WHERE user > 0 AND purpose = 'second_reading' AND action = 'label' GROUP BY +report)");
  EventId id{};
  Label second{};
  for (std::optional<Label> first; rows.next(id, second, first);) {
    if (!first) continue;
    agreement.matrix.add(static_cast<std::size_t>(*first), static_cast<std::size_t>(second));
  }
  agreement.kappa = metrics::cohens_kappa(agreement.matrix);
  return agreement;
}

Page<Dispute> list_disputes(Workspace& workspace, Actor viewer, Paging paging) {
  check_paging(paging);
  Database& database = workspace.database();
  const auto keys = database.column<ReportKey>(
      "SELECT key FROM current_reports WHERE status = 'disputed' ORDER BY +key LIMIT ? OFFSET ?",
      {paging.limit, paging.offset});
  Page<Dispute> page{.total = count_current(database, "status = 'disputed'")};
  for (ReportSummary& report : summarize(workspace, viewer, keys)) {
    const std::vector<Event> history = read_history(database, report.key);
    Dispute& dispute = page.items.emplace_back(std::move(report));
    for (const Event* reading : readings(history)) dispute.readings.push_back(*reading);
  }
  return page;
}

}  // namespace clotscan::workspace
