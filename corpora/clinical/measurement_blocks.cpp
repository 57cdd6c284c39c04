// Reads a table of measurements on several threads.
//
// How a row is read can depend on earlier rows, as "1,020" does on their decimal sign. So a block
// is read with the conventions as last known, and again in its turn if they have changed since.
// They seldom do after the first rows.
#include <exception>
#include <memory>
#include <utility>

#include "corpora/batch_pipeline.h"
#include "corpora/clinical/measurement_reader.h"
#include "corpora/error.h"
#include "corpora/table/row_blocks.h"

namespace clotscan {

struct MeasurementReader::Batch {
  MeasurementReader reader;
  RowBlock block;
  std::shared_ptr<RowSource> rows;
  Conventions assumed;
  std::vector<Measurement> measurements;  // Only the first `count`: clearing them costs time.
  std::size_t count = 0;
  std::exception_ptr fault;  // It comes after the measurements.

  void read(const DivisibleSource& source, const Conventions& conventions) {
    rows = source.rows_of(block);
    reader.conventions_ = assumed = conventions;
    reader.table_.read_part(*rows, assumed.dates);
    reader.tally_ = {};
    reader.last_time_text_.clear();
    reader.last_time_.reset();
    fault = nullptr;
    try {
      for (count = 0;; ++count) {
        if (count == measurements.size()) measurements.emplace_back();
        if (!reader.next(measurements[count])) break;
      }
    } catch (const Error&) {
      fault = std::current_exception();
    }
  }
};

void MeasurementReader::read_all(std::size_t threads, const Taker& take) {
  const std::unique_ptr<DivisibleSource> source = threads > 1 ? table_.reopen_divisible() : nullptr;
  if (!source) {
    Progress progress;
    std::size_t row = 0;
    for (Measurement measurement; next(measurement);) {
      if (row++ % 4096 == 0) progress = table_.reader().progress();
      take({&measurement, 1}, progress);
    }
    return;
  }
  run_pipeline(
      threads, Batch{*this}, [&](Batch& batch) { return source->cut(batch.block); },
      [&](Batch& batch, std::size_t) { batch.read(*source, batch.reader.conventions_); },
      [&](Batch& batch) {
        if (batch.assumed != conventions_) batch.read(*source, conventions_);
        if (conventions_.dates == nullptr && batch.reader.table_.has_met_date_order()) {
          conventions_.dates = &table_.settle_date_order();
          batch.read(*source, conventions_);
        }
        take({batch.measurements.data(), batch.count}, batch.block.progress);
        if (batch.fault) std::rethrow_exception(batch.fault);
        conventions_ = batch.reader.conventions_;
        tally_.add(batch.reader.tally_);
      });
}

void MeasurementReader::Tally::add(const Tally& later) {
  if (incomplete == 0) first_incomplete = later.first_incomplete;
  incomplete += later.incomplete;
  errors += later.errors;
  day_only += later.day_only;
  elapsed = elapsed || later.elapsed;
}

}  // namespace clotscan
