// Times a step of active learning: `step_timer REPORTS LABELS THREADS ROUNDS`.
//
// With the first LABELS reports labelled, a step fits 100 trees on counts of words, scores the rest
// and chooses by margin. It prints the seconds of each round, as peer_step.py does.

#include <fmt/format.h>

#include <chrono>
#include <cstdio>
#include <string>

#include "active_learning/strategies/strategy.h"
#include "corpora/report_reader.h"
#include "models/class_names.h"

namespace clotscan::active {
namespace {

void time_steps(const std::vector<Report>& reports, std::size_t label_count, std::size_t threads,
                std::size_t rounds) {
  const std::vector<std::string> classes = models::choose_classes(reports);
  const Pool pool(source_of(reports), nlp::Reader(), threads);
  std::vector<Labelled> labels;
  std::vector<PoolIndex> candidates;
  for (PoolIndex i = 0; i < pool.size(); ++i) {
    if (i < label_count) {
      const std::size_t label = models::find_class(reports[i].label, classes).value();
      labels.push_back({i, static_cast<ClassIndex>(label)});
    } else {
      candidates.push_back(i);
    }
  }
  models::TrainingOptions training = parse_learner("rf", "tf");
  PoolVectors vectors(pool, source_of(reports), training);
  const auto strategy = make_strategy(StrategyKind::margin, pool, classes, vectors);

  for (std::uint64_t seed = 0; seed < rounds; ++seed) {
    training.run = {seed, threads};
    const Learner learner(pool, classes, training, vectors);
    Rng rng(seed);
    const auto start = std::chrono::steady_clock::now();
    const auto next = strategy->select({labels, candidates, *learner.fit(labels)}, 1, rng);
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    fmt::println("{:.6f} {}", taken.count(), next.at(0));
  }
}

}  // namespace
}  // namespace clotscan::active

int main(int count, char** words) try {
  if (count != 5) throw clotscan::UsageError("give REPORTS LABELS THREADS ROUNDS");
  clotscan::active::time_steps(clotscan::ReportReader({words[1]}).read_all(), std::stoul(words[2]),
                               std::stoul(words[3]), std::stoul(words[4]));
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
