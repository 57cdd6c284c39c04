// The patients who are in hospital, by their risk of a clot (see docs/watch-list.md).
#pragma once

#include "corpora/table/row_batch.h"
#include "tools/workspace/patients.h"
#include "tools/workspace/stay_risks.h"

namespace clotscan::workspace {

// A stay with no discharge and no record for this long has probably ended.
inline constexpr std::chrono::days silence(30);
// A nightly feed that is older has missed a night.
inline constexpr std::chrono::hours oldest_feed(36);

// All but the last leave out the silent stays.
enum class WatchShow : std::uint8_t { all, high, not_scored, clot, silent };
enum class WatchSort : std::uint8_t {
  risk_12h,
  risk_24h,
  blood,
  improve,
  data_age,
  admitted,
  ward
};

// Each is spelt as in the code.
std::string_view name(WatchShow show);
std::string_view name(WatchSort sort);
constexpr WatchShow last(WatchShow) { return WatchShow::silent; }
constexpr WatchSort last(WatchSort) { return WatchSort::ward; }

struct WatchFilter {
  std::string ward;  // Empty: any.
  WatchShow show = WatchShow::all;
  WatchSort sort = WatchSort::risk_12h;
};

struct WatchRow {
  std::optional<PatientNumber> patient;
  StayRisks stay;  // With a clot, it has no risks. Nor has it those that have lapsed.
  std::optional<LocalTime> measured;
  std::optional<double> data_age_hours;
};

struct WatchCounts {
  std::size_t all = 0;
  std::size_t high = 0;
  std::size_t not_scored = 0;
  std::size_t clot = 0;
  std::size_t silent = 0;
};

// How far the records have come.
struct FeedState {
  std::optional<LocalTime> as_of;
  std::optional<double> age_hours;
  bool out_of_date = false;  // The list is of that time, and not of today.
};

struct WatchList : Page<WatchRow> {
  std::size_t pending = 0;  // Changes that are not reflected yet.
  FeedState feed;
  WatchCounts counts;  // In the filter's ward.
  std::vector<std::string> wards;
};

// Works off a few changes first, and logs who is on the page.
WatchList list_inpatients(Workspace& workspace, Actor viewer, const WatchFilter& filter,
                          Paging paging);

// Works off all changes first. `path` is as for TableWriter. Returns what it wrote, without items.
WatchList export_inpatients(Workspace& workspace, Actor actor, const WatchFilter& filter,
                            const std::string& path, TableFormat format);

}  // namespace clotscan::workspace
