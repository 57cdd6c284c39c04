#include "active_learning/simulation/plan.h"

#include <algorithm>
#include <utility>

#include "corpora/error.h"
#include "corpora/splits.h"
#include "models/class_names.h"
#include "models/evidence.h"

namespace clotscan::active {
namespace {

Division divide(const Pool& pool, std::span<const ClassIndex> truths, double test_share, Rng rng) {
  std::vector<std::uint32_t> groups(pool.size());
  for (PoolIndex i = 0; i < pool.size(); ++i) groups[i] = pool[i].group;
  Split split = train_test_split(truths, groups, test_share, rng);
  std::erase_if(split.train, [&](PoolIndex i) { return !pool[i].readable; });
  Division division{.offered = std::move(split.train)};
  for (const PoolIndex i : split.test) division.test.push_back({i, truths[i]});
  if (division.test.empty() || division.offered.empty()) {
    throw InputError(
        "too few readable reports to divide into a pool and a test set, as those of one patient "
        "or one text stay together; add reports, or check --text-column and --patient-column");
  }
  return division;
}

std::vector<std::size_t> steps_of(const Protocol& protocol, std::size_t pool_size) {
  const auto share =
      static_cast<std::size_t>(protocol.budget_share * static_cast<double>(pool_size));
  const std::size_t last = std::min(protocol.budget.value_or(share), pool_size);
  if (last < protocol.initial) {
    throw InputError(
        "a pool of {} reports allows {} labels, too few to start from {}; add reports, or lower "
        "--initial",
        pool_size, last, protocol.initial);
  }
  std::vector<std::size_t> steps;
  for (std::size_t labels = protocol.initial; labels < last; labels += protocol.batch) {
    steps.push_back(labels);
  }
  steps.push_back(last);
  return steps;
}

}  // namespace

Plan::Plan(std::span<const Report> all, const nlp::Reader& reader, Experiment asked,
           std::size_t threads)
    : experiment(std::move(asked)),
      reports(all),
      classes(models::choose_classes(all)),
      pool(source_of(all), reader, threads) {
  for (const Report& report : all) {
    truths.push_back(models::find_class(models::fold_white_space(report.label), classes).value());
  }
  const Protocol& protocol = experiment.protocol;
  std::size_t smallest = pool.size();
  for (std::size_t i = 0; i <= division_of(protocol.repeats - 1); ++i) {
    divisions.push_back(divide(pool, truths, protocol.test_share, Rng(protocol.seed, i)));
    smallest = std::min(smallest, divisions.back().offered.size());
  }
  steps = steps_of(protocol, smallest);
}

}  // namespace clotscan::active
