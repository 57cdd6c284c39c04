#include "active_learning/loop.h"

#include <algorithm>
#include <ranges>
#include <stdexcept>
#include <utility>

namespace clotscan::active {
namespace {

// The labels to learn from, oldest first.
std::vector<Labelled> teaching(const Pool& pool, const Request& request, std::size_t class_count) {
  std::vector<bool> barred(pool.size());
  for (const PoolIndex report : request.held_out) barred.at(report) = true;
  std::vector<Labelled> labels;
  for (const Labelled& given : std::views::reverse(request.labels)) {
    if (given.label >= class_count) throw std::out_of_range("a label is not among the classes");
    if (!barred.at(given.report) && pool[given.report].readable) labels.push_back(given);
    barred[given.report] = true;
  }
  std::ranges::reverse(labels);
  return labels;
}

std::vector<PoolIndex> readable_reports(const Pool& pool) {
  std::vector<PoolIndex> reports;
  for (PoolIndex i = 0; i < pool.size(); ++i) {
    if (pool[i].readable) reports.push_back(i);
  }
  return reports;
}

std::vector<PoolIndex> candidates(const Pool& pool, const Request& request) {
  std::vector<bool> taken(pool.size());
  for (const Labelled& given : request.labels) taken.at(given.report) = true;
  for (const PoolIndex report : request.held_out) taken.at(report) = true;
  for (const PoolIndex report : request.excluded) taken.at(report) = true;
  std::vector<PoolIndex> reports = readable_reports(pool);
  std::erase_if(reports, [&](PoolIndex report) { return taken[report]; });
  return reports;
}

Predictions predict_all(const Pool& pool, const Model& model) {
  const std::vector<PoolIndex> reports = readable_reports(pool);
  const learners::Probabilities probabilities = model.predict(reports);
  Predictions all{std::vector<Predicted>(pool.size()), std::vector<float>(pool.size())};
  for (std::size_t i = 0; i < reports.size(); ++i) {
    const ClassIndex best = learners::most_probable(probabilities.row(i));
    all.classes[reports[i]] = best;
    all.probabilities[reports[i]] = static_cast<float>(probabilities.row(i)[best]);
  }
  return all;
}

}  // namespace

Loop::Loop(const Pool& pool, const ReportSource& source, LoopOptions options)
    : pool_(pool), class_count_(options.classes.size()), seed_(options.training.run.seed) {
  PoolVectors vectors(pool, source, options.training);
  strategy_ = make_strategy(options.strategy, pool, options.classes, vectors);
  learner_ = std::make_unique<Learner>(pool, std::move(options.classes),
                                       std::move(options.training), vectors);
}

Round Loop::step(const Request& request) {
  const std::vector<Labelled> labels = teaching(pool_, request, class_count_);
  Round round{.class_counts = std::vector<std::size_t>(class_count_),
              .model = learner_->fit(labels)};
  for (const Labelled& given : labels) ++round.class_counts[given.label];

  Rng rng(seed_, labels.size());
  round.next =
      strategy_->select({labels, candidates(pool_, request), *round.model}, request.count, rng);
  round.predictions = predict_all(pool_, *round.model);
  if (labels.size() > look_back) {
    const auto earlier = learner_->fit(std::span(labels).first(labels.size() - look_back));
    round.change = compare(predict_all(pool_, *earlier).classes, round.predictions.classes);
  }
  return round;
}

}  // namespace clotscan::active
