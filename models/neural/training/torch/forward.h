// The nets and BERT as LibTorch computes them, in two halves: from windows to their features, and
// from a report's features to its logits.
#pragma once

#include <ATen/core/Tensor.h>

#include <map>
#include <span>
#include <string>

#include "models/neural/training/engine.h"

namespace clotscan::models::neural {

using Parameters = std::map<std::string, at::Tensor>;

// Dropout is on whenever gradients are.

// A row for each window. BERT's features are the leads of the other classes over the background.
at::Tensor window_features(const Architecture& architecture, const Parameters& parameters,
                           std::span<const Window* const> windows);

at::Tensor report_logits(const Architecture& architecture, const Parameters& parameters,
                         const at::Tensor& features);

}  // namespace clotscan::models::neural
