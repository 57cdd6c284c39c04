// A random number for each report that never changes, so that a draw can be repeated and extended.
#pragma once

#include "corpora/rng.h"
#include "tools/workspace/storage/database.h"

namespace clotscan::workspace {

class Lots {
 public:
  enum class Use : std::uint8_t { validation, second_reading };

  Lots(Database& database, Use use)
      : seed_(database.value<std::uint64_t>("SELECT seed FROM state") +
              static_cast<unsigned>(use)) {}

  // From 0 up to 1.
  [[nodiscard]] double of(ReportKey key) const {
    return Rng(seed_, static_cast<std::uint64_t>(key)).uniform();
  }

 private:
  std::uint64_t seed_;
};

}  // namespace clotscan::workspace
