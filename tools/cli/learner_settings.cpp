#include "tools/cli/learner_settings.h"

#include <utility>

#include "corpora/error.h"
#include "models/trained/methods.h"
#include "tools/cli/vectors_file.h"

namespace clotscan::cli {
namespace {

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

bool takes_vectors(std::string_view learner) { return learner != "hybrid"; }
bool takes_trees(std::string_view learner) { return learner == "rf" || learner == "gbm"; }
bool takes_depth(std::string_view learner) { return takes_trees(learner) || learner == "tree"; }

std::vector<Option> LearnerSettings::options_after(std::vector<Option> own) {
  own.insert(own.end(),
             {{"--learner", "NAME", "hybrid (default), rf, svm, sgd, gbm, tree, logistic, rbf-svm",
               Text{.value = &learner, .choices = models::learner_names()}, "Learner"},
              {"--class-weights", "KIND", "none (default), or balanced: rare classes weigh more",
               Text{.value = &class_weights, .choices = {"none", "balanced"}}, "Learner"},
              {"--trees", "N", "rf: trees; gbm: rounds (default: 100)",
               Number{.value = &trees, .lowest = 1, .highest = 100'000}, "Learner"},
              {"--max-depth", "N", "rf, gbm, tree: levels of a tree (default: all; 6 for gbm)",
               Number{.value = &max_depth, .lowest = 1, .highest = 1000}, "Learner"}});
  return vectors.options_after(std::move(own));
}

models::TrainingOptions LearnerSettings::training(learners::Run run) const {
  if (trees > 0 && !takes_trees(learner)) throw UsageError("--trees is for --learner rf or gbm");
  if (max_depth > 0 && !takes_depth(learner)) {
    throw UsageError("--max-depth is for --learner rf, gbm or tree");
  }
  if (!takes_vectors(learner) && vectors != VectorSettings()) {
    throw UsageError(
        "hybrid makes its own TF-IDF vectors; to choose them, add --learner svm or "
        "another learner");
  }

  models::VectorMethod method{.preprocessing = vectors.preprocessing(),
                              .vectors = vectors.fitting()};
  if (!vectors.file.empty()) {
    method.fitted_vectors = read_vectors_file(vectors.file);
    method.vectors.kind = method.fitted_vectors->kind();
  }
  models::TrainingOptions options = models::named_learner(learner, std::move(method));
  if (options.vectors) shape_trees(options.vectors->learner, trees, max_depth);
  options.balance_classes = class_weights == "balanced";
  options.run = run;
  return options;
}

}  // namespace clotscan::cli
