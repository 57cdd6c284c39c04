#include "models/hybrid/problem.h"

#include <algorithm>

#include "models/hybrid/dual_ascent.h"
#include "models/learners/classifier.h"

namespace clotscan::hybrid {
namespace {

constexpr std::size_t fold_count = 5;
constexpr std::size_t enough_held_out = 1500;  // More would slow the choice without changing it.

// Sets the variance of each column from `first` on in proportion to its squared weights, so that
// the mean report has `freedom` in all.
void focus(const WeightTable& weights, const learners::Examples& examples, std::size_t first,
           float freedom, std::vector<float>& variances) {
  for (std::size_t column = first; column < variances.size(); ++column) {
    variances[column] = 0;
    for (std::size_t k = 0; k < weights.width(); ++k) {
      variances[column] += weights.at(column, k) * weights.at(column, k);
    }
  }
  double total = 1e-9;
  for (const std::size_t index : examples.rows) {
    const auto [values, columns] = examples.matrix.row(index);
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (columns[i] >= first) total += values[i] * values[i] * variances[columns[i]];
    }
  }
  const auto factor =
      static_cast<float>(freedom * static_cast<double>(examples.rows.size()) / total);
  for (float& variance : std::span(variances).subspan(first)) variance *= factor;
}

}  // namespace

Problem::Problem(std::span<const Example> examples, const ReaderVote& vote,
                 std::span<const double> class_weights, std::uint64_t seed)
    : design_(examples),
      class_count_(vote.class_count()),
      class_weights_(class_weights),
      seed_(seed) {
  std::vector<std::uint32_t> groups;
  for (const Example& example : examples) {
    labels_.push_back(example.label);
    groups.push_back(example.group);
    const std::span<const double> logits = vote.logits(*example.features);
    offsets_.insert(offsets_.end(), logits.begin(), logits.end());
  }
  Rng rng(seed);
  std::size_t held_out = 0;
  for (Split& fold : k_fold(labels_, groups, fold_count, rng)) {
    if (held_out >= enough_held_out) break;
    held_out += fold.test.size();
    folds_.push_back(std::move(fold));
  }
}

Trial Problem::cross_validate(Freedom freedom) const {
  int right = 0;
  std::vector<double> logits;
  std::vector<std::uint32_t> labels;
  for (const Split& fold : folds_) {
    const WeightTable weights = solve(freedom, fold.train);
    for (const std::size_t index : fold.test) {
      labels.push_back(labels_[index]);
      logits.resize(logits.size() + class_count_);
      corrected_logits(weights, matrix(freedom).row(index),
                       std::span(offsets_).subspan(index * class_count_, class_count_),
                       std::span(logits).last(class_count_));
      if (learners::most_probable(std::span(logits).last(class_count_)) == labels.back()) ++right;
    }
  }
  return {fit_temperature(logits, labels), right};
}

Parameters Problem::fit(Freedom freedom, float scale) const {
  return design_.parameters(solve(freedom, learners::all_rows(design_.facts())), scale);
}

const Matrix& Problem::matrix(Freedom freedom) const {
  return freedom.words > 0 ? design_.facts_and_words() : design_.facts();
}

WeightTable Problem::solve(Freedom freedom, std::span<const std::size_t> rows) const {
  const learners::Examples examples{matrix(freedom), rows, labels_, class_count_, class_weights_};
  const std::size_t first_word = design_.facts().columns();
  std::vector<float> variances(first_word, freedom.facts);
  variances.resize(examples.matrix.columns(), freedom.words);
  for (int refits = 0;; ++refits) {
    WeightTable weights = fit_corrections(examples, offsets_, variances, Rng(seed_));
    if (refits == freedom.refits) return weights;
    if (freedom.words > 0) {
      focus(weights, examples, first_word, freedom.words, variances);
    } else {
      focus(weights, examples, 0, freedom.facts, variances);
    }
  }
}

}  // namespace clotscan::hybrid
