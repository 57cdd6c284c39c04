#include "models/hybrid/training.h"

#include <algorithm>
#include <array>
#include <optional>

#include "corpora/parallel.h"
#include "models/hybrid/problem.h"

namespace clotscan::hybrid {
namespace {

// To be chosen, a candidate must beat the first of its list on held-out examples by these margins.
struct Candidate {
  Freedom freedom;
  double less_loss = 0;  // In nats, over all of them.
  std::optional<int> more_right;
};

// The first is the reader as it is. The others must also put some of its errors right.
constexpr auto beside_the_reader = std::to_array<Candidate>({
    {},
    {{.facts = 0.5}, 2, 1},
    {{.facts = 3, .refits = 2}, 3.5, 1},
    {{.facts = 0.5, .words = 12, .refits = 2}, 3.5, 3},
});
constexpr auto from_nothing = std::to_array<Candidate>({
    {{.facts = 4}},
    {{.facts = 1, .words = 25}, 1},
    {{.facts = 1, .words = 12, .refits = 1}, 1.5},
});

std::size_t choose(std::span<const Candidate> candidates, std::span<const Trial> trials) {
  const auto loss = [&](std::size_t i) {
    return trials[i].temperature.loss + candidates[i].less_loss;
  };
  std::size_t best = 0;
  for (std::size_t i = 1; i < trials.size(); ++i) {
    const std::optional<int> needed = candidates[i].more_right;
    if (needed && trials[i].right - trials[0].right < *needed) continue;
    if (loss(i) < loss(best)) best = i;
  }
  return best;
}

}  // namespace

Model train(std::span<const Example> examples, std::span<const std::string> classes,
            learners::Run run, std::span<const double> class_weights) {
  const ReaderVote vote(examples, classes);
  const Problem problem(examples, vote, class_weights, run.seed);
  const auto candidates =
      vote.covers_every_class() ? std::span<const Candidate>(beside_the_reader) : from_nothing;
  std::vector<Trial> trials(candidates.size());
  parallel_for(candidates.size(), run.threads, [&](std::size_t i, std::size_t /*worker*/) {
    trials[i] = problem.cross_validate(candidates[i].freedom);
  });
  const std::size_t best = choose(candidates, trials);

  const auto scale = static_cast<float>(trials[best].temperature.scale);
  Parameters parameters = problem.fit(candidates[best].freedom, scale);
  for (const Label label : all_labels) {
    parameters.corrections[static_cast<std::size_t>(label)] = vote.correction(label);
  }
  for (const double logit : vote.logits()) {
    parameters.votes.push_back(scale * static_cast<float>(logit));
  }
  return Model(std::move(parameters));
}

}  // namespace clotscan::hybrid
