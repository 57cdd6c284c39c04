#include "tools/workspace/exporting/watch_table.h"

#include <fmt/ranges.h>

#include <cmath>

namespace clotscan::workspace {
namespace {

void add_forecast(const Forecast& forecast, RowBatch& cells) {
  if (forecast.value) {
    cells.real(std::rint(*forecast.value * 1e6) / 1e6).boolean(forecast.high);
    cells.text(to_text(forecast.reasons));
  } else {
    cells.null().null().text(forecast.why_not);
  }
}

void add_improve(const ScoreItems& items, RowBatch& cells) {
  std::vector<std::string_view> unknown = improve_score().items();
  std::erase_if(unknown, [&](std::string_view item) { return items.contains(item); });
  const ScoreRange range = improve_score().score(items);
  cells.integer(range.low).integer(range.high).text(fmt::format("{}", fmt::join(unknown, "; ")));
}

}  // namespace

std::vector<Column> watch_columns() {
  std::vector<Column> columns{{"encounter_id"}, {"patient_id"},
                              {"ward"},         {"admitted"},
                              {"clot"},         {"report_waiting", ColumnType::boolean},
                              {"time"}};
  for (const std::string part : {"12h", "24h", "blood"}) {
    columns.insert(columns.end(), {{"risk_" + part, ColumnType::real},
                                   {"high_" + part, ColumnType::boolean},
                                   {"reasons_" + part}});
  }
  columns.insert(columns.end(), {{"improve_low", ColumnType::integer},
                                 {"improve_high", ColumnType::integer},
                                 {"improve_unknown"},
                                 {"data_age_hours", ColumnType::real},
                                 {"out_of_date", ColumnType::boolean}});
  return columns;
}

void add_watch_row(const WatchRow& row, const FeedState& feed, RowBatch& cells) {
  const StayRisks& stay = row.stay;
  const Encounter& encounter = stay.encounter;
  cells.text(encounter.id).text(encounter.patient_id).text(encounter.ward);
  cells.text(time_text(encounter.admitted));
  cells.text(stay.clot ? name(stay.clot->label) : "").boolean(stay.unread);
  cells.text(to_string(Time{stay.scored_at, true}));
  for (const Forecast* one : {&stay.risk_12h, &stay.risk_24h, &stay.blood})
    add_forecast(*one, cells);
  add_improve(stay.improve, cells);
  row.data_age_hours ? cells.real(std::rint(*row.data_age_hours * 10) / 10) : cells.null();
  cells.boolean(feed.out_of_date);
}

}  // namespace clotscan::workspace
