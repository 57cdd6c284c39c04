// Lends a few connections to the workspace to the many threads that answer requests.
#pragma once

#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "tools/workspace/workspace.h"

namespace clotscan::server {

class Connections {
 public:
  // Goes back when it is destroyed.
  using Lease = std::unique_ptr<workspace::Workspace, std::function<void(workspace::Workspace*)>>;

  explicit Connections(std::string path) : path_(std::move(path)) { idle_.reserve(most_open); }

  // Waits while all are out, so a thread must never ask for a second.
  Lease lease();

 private:
  static constexpr std::size_t most_open = 24;

  std::string path_;
  std::mutex mutex_;
  std::condition_variable returned_;
  std::vector<std::unique_ptr<workspace::Workspace>> open_;
  std::vector<workspace::Workspace*> idle_;  // The last has the warmest cache.
};

}  // namespace clotscan::server
