#include "active_learning/simulation/curve_files.h"

#include <nlohmann/json.hpp>

#include <cmath>

namespace clotscan::active {
namespace {

using Json = nlohmann::ordered_json;

double rounded(double score) { return std::round(score * 1e6) / 1e6; }

void add_spread(const Average& score, RowBatch& rows) {
  if (score.deviation) {
    rows.real(rounded(*score.deviation))
        .real(rounded(score.mean.low))
        .real(rounded(score.mean.high));
  } else {
    rows.null().null().null();
  }
}

void add_means(const AverageF1& scores, RowBatch& rows) {
  rows.real(rounded(scores.micro.mean.value)).real(rounded(scores.macro.mean.value));
}

Json to_json(const Average& score) {
  const auto [value, low, high] = score.mean;
  if (!score.deviation) return Json::array({rounded(value)});
  return Json::array({rounded(value), rounded(low), rounded(high)});
}

Json to_json(const AverageF1& scores) {
  return {{"micro", to_json(scores.micro)}, {"macro", to_json(scores.macro)}};
}

}  // namespace

std::vector<Column> curve_columns() {
  std::vector<Column> columns{{"strategy"}, {"labels", ColumnType::integer}};
  for (const char* name : {"micro_f1", "macro_f1", "micro_f1_sd", "micro_f1_low", "micro_f1_high",
                           "macro_f1_sd", "macro_f1_low", "macro_f1_high", "majority_micro_f1",
                           "majority_macro_f1", "reader_micro_f1", "reader_macro_f1"}) {
    columns.push_back({name, ColumnType::real});
  }
  columns.push_back({"learner"});
  return columns;
}

void add_rows(const Plan& plan, const Curves& curves, RowBatch& rows) {
  for (const Curve& curve : curves.curves) {
    for (std::size_t step = 0; step < curve.points.size(); ++step) {
      rows.text(name(curve.strategy)).integer(static_cast<std::int64_t>(plan.steps[step]));
      add_means(curve.points[step], rows);
      add_spread(curve.points[step].micro, rows);
      add_spread(curve.points[step].macro, rows);
      add_means(curves.always_commonest, rows);
      if (curves.reader) {
        add_means(*curves.reader, rows);
      } else {
        rows.null().null();
      }
      rows.text(curve.learner);
    }
  }
}

std::string to_page_json(const Plan& plan, const Curves& curves) {
  Json each = Json::array();
  for (const auto& [learner, strategy, scores] : curves.curves) {
    Json points = Json::array();
    for (const AverageF1& point : scores) points.push_back(to_json(point));
    each.push_back({{"learner", learner}, {"strategy", name(strategy)}, {"points", points}});
  }
  const Protocol& protocol = plan.experiment.protocol;
  const Json page{{"kind", "simulation"},
                  {"pool", plan.divisions.front().offered.size()},
                  {"test", plan.divisions.front().test.size()},
                  {"repeats", protocol.repeats},
                  {"same_split", protocol.same_split},
                  {"batch", protocol.batch},
                  {"seed", std::to_string(protocol.seed)},  // Too long for a number in JavaScript.
                  {"commonest", plan.classes[curves.commonest]},
                  {"always_commonest", to_json(curves.always_commonest)},
                  {"reader", curves.reader ? to_json(*curves.reader) : Json()},
                  {"steps", plan.steps},
                  {"curves", each}};
  return page.dump();
}

}  // namespace clotscan::active
