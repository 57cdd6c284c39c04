// Scores reports with an LSTM or a CNN, without LibTorch.
#pragma once

#include <memory>
#include <string_view>

#include "models/neural/nets/shape.h"
#include "models/neural/nets/vocabulary.h"
#include "models/neural/weights.h"
#include "models/scorer.h"

namespace clotscan::models::neural {

inline constexpr std::string_view net_scorer_kind = "net";

struct Net {
  NetShape shape;
  NetVocabulary vocabulary;
  Weights weights;  // Finite. A class that had no example takes a bias such as -1e4.
};

// A report's probabilities are the same to the bit alone and in any batch. Throws InputError,
// without a place, if the parts do not fit one another.
std::unique_ptr<const Scorer> net_scorer(Net net);

// These read what the scorer saved after its kind.
Net load_net(ArchiveReader& in);
std::unique_ptr<const Scorer> load_net_scorer(ArchiveReader& in);

}  // namespace clotscan::models::neural
