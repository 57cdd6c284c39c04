#include "tools/server/connections.h"

namespace clotscan::server {

Connections::Lease Connections::lease() {
  std::unique_lock lock(mutex_);
  if (idle_.empty() && open_.size() < most_open) {
    idle_.push_back(open_.emplace_back(std::make_unique<workspace::Workspace>(path_)).get());
  }
  returned_.wait(lock, [&] { return !idle_.empty(); });
  workspace::Workspace* const lent = idle_.back();
  idle_.pop_back();
  return {lent, [this](workspace::Workspace* connection) {
            const std::scoped_lock returning(mutex_);
            idle_.push_back(connection);
            returned_.notify_one();
          }};
}

}  // namespace clotscan::server
