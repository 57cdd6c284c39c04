#include "models/hybrid/model.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "models/learners/classifier.h"

namespace clotscan::hybrid {

Model::Model(Parameters parameters)
    : parameters_(std::move(parameters)),
      row_of_bucket_(uses_words() ? bucket_count : 0),
      words_(parameters_.buckets.size() + 1, class_count() + 1) {
  const std::size_t classes = class_count();
  words_.at(0, classes) = parameters_.squared_idf.back();
  for (std::uint32_t i = 0; i < parameters_.buckets.size(); ++i) {
    row_of_bucket_[parameters_.buckets[i]] = i + 1;
    for (std::size_t k = 0; k < classes; ++k) {
      words_.at(i + 1, k) = parameters_.word_weights[i * classes + k];
    }
    words_.at(i + 1, classes) = parameters_.squared_idf[i];
  }
}

Model Model::load(ArchiveReader& in) {
  Parameters p{.votes = in.numbers<float>(),
               .facts = in.numbers<std::uint32_t>(),
               .fact_weights = in.numbers<float>(),
               .buckets = in.numbers<std::uint32_t>(),
               .squared_idf = in.numbers<float>(),
               .word_weights = in.numbers<float>()};
  for (Correction& correction : p.corrections) correction = in.choice(Correction::guessed);
  const std::size_t classes = p.votes.size() / vote_count;
  in.require(classes > 0 && p.votes.size() == classes * vote_count &&
                 p.fact_weights.size() == classes * p.facts.size() &&
                 p.squared_idf.size() == p.buckets.size() + 1 &&
                 p.word_weights.size() == classes * p.buckets.size(),
             "weights of the wrong size");
  in.require(std::ranges::is_sorted(p.facts) &&
                 std::ranges::all_of(p.buckets, [](auto bucket) { return bucket < bucket_count; }),
             "unknown features");
  for (const auto* values : {&p.votes, &p.fact_weights, &p.squared_idf, &p.word_weights}) {
    in.require(std::ranges::all_of(*values, [](float value) { return std::abs(value) < 1e6F; }),
               "a weight out of range");
  }
  return Model(std::move(p));
}

void Model::save(ArchiveWriter& out) const {
  out.numbers<float>(parameters_.votes);
  out.numbers<std::uint32_t>(parameters_.facts);
  out.numbers<float>(parameters_.fact_weights);
  out.numbers<std::uint32_t>(parameters_.buckets);
  out.numbers<float>(parameters_.squared_idf);
  out.numbers<float>(parameters_.word_weights);
  for (const Correction correction : parameters_.corrections) out.choice(correction);
}

void Model::predict(const Features& features, std::vector<double>& probabilities) const {
  const std::size_t classes = class_count();
  const Correction correction = parameters_.corrections[static_cast<std::size_t>(features.read_as)];
  const bool corrected = correction != Correction::none;
  std::vector<double>& logits = probabilities;
  const auto add = [&](const std::vector<float>& weights, std::size_t item) {
    for (std::size_t k = 0; k < classes; ++k) logits[k] += weights[item * classes + k];
  };

  logits.assign(classes + 1, 0);
  if (corrected && uses_words()) {
    words_.sum_rows(
        features.words.size(), [&](std::size_t i) { return row_of_bucket_[features.words[i]]; },
        [](std::size_t) { return 1.F; }, logits);
    const double length = std::sqrt(std::max(logits.back(), 1.0));
    for (double& logit : logits) logit /= length;
  }
  logits.pop_back();
  if (corrected) {
    const std::vector<std::uint32_t>& known = parameters_.facts;
    for (const std::uint32_t fact : features.facts) {
      const auto found = std::ranges::lower_bound(known, fact);
      if (found != known.end() && *found == fact)
        add(parameters_.fact_weights, found - known.begin());
    }
  }
  add(parameters_.votes, vote_index(features.read_as, features.flagged));
  learners::softmax(logits);
  if (correction == Correction::guessed) {
    // Two parts in three are shared out evenly, which leaves every class low enough for review.
    for (double& share : probabilities) share = (share + 2 / static_cast<double>(classes)) / 3;
  }
}

}  // namespace clotscan::hybrid
