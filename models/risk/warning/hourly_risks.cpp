// Streams the risk of each patient-hour to a table.
#include <algorithm>
#include <cmath>

#include "corpora/batch_pipeline.h"
#include "corpora/table/table_writer.h"
#include "models/risk/warning/warning_model.h"

namespace clotscan::risk::warning {
namespace {

constexpr std::size_t batch_hours = 1024;

// Goes through the hours of each stay in turn.
class Hours {
 public:
  Hours(const Charts& charts, bool latest) : charts_(charts), latest_(latest) {}

  bool next(std::vector<Sample>& samples) {
    samples.clear();
    while (samples.size() < batch_hours) {
      if (hour_ == last_) {
        if (begun_ == charts_.stays().size()) break;
        last_ = last_hour(charts_.stays()[begun_], charts_.chart(begun_));
        hour_ = latest_ ? last_ - 1 : 0;
        ++begun_;
      }
      samples.push_back({begun_ - 1, ++hour_ * hour});
    }
    return !samples.empty();
  }

 private:
  const Charts& charts_;
  bool latest_;
  std::size_t begun_ = 0;
  int hour_ = 0;
  int last_ = 0;
};

std::vector<Column> columns_of(const RiskModel& model) {
  std::vector<Column> columns{
      {"encounter_id"}, {"patient_id"}, {"time"}, {"hour", ColumnType::integer}};
  for (const ModelPart& part : model.parts) {
    columns.insert(columns.end(), {{"risk_" + part.name, ColumnType::real},
                                   {"high_" + part.name, ColumnType::boolean},
                                   {"reasons_" + part.name}});
  }
  columns.insert(columns.end(), {{"data_age_hours", ColumnType::real},
                                 {"improve_low", ColumnType::integer},
                                 {"improve_high", ColumnType::integer}});
  return columns;
}

// `warnings` has a list for each part.
void add_rows(const Charts& charts, std::span<const Sample> samples,
              std::span<const std::vector<Warning>> warnings, RowBatch& rows) {
  ScoreRange improve;
  for (std::size_t index = 0; index < samples.size(); ++index) {
    const auto [number, at] = samples[index];
    const Stay& stay = charts.stays()[number];
    if (index == 0 || samples[index - 1].stay != number) {
      improve = improve_score().score(stay.score_items());
    }
    rows.text(stay.encounter.id).text(stay.encounter.patient_id);
    rows.text(stay.encounter.admitted ? to_string(stay.time_at(at)) : "").integer(at / hour);
    for (const std::vector<Warning>& part : warnings) {
      const Warning& warning = part[index];
      warning.risk ? rows.real(std::rint(*warning.risk * 1e6) / 1e6).boolean(warning.high)
                   : rows.null().null();
      rows.text(warning.reasons);
    }
    const std::optional<Elapsed> age = warnings.front()[index].data_age;
    age ? rows.real(std::rint(*age * 100.0 / hour) / 100) : rows.null();
    rows.integer(improve.low).integer(improve.high);
  }
}

}  // namespace

int last_hour(const Stay& stay, const Chart& chart) {
  if (stay.encounter.admitted && stay.encounter.discharged) {
    return std::max(1, stay.elapsed(surely_by(*stay.encounter.discharged)) / hour);
  }
  Elapsed latest = hour;
  for (const Reading& reading : chart.passing) {
    if (reading.known < longest_stay) latest = std::max(latest, reading.known);
  }
  return (latest + hour - 1) / hour;
}

void write_hourly_risks(const RiskModel& model, const Charts& charts,
                        const HourlyScoring& scoring) {
  const Scorer scorer(model, charts);
  TableWriter writer(scoring.output, output_format(scoring.format, scoring.output),
                     columns_of(model));
  struct Batch {
    RowBatch rows;
    std::vector<Sample> samples;
  };
  Hours hours(charts, scoring.latest);
  run_pipeline(
      scoring.threads, Batch{writer.batch()},
      [&](Batch& batch) { return hours.next(batch.samples); },
      [&](Batch& batch, std::size_t) {
        std::vector<std::vector<Warning>> warnings(model.parts.size());
        for (std::size_t part = 0; part < model.parts.size(); ++part) {
          warnings[part] = scorer.score(part, batch.samples, scoring.reasons);
        }
        add_rows(charts, batch.samples, warnings, batch.rows);
      },
      [&](Batch& batch) { writer.append(batch.rows); });
  writer.finish();
}

}  // namespace clotscan::risk::warning
