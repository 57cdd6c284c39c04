#include "tools/workspace/reports.h"

#include "tools/workspace/storage/log_lines.h"
#include "tools/workspace/storage/report_rows.h"

namespace clotscan::workspace {

models::Prediction Classification::prediction() const {
  return {.label = label ? name(*label) : "",
          .probability = probability,
          .review_reason = review_reason,
          .reading = reading};
}

StoredReport view_report(Workspace& workspace, Actor viewer, ReportKey key) {
  Database& database = workspace.database();
  Transaction transaction(database, Access::quick);
  StoredReport report = read_report(database, viewer, key);
  add_log_line(database, viewer, "view", {}, key);
  transaction.commit();
  return report;
}

std::vector<ReportSummary> summarize(Workspace& workspace, Actor viewer,
                                     std::span<const ReportKey> keys) {
  check_paging({.limit = keys.size()});
  Database& database = workspace.database();
  std::vector<ReportSummary> summaries;
  {
    const Transaction moment(database, Access::read);
    for (const ReportKey key : keys) summaries.push_back(read_summary(database, viewer, key));
  }
  std::string ids;
  for (const ReportSummary& summary : summaries) (ids += ids.empty() ? "" : ", ") += summary.id;
  if (summaries.empty()) return summaries;
  log_view(database, viewer, "list", ids);
  return summaries;
}

}  // namespace clotscan::workspace
