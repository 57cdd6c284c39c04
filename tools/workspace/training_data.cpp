#include "tools/workspace/training_data.h"

#include "models/prediction_table.h"
#include "tools/workspace/storage/report_rows.h"

namespace clotscan::workspace {
namespace {

// The sample's own texts are among these.
const std::string held_out = "wording IN (SELECT wording FROM validation)";

// Only a beginning of the latest draw is a random sample. Further on, those that have a label got
// it for a reason: the model asked, someone searched, or their file had one. So it ends at the
// first report that has not been handed out.
const std::string in_labelled_sample = R"(label IS NOT NULL AND key IN (
  WITH latest AS (SELECT * FROM validation WHERE draw = (SELECT draws FROM state))
  SELECT report FROM latest WHERE position < (
    SELECT coalesce(min(position), (SELECT sample_size FROM state))
    FROM latest CROSS JOIN current_reports AS r ON r.key = latest.report
    WHERE r.status = 'unlabelled' AND r.key NOT IN (SELECT report FROM leases) AND NOT EXISTS (
      SELECT 1 FROM standing_labels WHERE report = r.key AND action = 'skip'))))";

std::string condition(Selection selection) {
  switch (selection) {
    case Selection::labelled:
      return "label IS NOT NULL";
    case Selection::training:
      return "NOT " + held_out;
    case Selection::labelled_training:
      return "label IS NOT NULL AND NOT " + held_out;
    case Selection::labelled_sample:
      return in_labelled_sample;
    default:
      return "TRUE";
  }
}

std::vector<ReportKey> keys_where(Database& database, const std::string& condition) {
  return database.column<ReportKey>("SELECT key FROM current_reports WHERE " + condition +
                                    " ORDER BY key");
}

}  // namespace

Revision read_revision(Workspace& workspace) {
  Revision revision;
  workspace.database()
      .query("SELECT reports_revision, labels_revision, draws FROM state")
      .next(revision.reports, revision.labels, revision.validation);
  return revision;
}

std::vector<ReportKey> select_reports(Workspace& workspace, Selection selection) {
  return keys_where(workspace.database(), condition(selection));
}

bool any_report_has(Workspace& workspace, std::string Report::* field) {
  for (const auto& [column, member] : models::identifying_fields) {
    if (member != field) continue;
    return workspace.database().value<bool>(
        fmt::format("SELECT 1 FROM current_reports WHERE {} <> ''", column));
  }
  return true;
}

void visit_reports(Workspace& workspace, std::span<const ReportKey> keys,
                   const std::function<void(std::span<const Report>)>& visitor) {
  std::vector<Report> batch;
  while (!keys.empty()) {
    read_batch(workspace.database(), keys, 1000, batch);
    keys = keys.subspan(batch.size());
    visitor(batch);
  }
}

TrainingLabels read_training_labels(Workspace& workspace) {
  Database& database = workspace.database();
  const Transaction moment(database, Access::read);
  TrainingLabels found{
      .held_out = keys_where(database, held_out),
      .skipped = keys_where(database,
                            "label IS NULL AND key IN (SELECT report FROM standing_labels "
                            "WHERE user > 0 AND action = 'skip')")};
  Rows rows = database.query(
      "SELECT key, label FROM current_reports "
      "WHERE status IN ('imported', 'single', 'agreed', 'adjudicated') AND NOT " +
      held_out + " ORDER BY last_event, key");
  for (KeyedLabel one; rows.next(one.key, one.label);) found.labels.push_back(one);
  return found;
}

}  // namespace clotscan::workspace
