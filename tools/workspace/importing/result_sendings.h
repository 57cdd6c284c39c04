// What feeds have sent of each laboratory result, and which measurement it has become.
#pragma once

#include "corpora/feeds/feed_table.h"
#include "tools/workspace/storage/database.h"

namespace clotscan::workspace {

// A row of `measurements`. Both are 0 for none.
struct StoredMeasurement {
  std::int64_t key = 0;
  std::int64_t added = 0;
};

struct ResultSending {
  ResultKey key;
  Sending sending;
  std::int64_t digest = 0;  // Of what it says.
  StoredMeasurement stored;
};

// The sendings that stand now and that `incoming` takes the place of: one at most, unless it
// withdraws a whole order. Unset if it has come before, or something later has.
std::optional<std::vector<ResultSending>> replaced_by(Database& database,
                                                      const ResultSending& incoming);

// Whether another order or test still stands for the same measurement.
bool is_shared(Database& database, const ResultSending& result);

// Out of sight until the import is published.
void record_sending(Database& database, const ResultSending& result);

}  // namespace clotscan::workspace
