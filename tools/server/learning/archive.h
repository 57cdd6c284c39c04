// A workspace's reports as the loop sees them, and the way between keys and places in the pool.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "active_learning/pool.h"
#include "models/trained/site_reader.h"
#include "tools/workspace/workspace.h"

namespace clotscan::server {

struct Similar {
  workspace::ReportKey key{};
  float similarity = 0;
};

// Immutable, and shared by threads.
class Archive {
 public:
  // `keys` ascend, and `source` gives their reports.
  Archive(std::vector<workspace::ReportKey> keys, const active::ReportSource& source,
          std::vector<std::string> lexicons);

  [[nodiscard]] const active::Pool& pool() const { return pool_; }
  [[nodiscard]] const models::SiteReader& reader() const { return reader_; }
  [[nodiscard]] std::span<const workspace::ReportKey> keys() const { return keys_; }

  // Unset for a report that has a newer version, or that came after this was made.
  [[nodiscard]] std::optional<active::PoolIndex> find(workspace::ReportKey key) const;

  // By the cosine of their sets of words, each word weighted by its inverse document frequency.
  // It reads the pool's own words: a matrix of them would double the server's memory.
  [[nodiscard]] std::vector<Similar> most_similar(active::PoolIndex report,
                                                  std::size_t count) const;

 private:
  std::vector<workspace::ReportKey> keys_;
  models::SiteReader reader_;
  active::Pool pool_;
  std::vector<float> squared_weights_;  // For each word.
  std::vector<float> lengths_;          // For each report.
};

}  // namespace clotscan::server
