#include "active_learning/simulation/simulation.h"

#include <algorithm>
#include <atomic>
#include <memory>
#include <mutex>
#include <optional>
#include <utility>

#include "active_learning/simulation/test_set.h"
#include "active_learning/strategies/strategy.h"
#include "corpora/parallel.h"

namespace clotscan::active {
namespace {

// Vectors for the runs that have one learner and one division. The last of them frees it.
struct SharedVectors {
  std::mutex mutex;
  std::optional<PoolVectors> vectors;
};

struct Job {
  std::size_t repeat;
  std::size_t learner;
  std::size_t strategy;
  std::shared_ptr<SharedVectors> shared;
};

// Takes a run's steps, each of which depends only on the labels before it.
class Run {
 public:
  Run(const Plan& plan, const Job& job)
      : plan_(plan),
        division_(plan.divisions[plan.division_of(job.repeat)]),
        seed_(Rng(plan.experiment.protocol.seed, job.repeat)()),
        test_(plan.pool, division_.test, plan.classes) {
    models::TrainingOptions training = plan.experiment.learners[job.learner];
    const std::scoped_lock lock(job.shared->mutex);
    std::optional<PoolVectors>& vectors = job.shared->vectors;
    training.run = {.seed = plan.experiment.protocol.seed};
    if (!vectors) vectors.emplace(plan.pool, source_of(plan.reports), training, test_.readable());
    training.run = {.seed = seed_};
    learner_.emplace(plan.pool, plan.classes, std::move(training), *vectors);
    strategy_ =
        make_strategy(plan.experiment.strategies[job.strategy], plan.pool, plan.classes, *vectors);
  }

  void step(RunRecord& record) {
    if (record.scores.empty()) {
      record.labelled.assign(division_.offered.begin(), division_.offered.end());
      Rng(seed_).shuffle(record.labelled);
      record.labelled.resize(plan_.steps.front());
    }
    std::vector<Labelled> labels;
    std::vector<bool> taken(plan_.pool.size());
    for (const PoolIndex report : record.labelled) {
      labels.push_back({report, plan_.truths[report]});
      taken[report] = true;
    }
    const auto model = learner_->fit(labels);
    record.scores.push_back(test_.score(*model));
    record.finished = record.scores.size() == plan_.steps.size();
    if (record.finished) return;

    std::vector<PoolIndex> candidates = division_.offered;
    std::erase_if(candidates, [&](PoolIndex report) { return taken[report]; });
    const std::size_t wanted = plan_.steps[record.scores.size()] - labels.size();
    Rng rng(seed_, record.scores.size());
    const auto next = strategy_->select({labels, candidates, *model}, wanted, rng);
    record.finished = next.size() < wanted;  // Only duplicates are left.
    if (!record.finished) record.labelled.insert(record.labelled.end(), next.begin(), next.end());
  }

 private:
  const Plan& plan_;
  const Division& division_;
  std::uint64_t seed_;
  TestSet test_;
  std::optional<Learner> learner_;
  std::unique_ptr<Strategy> strategy_;
};

std::vector<Job> unfinished_jobs(const Plan& plan, std::span<const RunRecord> runs) {
  const Experiment& experiment = plan.experiment;
  std::vector<Job> jobs;
  for (std::size_t learner = 0; learner < experiment.learners.size(); ++learner) {
    std::shared_ptr<SharedVectors> shared;
    for (std::size_t repeat = 0; repeat < experiment.protocol.repeats; ++repeat) {
      if (plan.division_of(repeat) == repeat) shared = std::make_shared<SharedVectors>();
      for (std::size_t strategy = 0; strategy < experiment.strategies.size(); ++strategy) {
        if (runs[plan.run_at(repeat, learner, strategy)].finished) continue;
        jobs.push_back({repeat, learner, strategy, shared});
      }
    }
  }
  // Every learner then has its turn early, which the estimate of the time left needs.
  std::ranges::stable_sort(jobs, {}, &Job::repeat);
  return jobs;
}

}  // namespace

std::vector<RunRecord> simulate(const Plan& plan, std::size_t threads,
                                std::vector<RunRecord> earlier, const StepListener& on_step) {
  std::vector<RunRecord> runs = std::move(earlier);
  runs.resize(plan.run_count());
  std::vector<Job> jobs = unfinished_jobs(plan, runs);
  std::mutex mutex;
  std::atomic<bool> failed = false;
  parallel_for(jobs.size(), threads, [&](std::size_t index, std::size_t /*worker*/) {
    Job& job = jobs[index];
    RunRecord& shown = runs[plan.run_at(job.repeat, job.learner, job.strategy)];
    try {
      Run run(plan, job);
      job.shared.reset();
      for (RunRecord record = shown; !record.finished && !failed;) {
        run.step(record);
        const std::scoped_lock lock(mutex);
        shown = record;
        if (on_step) on_step(runs);
      }
    } catch (...) {
      failed = true;  // The other runs may have hours to go.
      throw;
    }
  });
  return runs;
}

double share_done(const Plan& plan, std::span<const RunRecord> runs) {
  // A step costs about as much as this many labels add to it.
  constexpr std::size_t fixed_cost = 100;
  const auto cost = [&](std::size_t steps) {
    if (steps == 0) return 0.0;
    return static_cast<double>(steps * (2 * fixed_cost + plan.steps[0] + plan.steps[steps - 1]));
  };
  double done = 0;
  for (const RunRecord& run : runs)
    done += cost(run.finished ? plan.steps.size() : run.scores.size());
  return done / (cost(plan.steps.size()) * static_cast<double>(plan.run_count()));
}

}  // namespace clotscan::active
