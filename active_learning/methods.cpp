#include "active_learning/methods.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <span>

#include "corpora/error.h"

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
  const std::size_t place = place_of(learner, learner_names, "learner");
  if (place == 0) {
    if (!vectors.empty()) throw UsageError("hybrid makes its own vectors; choose none for it");
    return {};
  }
  const std::array<learners::LearnerOptions, learner_names.size() - 1> after_hybrid{
      learners::ForestOptions{}, learners::LinearSvmOptions{}, learners::SgdOptions{},
      learners::BoostingOptions{}};
  models::VectorMethod method{.learner = after_hybrid[place - 1]};
  if (!vectors.empty()) method.vectors.kind = embeddings::parse_vector_kind(vectors);
  return {.method = fmt::format("{} on {}", learner, name(method.vectors.kind)), .vectors = method};
}

}  // namespace clotscan::active
