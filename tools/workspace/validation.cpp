#include "tools/workspace/validation.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "tools/workspace/settings.h"
#include "tools/workspace/storage/lots.h"

namespace clotscan::workspace {
namespace {

// The sample grows in steps, as each draw passes over the whole archive.
constexpr double step = 100;

struct Plan {
  std::size_t count = 0;
  std::size_t archive = 0;
  std::int64_t draw = 0;
  std::int64_t reports_revision = 0;

  bool operator==(const Plan&) const = default;
};

// Unset while the last draw still serves.
std::optional<Plan> plan_draw(Workspace& workspace) {
  const double share = read_settings(workspace).validation_share;
  Plan plan;
  double first_readings = 0;
  std::size_t last_count = 0;
  std::size_t last_archive = 0;
  workspace.database()
      .query(
          "SELECT size, draws + 1, reports_revision, first_readings, sample_size, sampled_from "
          "FROM state")
      .next(plan.archive, plan.draw, plan.reports_revision, first_readings, last_count,
            last_archive);
  const double wanted = std::min((std::floor(share * first_readings / step) + 2) * step,
                                 std::floor(share * static_cast<double>(plan.archive)));
  plan.count = std::max(static_cast<std::size_t>(wanted), last_count);
  const bool serves = plan.count == last_count && (plan.archive == last_archive || plan.count == 0);
  return serves ? std::nullopt : std::optional(plan);
}

struct Members {
  std::vector<std::pair<double, ReportKey>> by_lot;
  std::size_t drawn = 0;
};

struct Draw {
  std::vector<ReportKey> keys;
  std::map<active::Stratum, Members> strata;
};

// The loop's own draw shares the places out among the strata. The reports that fill them are those
// with the lowest lots, so that a draw from a grown archive keeps most of the one before.
Draw draw(Database& database, std::size_t count) {
  const Lots lots(database, Lots::Use::validation);
  Draw result;
  std::vector<active::Stratum> strata;
  Rows rows = database.query("SELECT key, origin, stratum FROM current_reports");
  ReportKey key{};
  ReportKey origin{};
  for (active::Stratum stratum{}; rows.next(key, origin, stratum);) {
    strata.push_back(stratum);
    result.strata[stratum].by_lot.emplace_back(lots.of(origin), key);
  }
  for (auto& [stratum, members] : result.strata) {
    auto& all = members.by_lot;
    std::ranges::partial_sort(
        all, all.begin() + static_cast<std::ptrdiff_t>(std::min(count, all.size())));
  }
  for (const active::PoolIndex place : active::draw_validation_sample(strata, count, 0)) {
    Members& members = result.strata[strata[place]];
    result.keys.push_back(members.by_lot[members.drawn++].second);
  }
  return result;
}

}  // namespace

bool extend_validation_sample(Workspace& workspace) {
  Database& database = workspace.database();
  const auto plan = plan_draw(workspace);
  if (!plan) return false;
  const Draw drawn = draw(database, plan->count);

  Transaction transaction(database, Access::quick);
  // Another connection may have drawn or imported meanwhile.
  if (plan_draw(workspace) != plan) return false;
  for (std::size_t position = 0; position < drawn.keys.size(); ++position) {
    database.run(
        "REPLACE INTO validation SELECT origin, key, wording, ?, ? FROM reports WHERE key = ?",
        {plan->draw, position, drawn.keys[position]});
  }
  for (const auto& [stratum, members] : drawn.strata) {
    database.run("INSERT INTO validation_draws VALUES (?, ?, ?, ?, ?)",
                 {plan->draw, stratum, database.now(), members.by_lot.size(), members.drawn});
  }
  database.run("UPDATE state SET draws = ?, sample_size = ?, sampled_from = ?",
               {plan->draw, plan->count, plan->archive});
  transaction.commit();
  return true;
}

ValidationSample read_validation_sample(Workspace& workspace) {
  Database& database = workspace.database();
  const Transaction moment(database, Access::read);
  ValidationSample sample;
  Rows rows = database.query("SELECT key, stratum FROM current_reports ORDER BY key");
  active::Stratum stratum = 0;
  for (ReportKey key{}; rows.next(key, stratum);) {
    sample.keys.push_back(key);
    sample.strata.push_back(stratum);
  }
  for (const ReportKey key : select_reports(workspace, Selection::labelled_sample)) {
    sample.labelled.push_back(
        {key, database.value<Label>("SELECT label FROM reports WHERE key = ?", {key})});
  }
  return sample;
}

}  // namespace clotscan::workspace
