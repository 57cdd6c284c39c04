// Writes the early-warning features as a table, to look at or to use elsewhere.
#include <algorithm>
#include <cmath>

#include "corpora/batch_pipeline.h"
#include "corpora/table/table_writer.h"
#include "models/risk/warning/training_table.h"

namespace clotscan::risk::warning {
namespace {

// Without the noise of single precision, which shows most in differences.
double tidy(double value) {
  const double size = std::abs(value);
  if (size < 0.01) return std::rint(value * 1e6) / 1e6;
  const double scale = size < 500 ? 1e4 : 1e2;
  return std::rint(value * scale) / scale;
}

void write_rows(const Charts& charts, const TrainingTable& training,
                std::span<const std::string> names, std::size_t threads, TableWriter& writer) {
  const FeatureTable& table = training.table;
  std::vector<std::size_t> columns;
  for (const std::string& name : names) {
    columns.push_back(std::ranges::find(table.features, name, &FeatureInfo::name) -
                      table.features.begin());
  }
  const auto write_row = [&](std::size_t index, RowBatch& rows) {
    const auto [number, at] = training.samples.samples[index];
    const Stay& stay = charts.stays()[number];
    rows.text(stay.encounter.id).text(stay.encounter.patient_id);
    rows.text(stay.encounter.admitted ? to_string(stay.time_at(at)) : "");
    rows.text(training.samples.name);
    stay.event ? rows.integer(*stay.event ? 1 : 0) : rows.null();
    const auto values = table.values.row(index).values;
    for (const std::size_t column : columns) {
      column < values.size() ? rows.real(tidy(values[column])) : rows.null();
    }
  };

  struct Batch {
    RowBatch rows;
    std::size_t begin = 0;
    std::size_t end = 0;
  };
  std::size_t next = 0;
  run_pipeline(
      threads, Batch{writer.batch()},
      [&](Batch& batch) {
        batch.begin = next;
        batch.end = next = std::min(next + 512, table.values.rows());
        return batch.begin < batch.end;
      },
      [&](Batch& batch, std::size_t) {
        for (std::size_t index = batch.begin; index < batch.end; ++index) {
          write_row(index, batch.rows);
        }
      },
      [&](Batch& batch) { writer.append(batch.rows); });
}

}  // namespace

void write_features(const Charts& charts, std::span<const TrainingTable> tables,
                    const std::string& path, std::size_t threads) {
  std::vector<std::string> names;
  std::vector<Column> columns{{"encounter_id"},
                              {"patient_id"},
                              {"time"},
                              {"horizon"},
                              {tables.front().table.target, ColumnType::integer}};
  for (const TrainingTable& training : tables) {
    for (const FeatureInfo& feature : training.table.features) {
      if (std::ranges::count(names, feature.name) > 0) continue;
      names.push_back(feature.name);
      columns.push_back({feature.name, ColumnType::real});
    }
  }
  TableWriter writer(path, output_format("", path), std::move(columns));
  for (const TrainingTable& training : tables) write_rows(charts, training, names, threads, writer);
  writer.finish();
}

}  // namespace clotscan::risk::warning
