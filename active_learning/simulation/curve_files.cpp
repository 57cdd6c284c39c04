#include "active_learning/simulation/curve_files.h"

#include <fmt/ranges.h>

#include <cmath>

namespace clotscan::active {
namespace {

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

std::string to_json(std::string_view text) {
  std::string json;
  append_json_string(json, text);
  return json;
}

std::string to_json(const Average& score) {
  const auto [value, low, high] = score.mean;
  if (!score.deviation) return fmt::format("[{}]", rounded(value));
  return fmt::format("[{},{:.4f},{:.4f}]", rounded(value), low, high);
}

std::string to_json(const AverageF1& scores) {
  return fmt::format(R"({{"micro":{},"macro":{}}})", to_json(scores.micro), to_json(scores.macro));
}

std::string to_json(const Curve& curve) {
  std::vector<std::string> points;
  points.reserve(curve.points.size());
  for (const AverageF1& point : curve.points) points.push_back(to_json(point));
  return fmt::format(R"({{"learner":{},"strategy":{},"points":[{}]}})", to_json(curve.learner),
                     to_json(name(curve.strategy)), fmt::join(points, ","));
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
  std::vector<std::string> each;
  each.reserve(curves.curves.size());
  for (const Curve& curve : curves.curves) each.push_back(to_json(curve));
  const Protocol& protocol = plan.experiment.protocol;
  return fmt::format(
      R"({{"kind":"simulation","pool":{},"test":{},"repeats":{},"same_split":{},"batch":{},)"
      R"("seed":"{}","commonest":{},"always_commonest":{},"reader":{},"steps":[{}],"curves":[{}]}})",
      plan.divisions.front().offered.size(), plan.divisions.front().test.size(), protocol.repeats,
      protocol.same_split, protocol.batch, protocol.seed, to_json(plan.classes[curves.commonest]),
      to_json(curves.always_commonest), curves.reader ? to_json(*curves.reader) : "null",
      fmt::join(plan.steps, ","), fmt::join(each, ","));
}

}  // namespace clotscan::active
