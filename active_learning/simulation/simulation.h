// Runs a plan: the known labels answer each query, and every model is scored on the test set.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "active_learning/simulation/plan.h"

namespace clotscan::active {

// Called after each step of any run, one call at a time. What it throws ends the simulation.
using StepListener = std::function<void(std::span<const RunRecord> runs)>;

// Returns a record for each of the plan's runs. `earlier` is empty, or what a listener saw of this
// plan. The result depends neither on that nor on `threads`.
std::vector<RunRecord> simulate(const Plan& plan, std::size_t threads,
                                std::vector<RunRecord> earlier = {},
                                const StepListener& on_step = {});

// From 0 to 1. Later steps count for more, as training on more labels takes longer.
double share_done(const Plan& plan, std::span<const RunRecord> runs);

}  // namespace clotscan::active
