#include "models/trained/methods.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <utility>

#include "corpora/error.h"

namespace clotscan::models {
namespace {

using NamedLearner = std::pair<std::string_view, learners::LearnerOptions>;

const auto vector_learners = std::to_array<NamedLearner>({
    {"rf", learners::ForestOptions{}},
    {"svm", learners::LinearSvmOptions{}},
    {"sgd", learners::SgdOptions{}},
    {"gbm", learners::BoostingOptions{}},
    {"tree", learners::TreeOptions{}},
    {"logistic", learners::LogisticOptions{}},
    {"rbf-svm", learners::KernelSvmOptions{}},
});

}  // namespace

std::vector<std::string> learner_names() {
  std::vector<std::string> names{"hybrid"};
  for (const auto& [name, options] : vector_learners) names.emplace_back(name);
  return names;
}

std::optional<neural::NeuralLearner> find_neural_learner(std::string_view learner) {
  const auto& names = neural::neural_learner_names;
  const auto* found = std::ranges::find(names, learner);
  if (found == names.end()) return std::nullopt;
  return static_cast<neural::NeuralLearner>(found - names.begin());
}

TrainingOptions named_learner(std::string_view learner, VectorMethod method) {
  if (learner == "hybrid") return {};
  if (find_neural_learner(learner)) {
    throw UsageError(
        "{} is too slow to train again after each label; use it with train or compare, and here "
        "choose from {}",
        learner, fmt::join(learner_names(), ", "));
  }
  const auto* found = std::ranges::find(vector_learners, learner, &NamedLearner::first);
  if (found == vector_learners.end()) {
    throw UsageError("unknown learner '{}'; choose from {}", learner,
                     fmt::join(learner_names(), ", "));
  }
  method.learner = found->second;
  return {.method = fmt::format("{} on {}", learner, name(method.vectors.kind)),
          .vectors = std::move(method)};
}

}  // namespace clotscan::models
