// The risk models that were asked for last, kept loaded so that a keystroke need not wait.
#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include "tools/workspace/workspace.h"

namespace clotscan::risk {
class Calculator;
}
namespace clotscan::workspace {
enum class RiskModelId : std::int64_t;
}

namespace clotscan::server {

// Any thread may make any call.
class Calculators {
 public:
  using Parts = std::shared_ptr<const std::vector<risk::Calculator>>;

  // NotFoundError unless the workspace still has the model.
  Parts of(workspace::Workspace& workspace, workspace::RiskModelId id);

 private:
  std::mutex mutex_;
  std::deque<std::pair<workspace::RiskModelId, Parts>> loaded_;  // The last used comes last.
};

}  // namespace clotscan::server
