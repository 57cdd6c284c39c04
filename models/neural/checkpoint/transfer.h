// One checked download from a model hub. It is a module, because libcurl is slow to load.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "corpora/progress.h"

namespace clotscan::models::neural {

struct Transfer {
  std::string url;
  // Gets the body of a successful answer, piece by piece. What it throws is passed on.
  std::function<void(std::string_view, const Progress&)> receive;

  long status = 0;     // HTTP's, or 0 if nothing answered.
  std::string commit;  // Of the model's repository, if the hub tells it.
  // Empty if the whole body came and has the hash that the hub gave, or the status says why not.
  std::string failure;
};

extern "C" void clotscan_transfer(Transfer& transfer);

}  // namespace clotscan::models::neural
