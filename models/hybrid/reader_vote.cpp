#include "models/hybrid/reader_vote.h"

#include <algorithm>
#include <cmath>

#include "models/class_names.h"

namespace clotscan::hybrid {

ReaderVote::ReaderVote(std::span<const Example> examples, std::span<const std::string> classes) {
  for (const Label label : all_labels) {
    votes_[static_cast<std::size_t>(label)].target = models::find_class(name(label), classes);
  }
  // Before any label, the reader counts as having been right 19 times in 20.
  double right = 19;
  double wrong = 1;
  for (const Example& example : examples) {
    Vote& vote = votes_[static_cast<std::size_t>(example.features->read_as)];
    labels_differ_ = labels_differ_ || example.label != examples.front().label;
    if (!vote.target) continue;
    const bool agrees = vote.target == example.label;
    ++(agrees ? vote.confirmed : vote.contradicted);
    ++(agrees ? right : wrong);
  }
  // The logit that gives the reader's class that share, and the other classes equal parts.
  const auto others = static_cast<double>(std::max<std::size_t>(classes.size() - 1, 1));
  const double strength = std::log(std::max(others * right / wrong, 2.0));
  for (Vote& vote : votes_) {
    vote.logits.resize(classes.size());
    if (vote.target) vote.logits[*vote.target] = strength;
  }
}

bool ReaderVote::may_be_corrected(Label read_as) const {
  const Vote& vote = votes_[static_cast<std::size_t>(read_as)];
  return !vote.target || (labels_differ_ && (vote.confirmed >= 2 || vote.contradicted >= 4));
}

bool ReaderVote::covers_every_class() const {
  return std::ranges::all_of(votes_, [](const Vote& vote) { return vote.target.has_value(); });
}

}  // namespace clotscan::hybrid
