#include "tools/workspace/watch_list.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "tools/workspace/demo_mark.h"
#include "tools/workspace/exporting/watch_table.h"
#include "tools/workspace/hospital_clock.h"
#include "tools/workspace/storage/clinical_rows.h"
#include "tools/workspace/storage/log_lines.h"
#include "tools/workspace/storage/own_files.h"
#include "tools/workspace/watching/inpatients.h"
#include "tools/workspace/watching/stored_risks.h"

namespace clotscan::workspace {
namespace {

// As many as a page may wait for.
constexpr std::size_t few_stays = 25;

// ?1 is the time of the list, ?2 the start of silence, ?3 the present and ?4 the ward. An admission
// that is yet to come is a plan.
constexpr std::string_view in_ward =
    "(admitted <= ?3 OR measured NOT NULL) AND (?4 = '' OR ward = ?4)";

std::string_view shown_if(WatchShow show) {
  constexpr std::array<std::string_view, 5> conditions{
      "seen > ?2", "seen > ?2 AND high_until > ?1",
      "seen > ?2 AND NOT has_clot AND coalesce(scored_until, ?1) <= ?1", "seen > ?2 AND has_clot",
      "seen <= ?2"};
  return conditions.at(static_cast<std::size_t>(show));
}

std::string order(WatchSort sort) {
  const auto highest = [](std::string_view risk) {
    return fmt::format("iif({0}_until > ?1, {0}, NULL) DESC", risk);
  };
  const std::array<std::string, 7> first{"has_clot",
                                         "has_clot, " + highest("risk_24h"),
                                         "has_clot, " + highest("blood"),
                                         "has_clot, improve DESC",
                                         "measured",
                                         "admitted DESC",
                                         "ward, has_clot"};
  return fmt::format("{}, {}, {}, {}, improve DESC, encounter",
                     first.at(static_cast<std::size_t>(sort)), highest("risk_12h"),
                     highest("risk_24h"), highest("blood"));
}

// The list as it stands in one transaction.
class Census {
 public:
  Census(Workspace& workspace, const WatchFilter& filter)
      : database_(workspace.database()),
        filter_(filter),
        now_(hospital_now(workspace)),
        as_of_(std::min(now_, database_.value<LocalTime>(
                                  "SELECT max(latest, coalesce((SELECT max(seen) FROM watch WHERE "
                                  "admitted <= ?1 OR measured NOT NULL), 0)) FROM watch_clock",
                                  {now_}))) {}

  void summarise(WatchList& list) const {
    list.counts = {count(WatchShow::all), count(WatchShow::high), count(WatchShow::not_scored),
                   count(WatchShow::clot), count(WatchShow::silent)};
    list.total = count(filter_.show);
    list.wards = database_.column<std::string>(
        "SELECT DISTINCT ward FROM watch WHERE seen > ? AND ward <> '' ORDER BY 1",
        {as_of_ - silence});
    if (as_of_ == LocalTime()) return;
    list.feed = {as_of_, hours_since(as_of_), now_ - as_of_ > oldest_feed};
  }

  void for_each(Paging paging, const std::function<void(WatchRow)>& see) const {
    Rows rows = select("encounter, measured, details", filter_.show, order(filter_.sort), paging);
    std::string_view encounter;
    std::string_view details;
    for (std::optional<LocalTime> measured; rows.next(encounter, measured, details);) {
      WatchRow row{.patient = database_.value<std::optional<PatientNumber>>(
                       "SELECT patient FROM stays WHERE encounter = ?", {encounter}),
                   .stay = unpack_risks(details),
                   .measured = measured};
      row.stay.encounter =
          find_encounter(database_, Version::current, encounter).value_or(Encounter{});
      if (measured) row.data_age_hours = hours_since(*measured);
      for (Forecast* forecast : {&row.stay.risk_12h, &row.stay.risk_24h, &row.stay.blood}) {
        if (!forecast->until || *forecast->until > as_of_) continue;
        *forecast = {.why_not = "no recent measurement", .measured = forecast->measured};
      }
      see(std::move(row));
    }
  }

 private:
  [[nodiscard]] Rows select(std::string_view columns, WatchShow show, std::string_view order_by,
                            Paging paging) const {
    return database_.query(
        fmt::format("SELECT {} FROM watch WHERE {} AND {} ORDER BY {} LIMIT ?5 OFFSET ?6", columns,
                    shown_if(show), in_ward, order_by),
        {as_of_, as_of_ - silence, now_, filter_.ward, paging.limit, paging.offset});
  }

  [[nodiscard]] std::size_t count(WatchShow show) const {
    std::size_t total = 0;
    select("count(*)", show, "1", {}).next(total);
    return total;
  }

  [[nodiscard]] double hours_since(LocalTime time) const {
    return std::max(0.0, std::chrono::duration<double, std::ratio<3600>>(now_ - time).count());
  }

  Database& database_;
  const WatchFilter& filter_;
  LocalTime now_;
  LocalTime as_of_;
};

}  // namespace

std::string_view name(WatchShow show) {
  constexpr std::array names{"all", "high", "not_scored", "clot", "silent"};
  return names.at(static_cast<std::size_t>(show));
}

std::string_view name(WatchSort sort) {
  constexpr std::array names{"risk_12h", "risk_24h", "blood", "improve",
                             "data_age", "admitted", "ward"};
  return names.at(static_cast<std::size_t>(sort));
}

WatchList list_inpatients(Workspace& workspace, Actor viewer, const WatchFilter& filter,
                          Paging paging) {
  check_paging(paging);
  Database& database = workspace.database();
  WatchList list;
  list.pending = derive(workspace, few_changes);
  list.pending += score_inpatients(workspace, few_stays);
  std::vector<std::string> names;
  {
    const Transaction moment(database, Access::read);
    const Census census(workspace, filter);
    census.summarise(list);
    census.for_each(paging, [&](WatchRow row) {
      names.push_back("encounter " + row.stay.encounter.id);
      list.items.push_back(std::move(row));
    });
  }
  if (names.empty()) return list;
  log_view(database, viewer, "watch_list", fmt::format("{}", fmt::join(names, ", ")));
  return list;
}

WatchList export_inpatients(Workspace& workspace, Actor actor, const WatchFilter& filter,
                            const std::string& path, TableFormat format) {
  refuse_workspaces(workspace, path);
  // First, since rows that go to a pipe have left even if the export then fails.
  write_log(workspace, actor, "export", "watch list");
  derive(workspace);
  score_inpatients(workspace);
  const Transaction moment(workspace.database(), Access::read);
  const Census census(workspace, filter);
  WatchList list;
  census.summarise(list);
  TableFile file(path, format, is_demo(workspace));
  file.start(watch_columns());
  census.for_each({.limit = list.total},
                  [&](const WatchRow& row) { add_watch_row(row, list.feed, file.row()); });
  file.finish();
  return list;
}

}  // namespace clotscan::workspace
