#include "active_learning/simulation/curves.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "active_learning/simulation/test_set.h"
#include "models/class_names.h"

namespace clotscan::active {
namespace {

// The 97.5th percentile of Student's t, to three decimals.
double t_percentile(std::size_t freedom) {
  constexpr std::array first{12.706, 4.303, 3.182, 2.776, 2.571, 2.447};
  if (freedom <= first.size()) return first[freedom - 1];
  const double x = 1 / static_cast<double>(freedom);
  return 1.959964 + x * (2.372271 + x * (2.822499 + x * (2.555850 + x * 1.589534)));  // Fisher's.
}

AverageF1 average_over(std::size_t count, auto score_of) {
  std::vector<double> micro;
  std::vector<double> macro;
  for (std::size_t i = 0; i < count; ++i) {
    const F1 score = score_of(i);
    micro.push_back(score.micro);
    macro.push_back(score.macro);
  }
  return {average(micro), average(macro)};
}

AverageF1 baseline(const Plan& plan, auto answer) {
  return average_over(plan.divisions.size(), [&](std::size_t i) {
    const TestSet test(plan.pool, plan.divisions[i].test, plan.classes);
    std::vector<ClassIndex> answers;
    for (const PoolIndex report : test.readable()) answers.push_back(answer(plan.pool[report]));
    return test.score(answers);
  });
}

std::vector<AverageF1> points_of(const Plan& plan, std::span<const RunRecord> runs,
                                 std::size_t learner, std::size_t strategy) {
  const std::size_t repeats = plan.experiment.protocol.repeats;
  const auto scores = [&](std::size_t repeat) -> const std::vector<F1>& {
    return runs[plan.run_at(repeat, learner, strategy)].scores;
  };
  std::size_t steps = plan.steps.size();
  for (std::size_t i = 0; i < repeats; ++i) steps = std::min(steps, scores(i).size());
  std::vector<AverageF1> points(steps);
  for (std::size_t step = 0; step < steps; ++step) {
    points[step] = average_over(repeats, [&](std::size_t i) { return scores(i)[step]; });
  }
  return points;
}

}  // namespace

Average average(std::span<const double> scores) {
  const auto count = static_cast<double>(scores.size());
  const auto [mean, deviation] = metrics::spread_of(scores).value();
  if (scores.size() == 1) return {.mean = {mean, mean, mean}};
  const double reach = t_percentile(scores.size() - 1) * deviation / std::sqrt(count);
  return {{mean, std::max(mean - reach, 0.0), std::min(mean + reach, 1.0)}, deviation};
}

Curves average_runs(const Plan& plan, std::span<const RunRecord> runs) {
  const auto& [learners, strategies, protocol] = plan.experiment;
  Curves result;
  for (std::size_t learner = 0; learner < learners.size(); ++learner) {
    for (std::size_t strategy = 0; strategy < strategies.size(); ++strategy) {
      result.curves.push_back({learners[learner].method, strategies[strategy],
                               points_of(plan, runs, learner, strategy)});
    }
  }

  std::vector<std::size_t> sizes(plan.classes.size());
  for (const ClassIndex truth : plan.truths) ++sizes[truth];
  result.commonest = std::ranges::max_element(sizes) - sizes.begin();
  result.always_commonest = baseline(plan, [&](const PoolReport&) { return result.commonest; });
  if (plan.classes == models::seven_classes()) {
    result.reader = baseline(plan, [](const PoolReport& report) {
      return static_cast<ClassIndex>(report.features.read_as);
    });
  }
  return result;
}

}  // namespace clotscan::active
