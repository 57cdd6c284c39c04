#include "tools/workspace/derive.h"

#include <unordered_set>

#include "tools/workspace/deriving/audit_cases.h"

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

}  // namespace

std::size_t derive(Workspace& workspace, std::size_t most, const DeriveProgress& on_progress) {
  Database& database = workspace.database();
  std::int64_t generation = 0;
  std::int64_t last = 0;
  if (!database
           .query("SELECT generation, (SELECT max(id) FROM stale) FROM state "
                  "WHERE EXISTS (SELECT 1 FROM stale WHERE due <= generation) AND ("
                  "EXISTS (SELECT 1 FROM current_encounters) OR "
                  "EXISTS (SELECT 1 FROM current_code_lists))")
           .next(generation, last)) {
    return 0;
  }
  Auditor auditor(workspace);
  Fresh fresh;
  const std::size_t total = on_progress ? count_due(database) : 0;
  for (std::size_t done = 0; done < most;) {
    Transaction transaction(database, Access::bulk);
    const auto marks =
        take_marks(database, generation, last, std::min(most - done, changes_at_a_time));
    if (marks.empty()) break;
    auditor.follow_settings();
    for (const Subject& subject : marks) {
      if (fresh.has(subject)) continue;
      const PatientRecord record = read_record(database, subject, auditor.edition());
      auditor.store(record);
      fresh.add(record);
    }
    transaction.commit();
    done += marks.size();
    if (on_progress) on_progress(done, total);
  }
  return count_due(database);
}

void derive_if_possible(Workspace& workspace, const DeriveProgress& on_progress) {
  try {
    derive(workspace, all_changes, on_progress);
  } catch (const StorageError&) {  // NOLINT(bugprone-empty-catch)
    // The marks are still there.
  }
}

}  // namespace clotscan::workspace
