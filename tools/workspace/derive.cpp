#include "tools/workspace/derive.h"

#include <unordered_set>

#include "tools/workspace/deriving/episode_rows.h"
#include "tools/workspace/deriving/stale.h"
#include "tools/workspace/episode_settings.h"
#include "tools/workspace/hospital_clock.h"
#include "tools/workspace/watching/inpatients.h"

namespace clotscan::workspace {
namespace {

// Labels wait for one transaction at most.
constexpr std::size_t changes_at_a_time = 100;

// The records that have been derived since the marks at hand were made.
class Fresh {
 public:
  [[nodiscard]] bool has(const Subject& subject) const {
    const auto& [patient, encounter, report] = subject;
    if (patient.empty() && encounter.empty()) return false;
    return (patient.empty() || patients_.contains(patient)) &&
           (encounter.empty() || encounters_.contains(encounter));
  }

  void add(const PatientRecord& record) {
    patients_.insert(record.patients.begin(), record.patients.end());
    for (const auto& [key, known] : record.encounters) encounters_.insert(key);
  }

 private:
  std::unordered_set<std::string> patients_;
  std::unordered_set<std::string> encounters_;
};

std::vector<Subject> take_marks(Database& database, std::int64_t generation, std::int64_t last,
                                std::size_t count) {
  std::vector<Subject> marks;
  Rows rows = database.query(
      "DELETE FROM stale WHERE id IN (SELECT id FROM stale WHERE due <= ? AND +id <= ? LIMIT ?) "
      "RETURNING patient, encounter, report",
      {generation, last, count});
  for (Subject one; rows.next(one.patient, one.encounter, one.report);) marks.push_back(one);
  return marks;
}

std::size_t count_due(Database& database) {
  return database.value<std::size_t>(
      "SELECT count(*) FROM stale WHERE due <= (SELECT generation FROM state)");
}

// The audit begins with the first encounter or diagnosis.
bool is_auditing(Database& database) {
  return database.value<bool>(
      "SELECT 1 FROM state WHERE auditing OR EXISTS (SELECT 1 FROM current_encounters) OR "
      "EXISTS (SELECT 1 FROM current_code_lists)");
}

// It must then see the reports whose marks were worked off without it.
void start_audit_if_due(Database& database) {
  if (database.value<bool>("SELECT auditing FROM state") || !is_auditing(database)) return;
  Transaction transaction(database, Access::bulk);
  if (database.run("UPDATE state SET auditing = 1 WHERE NOT auditing") == 0) return;
  mark_stale(database, Due::now, R"(
    SELECT patient, encounter, key FROM current_reports WHERE key NOT IN (
      SELECT report FROM stale WHERE report NOT NULL AND due <= (SELECT generation FROM state)))");
  transaction.commit();
}

// Before the audit begins, only episodes are derived. Most marks are then of a negative report
// whose patient has none, and need no look at the record. A report without a patient takes its
// encounter's, so a change to that encounter is always looked at.
void drop_idle_marks(Database& database, std::int64_t generation, std::int64_t last) {
  constexpr std::int64_t marks_at_a_time = 10'000;
  for (auto from = database.value("SELECT min(id) FROM stale"); from > 0 && from <= last;
       from += marks_at_a_time) {
    Transaction transaction(database, Access::bulk);
    if (is_auditing(database)) return;
    database.run(R"(
      DELETE FROM stale AS s WHERE id BETWEEN ?1 AND ?2 AND +due <= ?3
        AND NOT EXISTS (
          SELECT 1 FROM reports AS r CROSS JOIN current_classifications AS c ON c.report = r.key
          WHERE r.key = s.report AND coalesce(r.label, c.label) <> 'no_vte')
        AND iif(s.patient = '',
          s.encounter = '' AND NOT EXISTS (
            SELECT 1 FROM episodes WHERE patient IS NULL AND first_report = s.report),
          NOT EXISTS (SELECT 1 FROM patients WHERE patient = s.patient) AND (
            s.encounter = '' OR s.encounter NOT IN (SELECT encounter FROM reports WHERE patient = ''))))",
                 {from, std::min(last, from + marks_at_a_time - 1), generation});
    transaction.commit();
  }
}

}  // namespace

std::size_t derive(Workspace& workspace, std::size_t most, const DeriveProgress& on_progress) {
  Database& database = workspace.database();
  start_audit_if_due(database);
  std::int64_t generation = 0;
  std::int64_t last = 0;
  if (!database
           .query("SELECT generation, (SELECT max(id) FROM stale) FROM state "
                  "WHERE EXISTS (SELECT 1 FROM stale WHERE due <= generation)")
           .next(generation, last)) {
    return 0;
  }
  if (!is_auditing(database)) drop_idle_marks(database, generation, last);
  Auditor auditor(workspace);
  Fresh fresh;
  const std::size_t total = on_progress ? count_due(database) : 0;
  for (std::size_t done = 0; done < most;) {
    Transaction transaction(database, Access::bulk);
    const auto marks =
        take_marks(database, generation, last, std::min(most - done, changes_at_a_time));
    if (marks.empty()) break;
    auditor.follow_settings();
    const surveillance::EpisodeSettings settings = read_episode_settings(workspace);
    const auto now = hospital_now(workspace);
    const bool auditing = is_auditing(database);
    for (const Subject& subject : marks) {
      if (auditing && subject.report) close_if_withdrawn(database, *subject.report);
      if (fresh.has(subject)) continue;
      const PatientRecord record = read_record(database, subject, auditor.edition());
      const Examinations examinations = auditor.examine(record);
      if (auditing) auditor.store(record, examinations);
      store_episodes(database, subject, record,
                     split_by_patient(record, examinations, auditor.codes()), settings);
      note_inpatients(database, record, now);
      fresh.add(record);
    }
    transaction.commit();
    done += marks.size();
    if (on_progress) on_progress(done, total);
  }
  return count_due(database);
}

std::optional<std::string> derive_if_possible(Workspace& workspace,
                                              const DeriveProgress& on_progress) {
  try {
    derive(workspace, all_changes, on_progress);
    score_inpatients(workspace);
    return std::nullopt;
  } catch (const StorageError& error) {
    return error.what();  // The marks are still there.
  }
}

}  // namespace clotscan::workspace
