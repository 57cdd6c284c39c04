// Streams measurements and drug orders into the workspace, out of sight until the whole import has
// succeeded.
#pragma once

#include <set>

#include "tools/workspace/import.h"
#include "tools/workspace/importing/result_sendings.h"

namespace clotscan::workspace {

// For the holder of a LongJob.
class TimedStaging {
 public:
  TimedStaging(Database& database, const ImportOptions& options, ImportSummary& summary);

  void add_measurements(const std::string& path, const ClinicalOptions& reading);
  void add_drug_orders(const std::string& path);
  // Only after the last file is it known which of the old results the new ones correct.
  void finish();

 private:
  // A row of a feed. One that is withdrawn has no measurement.
  struct SentResult {
    ResultSending sent;
    std::optional<Measurement> measurement;
  };

  void add_sent(MeasurementReader& reader);
  // The bool says whether the row is new. A table corrects the results of the same test and
  // moment, where a feed says which one it corrects.
  enum class Source : std::uint8_t { table, feed };
  std::pair<StoredMeasurement, bool> store(const Measurement& measurement, Source source);
  bool remove(const ResultSending& result);
  void stage(const Measurement& measurement);
  void stage(const SentResult& result);
  void stage(const DrugOrder& order);
  // Stages `rows` in one transaction, and marks the patients of those that are new to `table`.
  void stage_all(std::string_view table, const auto& rows, const ClinicalTable& source);

  Database& database_;
  const ImportOptions& options_;
  ImportSummary& summary_;
  std::int64_t generation_;
  std::size_t rows_ = 0;
  std::vector<bool> repeated_;      // By key: the known measurements that this import has too.
  std::set<std::int64_t> doubted_;  // Those for whose test and moment it has another result.
};

}  // namespace clotscan::workspace
