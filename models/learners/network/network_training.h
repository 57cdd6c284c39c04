// Fits a small network to the rows of a table.
#pragma once

#include "models/learners/examples.h"
#include "models/learners/network/network_model.h"
#include "models/learners/options.h"

namespace clotscan::learners {

// On the caller's thread. LibTorch is loaded at the first call.
NetworkModel fit_network(const Examples& examples, const NetworkOptions& options, Run run);

}  // namespace clotscan::learners
