// A set of reports at a bit each. Over a whole archive, asking one is far faster than a join.
#pragma once

#include "tools/workspace/storage/database.h"

namespace clotscan::workspace {

class KeySet {
 public:
  void add(ReportKey key) {
    const auto at = static_cast<std::size_t>(key);
    if (at >= bits_.size()) bits_.resize(2 * at + 1);
    bits_[at] = true;
  }

  // The keys in the first column.
  void add_all(Rows&& rows) {
    for (ReportKey key{}; rows.next(key);) add(key);
  }

  [[nodiscard]] bool has(ReportKey key) const {
    const auto at = static_cast<std::size_t>(key);
    return at < bits_.size() && bits_[at];
  }

 private:
  std::vector<bool> bits_;
};

}  // namespace clotscan::workspace
