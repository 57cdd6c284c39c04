#include "tools/workspace/apply.h"

#include "corpora/batch_pipeline.h"
#include "tools/workspace/derive.h"
#include "tools/workspace/deriving/stale.h"
#include "tools/workspace/storage/log_lines.h"
#include "tools/workspace/storage/long_job.h"
#include "tools/workspace/storage/report_rows.h"
#include "tools/workspace/stored_models.h"

namespace clotscan::workspace {
namespace {

struct Batch : ClassifiedReports {
  std::span<const ReportKey> keys;
};

void store(Database& database, std::int64_t run, const Batch& batch) {
  Transaction transaction(database, Access::bulk);
  for (std::size_t i = 0; i < batch.keys.size(); ++i) {
    add_classification(database, run, batch.keys[i], batch.predictions[i], batch.findings[i]);
  }
  database.run(R"(
    INSERT INTO class_changes SELECT ?1, key, was.label, now.label FROM current_reports
    CROSS JOIN current_classifications AS was ON was.report = key
    CROSS JOIN classifications AS now ON now.run = ?1 AND now.report = key
    WHERE key BETWEEN ?2 AND ?3 AND was.label IS NOT now.label)",
               {run, batch.keys.front(), batch.keys.back()});
  mark_stale(database, Due::on_publishing, R"(
    SELECT patient, encounter, key FROM current_reports
    CROSS JOIN current_classifications AS was ON was.report = key
    CROSS JOIN classifications AS now ON now.run = ?1 AND now.report = key
    WHERE key BETWEEN ?2 AND ?3 AND
      (was.label, was.review_reason, was.side, was.acuity, was.evidence_begin, was.findings) IS NOT
      (now.label, now.review_reason, now.side, now.acuity, now.evidence_begin, now.findings))",
             {run, batch.keys.front(), batch.keys.back()});
  transaction.commit();
}

}  // namespace

Application apply_model(Workspace& workspace, Actor actor, std::optional<ModelId> model,
                        const ApplyOptions& options) {
  Database& database = workspace.database();
  const LongJob job(database);
  Workers workers(load_classifier(workspace, model), options.threads);
  const auto run = database.value("SELECT run + 1 FROM state");
  const auto keys = database.column<ReportKey>("SELECT key FROM reports ORDER BY key");

  // The pipeline reads while it writes.
  Workspace source(workspace.path());
  std::span<const ReportKey> unread = keys;
  std::size_t done = 0;
  run_pipeline(
      workers.count(), Batch{},
      [&](Batch& batch) {
        read_batch(source.database(), unread, 256, batch.reports);
        batch.keys = unread.first(batch.reports.size());
        unread = unread.subspan(batch.keys.size());
        return !batch.keys.empty();
      },
      [&](Batch& batch, std::size_t worker) { workers.classify(batch, worker); },
      [&](const Batch& batch) {
        store(database, run, batch);
        done += batch.keys.size();
        if (options.on_progress) options.on_progress(done, keys.size());
      });

  Transaction transaction(database, Access::durable);
  database.run("INSERT INTO runs SELECT ?, ?, ?, ?, size FROM state",
               {run, model, workers.info().model, database.now()});
  database.run("UPDATE state SET run = ?, generation = generation + 1", {run});
  Application application = *last_application(workspace);
  add_log_line(database, actor, "apply",
               fmt::format("{}: {} of {} reports changed class", application.name,
                           application.changed, application.reports));
  transaction.commit();
  derive_if_possible(workspace);
  return application;
}

std::int64_t count_applications(Workspace& workspace) {
  return workspace.database().value("SELECT run FROM state");
}

std::optional<Application> last_application(Workspace& workspace) {
  Database& database = workspace.database();
  const Transaction moment(database, Access::read);
  Application last;
  if (!database.query("SELECT model, name, time, reports FROM runs JOIN state USING (run)")
           .next(last.model, last.name, last.time, last.reports)) {
    return std::nullopt;
  }
  last.changed =
      database.value<std::size_t>("SELECT count(*) FROM class_changes JOIN state USING (run)");
  return last;
}

Page<ClassChange> list_class_changes(Workspace& workspace, Actor viewer, Paging paging) {
  check_paging(paging);
  Database& database = workspace.database();
  const std::string from = "FROM class_changes WHERE run = (SELECT run FROM state) ";
  Page<ClassChange> page{.total = database.value<std::size_t>("SELECT count(*) " + from)};
  std::vector<ReportKey> keys;
  ClassChange change;
  for (Rows rows = database.query(
           "SELECT report, old_label, new_label " + from + "ORDER BY report LIMIT ? OFFSET ?",
           {paging.limit, paging.offset});
       rows.next(change.report.key, change.before, change.after);) {
    keys.push_back(change.report.key);
    page.items.push_back(change);
  }
  auto item = page.items.begin();
  for (ReportSummary& report : summarize(workspace, viewer, keys)) {
    if (report.blind) *item = {};
    (item++)->report = std::move(report);
  }
  return page;
}

}  // namespace clotscan::workspace
