#include "active_learning/methods.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <span>
#include <utility>

#include "corpora/error.h"
#include "models/trained/methods.h"

namespace clotscan::active {
namespace {

std::size_t place_of(std::string_view name, std::span<const std::string_view> names,
                     std::string_view kind) {
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) {
    throw UsageError("unknown {} '{}'; choose from {}", kind, name, fmt::join(names, ", "));
  }
  return found - names.begin();
}

}  // namespace

StrategyKind parse_strategy(std::string_view name) {
  return static_cast<StrategyKind>(place_of(name, strategy_names, "strategy"));
}

models::TrainingOptions parse_learner(std::string_view learner, std::string_view vectors) {
  if (place_of(learner, learner_names, "learner") == 0 && !vectors.empty()) {
    throw UsageError("hybrid makes its own vectors; choose none for it");
  }
  models::VectorMethod method;
  if (!vectors.empty()) method.vectors.kind = embeddings::parse_vector_kind(vectors);
  return models::named_learner(learner, std::move(method));
}

}  // namespace clotscan::active
