#include "models/hybrid/reader_vote.h"

#include <algorithm>
#include <cmath>

#include "models/class_names.h"

namespace clotscan::hybrid {
namespace {

struct Odds {
  double right;
  double wrong = 1;
};

// Most reports are plain negatives, and one figure for all would flatter the reader on the rest.
// The first counts are what is assumed before any label.
struct Reliability {
  Odds negative{19};
  Odds positive{19};
  Odds flagged{4};

  Odds& of(Label read_as, bool is_flagged) {
    if (is_flagged) return flagged;
    return read_as == Label::no_vte ? negative : positive;
  }
};

}  // namespace

ReaderVote::ReaderVote(std::span<const Example> examples, std::span<const std::string> classes)
    : class_count_(classes.size()), logits_(vote_count * classes.size()) {
  for (const Label label : all_labels) {
    records_[static_cast<std::size_t>(label)].target = models::find_class(name(label), classes);
  }
  Reliability reliability;
  for (const Example& example : examples) {
    const Features& features = *example.features;
    Record& record = records_[static_cast<std::size_t>(features.read_as)];
    labels_differ_ = labels_differ_ || example.label != examples.front().label;
    const bool agrees = record.target == example.label;
    ++(agrees ? record.confirmed : record.contradicted);
    Odds& odds = reliability.of(features.read_as, features.flagged);
    if (record.target) ++(agrees ? odds.right : odds.wrong);
  }

  const auto others = static_cast<double>(std::max<std::size_t>(classes.size() - 1, 1));
  for (const Label label : all_labels) {
    const std::optional<std::size_t> target = records_[static_cast<std::size_t>(label)].target;
    if (!target) continue;
    for (const bool flagged : {false, true}) {
      // The logit that gives the reader's class those odds, and the other classes equal parts.
      const auto [right, wrong] = reliability.of(label, flagged);
      logits_[vote_index(label, flagged) * class_count_ + *target] =
          std::log(std::max(others * right / wrong, 2.0));
    }
  }
}

Correction ReaderVote::correction(Label read_as) const {
  const auto& [target, confirmed, contradicted] = records_[static_cast<std::size_t>(read_as)];
  if (!target) return contradicted > 0 ? Correction::learnt : Correction::guessed;
  // A few labels that all contradict a class are as likely to be the reader's rare errors, picked
  // out, as a convention of the site.
  const bool is_known = labels_differ_ && (confirmed >= 2 || contradicted >= 4);
  return is_known ? Correction::learnt : Correction::none;
}

bool ReaderVote::covers_every_class() const {
  return std::ranges::all_of(records_, [](const Record& one) { return one.target.has_value(); });
}

}  // namespace clotscan::hybrid
