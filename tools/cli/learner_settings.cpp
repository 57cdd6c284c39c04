#include "tools/cli/learner_settings.h"

#include <algorithm>
#include <array>
#include <utility>

#include "corpora/error.h"
#include "tools/cli/vectors_file.h"

namespace clotscan::cli {
namespace {

using NamedLearner = std::pair<std::string_view, learners::LearnerOptions>;

constexpr auto vector_learners = std::to_array<NamedLearner>({
    {"rf", learners::ForestOptions{}},
    {"svm", learners::LinearSvmOptions{}},
    {"sgd", learners::SgdOptions{}},
    {"gbm", learners::BoostingOptions{}},
    {"tree", learners::TreeOptions{}},
    {"logistic", learners::LogisticOptions{}},
    {"rbf-svm", learners::KernelSvmOptions{}},
});

void shape_trees(learners::LearnerOptions& options, std::size_t trees, std::size_t max_depth) {
  if (auto* forest = std::get_if<learners::ForestOptions>(&options)) {
    if (trees > 0) forest->trees = trees;
    if (max_depth > 0) forest->tree.max_depth = max_depth;
  } else if (auto* boosting = std::get_if<learners::BoostingOptions>(&options)) {
    if (trees > 0) boosting->rounds = trees;
    if (max_depth > 0) boosting->max_depth = max_depth;
  } else if (auto* tree = std::get_if<learners::TreeOptions>(&options)) {
    if (max_depth > 0) tree->max_depth = max_depth;
  }
}

}  // namespace

std::vector<Option> LearnerSettings::options_after(std::vector<Option> own) {
  std::vector<std::string> names{"hybrid"};
  for (const auto& [name, options] : vector_learners) names.emplace_back(name);
  own.insert(own.end(),
             {{"--learner", "NAME", "hybrid (default), rf, svm, sgd, gbm, tree, logistic, rbf-svm",
               Text{.value = &learner, .choices = names}, "Learner"},
              {"--class-weights", "KIND", "none (default), or balanced: rare classes weigh more",
               Text{.value = &class_weights, .choices = {"none", "balanced"}}, "Learner"},
              {"--trees", "N", "rf: trees; gbm: rounds (default: 100)",
               Number{.value = &trees, .lowest = 1, .highest = 100'000}, "Learner"},
              {"--max-depth", "N", "rf, gbm, tree: levels of a tree (default: all; 6 for gbm)",
               Number{.value = &max_depth, .lowest = 1, .highest = 1000}, "Learner"}});
  return vectors.options_after(std::move(own));
}

models::TrainingOptions LearnerSettings::training(learners::Run run) const {
  const bool has_trees = learner == "rf" || learner == "gbm";
  if (trees > 0 && !has_trees) throw UsageError("--trees is for --learner rf or gbm");
  if (max_depth > 0 && !has_trees && learner != "tree") {
    throw UsageError("--max-depth is for --learner rf, gbm or tree");
  }
  models::TrainingOptions options{.balance_classes = class_weights == "balanced", .run = run};
  const auto* chosen = std::ranges::find(vector_learners, learner, &NamedLearner::first);
  if (chosen == vector_learners.end()) {
    if (vectors == VectorSettings()) return options;
    throw UsageError(
        "hybrid makes its own TF-IDF vectors; to choose them, add --learner svm or "
        "another learner");
  }

  models::VectorMethod method{.learner = chosen->second,
                              .preprocessing = vectors.preprocessing(),
                              .vectors = vectors.fitting()};
  shape_trees(method.learner, trees, max_depth);
  if (!vectors.file.empty()) {
    method.fitted_vectors = read_vectors_file(vectors.file);
    method.vectors.kind = method.fitted_vectors->kind();
  }
  options.method = fmt::format("{} on {}", learner, name(method.vectors.kind));
  options.vectors = std::move(method);
  return options;
}

}  // namespace clotscan::cli
