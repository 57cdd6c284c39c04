// The default strategy: reports that the model or the reader doubts, and unlike those labelled.
#pragma once

#include <memory>
#include <span>
#include <string>

#include "active_learning/strategies/strategy.h"

namespace clotscan::active {

// It offers no duplicate of a labelled text, and no text twice in a batch.
std::unique_ptr<Strategy> make_auto_strategy(const Pool& pool,
                                             std::span<const std::string> classes);

}  // namespace clotscan::active
