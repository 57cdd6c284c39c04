// Trains `hybrid` from features computed beforehand, quickly enough to follow every new label.
#pragma once

#include <span>
#include <string>

#include "models/hybrid/design.h"
#include "models/learners/options.h"

namespace clotscan::hybrid {

// It cross-validates within `examples` to settle how far to depart from the reader, and to
// calibrate. There may be no examples, or none of some classes. `class_weights` is empty, or has
// one for each class.
Model train(std::span<const Example> examples, std::span<const std::string> classes,
            learners::Run run = {}, std::span<const double> class_weights = {});

}  // namespace clotscan::hybrid
