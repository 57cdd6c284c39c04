#include "tools/workspace/storage/long_job.h"

#include "tools/workspace/storage/clinical_rows.h"
#include "tools/workspace/storage/stored_findings.h"

namespace clotscan::workspace {
namespace {

constexpr std::int64_t reports_at_a_time = 500;

// False if there were none.
bool remove_last_unpublished(Database& database) {
  const auto from = database.value(
      "SELECT min(key) FROM (SELECT key FROM reports WHERE key > (SELECT published FROM state) "
      "ORDER BY key DESC LIMIT ?)",
      {reports_at_a_time});
  if (from == 0) return false;
  Transaction transaction(database, Access::bulk);
  for (const char* sql :
       {"UPDATE reports SET next = NULL WHERE key IN (SELECT previous FROM reports WHERE key >= ?)",
        "DELETE FROM classifications WHERE run = (SELECT run FROM state) AND report >= ?",
        "DELETE FROM words WHERE rowid IN (SELECT key FROM reports WHERE key >= ?)",
        "DELETE FROM texts WHERE report >= ?", "DELETE FROM labels WHERE report >= ?",
        "DELETE FROM reports WHERE key >= ?"}) {
    database.run(sql, {from});
  }
  transaction.commit();
  return true;
}

void remove_run(Database& database, std::string_view table, std::int64_t run) {
  const std::string sql = fmt::format(
      "DELETE FROM {0} WHERE run = ?1 AND report <= (SELECT min(report) FROM {0} WHERE run = ?1) + "
      "?2",
      table);
  while (database.value<bool>(fmt::format("SELECT 1 FROM {} WHERE run = ?", table), {run})) {
    Transaction transaction(database, Access::bulk);
    database.run(sql, {run, 4 * reports_at_a_time});
    transaction.commit();
  }
}

// Makes `change` to the rows that `keys` selects, until it selects none. {} is the table in both.
void repeat(Database& database, std::string_view table, std::string_view change,
            std::string_view keys) {
  const std::string some = fmt::format(fmt::runtime(keys), table);
  while (database.value<bool>(fmt::format("SELECT EXISTS ({})", some))) {
    Transaction transaction(database, Access::bulk);
    database.run(
        fmt::format("{} WHERE key IN ({})", fmt::format(fmt::runtime(change), table), some));
    transaction.commit();
  }
}

void remove_unpublished_rows(Database& database, std::string_view table) {
  // Keys rise with generations, so what was never published is at the end.
  repeat(database, table, "DELETE FROM {}",
         "SELECT key FROM (SELECT key, added FROM {} ORDER BY key DESC LIMIT 1000) "
         "WHERE added > (SELECT generation FROM state)");
}

void remove_hidden_rows(Database& database, std::string_view table) {
  remove_unpublished_rows(database, table);
  repeat(database, table, "UPDATE {} SET removed = NULL",
         "SELECT key FROM {} WHERE removed > (SELECT generation FROM state) LIMIT 1000");
  repeat(database, table, "DELETE FROM {}",
         "SELECT key FROM {} WHERE removed <= (SELECT generation FROM state) LIMIT 1000");
}

}  // namespace

LongJob::LongJob(Database& database)
    : database_(database), claim_(database.turns(), Turns::Kind::long_job) {
  clear_away();
}

LongJob::~LongJob() {
  try {
    clear_away();
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch)
    // As on a full disk. What is left is out of sight, and the next job clears it.
  }
}

void LongJob::clear_away() {
  while (remove_last_unpublished(database_)) {
  }
  const auto run = database_.value("SELECT run FROM state");
  for (const std::string_view table : {"classifications", "class_changes"}) {
    for (const std::int64_t other : {run - 1, run + 1}) remove_run(database_, table, other);
  }
  for (const std::string_view table : clinical_tables) remove_hidden_rows(database_, table);
  for (const std::string_view table : {"report_sendings", "result_sendings"}) {
    remove_unpublished_rows(database_, table);
  }
}

Workers::Workers(std::unique_ptr<const models::ReportClassifier> classifier, std::size_t threads)
    : classifier_(std::move(classifier)), workers_(*classifier_, threads) {}

void Workers::classify(ClassifiedReports& batch, std::size_t worker) {
  workers_.classify(worker, batch.reports, batch.predictions);
  batch.findings.clear();
  for (const models::Prediction& prediction : batch.predictions) {
    batch.findings.push_back(encode_findings(prediction.reading.findings));
  }
}

}  // namespace clotscan::workspace
