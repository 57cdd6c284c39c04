// The file from which an interrupted simulation goes on. It holds row numbers, scores and two
// checksums: no text, label or identifier.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "active_learning/simulation/plan.h"

namespace clotscan::active {

class Checkpoint {
 public:
  // `settings` spells out everything but the reports that the result depends on. `plan` must
  // outlive this.
  Checkpoint(std::string path, const Plan& plan, std::string_view settings);

  // Empty if there is no file. One that is damaged, or is of other reports or settings, is an
  // InputError, and is left as it is.
  [[nodiscard]] std::vector<RunRecord> load() const;
  // Replaces the file whole, or not at all.
  void save(std::span<const RunRecord> runs) const;
  void remove() const;

 private:
  std::string path_;
  const Plan& plan_;
  std::string reports_sum_;
  std::string settings_sum_;
};

}  // namespace clotscan::active
