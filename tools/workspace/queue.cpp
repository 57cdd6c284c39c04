#include "tools/workspace/queue.h"

#include <cmath>

#include "tools/workspace/storage/leases.h"
#include "tools/workspace/storage/log_lines.h"
#include "tools/workspace/storage/report_rows.h"
#include "tools/workspace/validation.h"

namespace clotscan::workspace {
namespace {

class Chooser {
 public:
  Chooser(Workspace& workspace, UserId user)
      : database_(workspace.database()),
        user_(user),
        validation_share_(read_settings(workspace).validation_share) {}

  std::optional<ReportKey> choose(std::span<const ReportKey> ranked) {
    if (const auto key = with_status("r.status = 'outdated'")) return key;
    if (const auto key = with_status("r.status = 'single' AND r.doubled = 1")) return key;
    auto key = is_turn_of_sample() ? from_sample() : std::nullopt;
    if (!key) key = for_training(ranked);
    if (!key) key = from_sample();
    // Texts that repeat the sample's teach nothing, but an archive is not done without them.
    if (!key) key = with_status("r.status = 'unlabelled'");
    if (key) database_.run("UPDATE state SET first_readings = first_readings + 1");
    return key;
  }

 private:
  // The first report `r` that nobody holds, and that the user has neither read nor skipped.
  std::optional<ReportKey> first_free(std::string_view source, std::string_view condition,
                                      std::string_view order, ReportKey key = {}) {
    return database_.value<std::optional<ReportKey>>(
        fmt::format("SELECT r.key FROM {} WHERE {} "
                    "AND NOT EXISTS (SELECT 1 FROM leases WHERE report = r.key AND expires > ?2) "
                    "AND NOT EXISTS (SELECT 1 FROM standing_labels WHERE report = r.key "
                    "AND +user = ?1 AND action IN ('label', 'skip')) AND ?3 IS NOT NULL {} LIMIT 1",
                    source, condition, order),
        {user_, database_.now(), key});
  }

  std::optional<ReportKey> with_status(std::string_view condition) {
    return first_free("current_reports AS r", condition, "");
  }

  std::optional<ReportKey> from_sample() {
    return first_free("validation AS v CROSS JOIN current_reports AS r ON r.key = v.report",
                      "+r.status = 'unlabelled'", "ORDER BY draw DESC, position");
  }

  std::optional<ReportKey> for_training(std::span<const ReportKey> ranked) {
    const std::string teaches =
        "r.status = 'unlabelled' AND r.wording NOT IN (SELECT wording FROM validation)";
    for (const ReportKey key : ranked) {
      if (first_free("current_reports AS r", "r.key = ?3 AND " + teaches, "", key)) return key;
    }
    return with_status(teaches);
  }

  // With a share of 0.2, every fifth.
  bool is_turn_of_sample() {
    const auto so_far = database_.value<double>("SELECT first_readings FROM state");
    return std::floor((so_far + 1) * validation_share_) > std::floor(so_far * validation_share_);
  }

  Database& database_;
  UserId user_;
  double validation_share_;
};

}  // namespace

std::optional<StoredReport> next_report(Workspace& workspace, UserId user,
                                        std::span<const ReportKey> ranked) {
  extend_validation_sample(workspace);
  Database& database = workspace.database();
  Transaction transaction(database, Access::quick);
  auto key = held_report(database, user);
  if (!key) key = Chooser(workspace, user).choose(ranked);
  if (!key) return std::nullopt;
  add_log_line(database, user, "view", {}, key);
  StoredReport report = read_report(database, user, *key);
  lease(workspace, user, *key);
  transaction.commit();
  return report;
}

void release_report(Workspace& workspace, UserId user) {
  Transaction transaction(workspace.database(), Access::quick);
  workspace.database().run("DELETE FROM leases WHERE user = ?", {user});
  transaction.commit();
}

}  // namespace clotscan::workspace
