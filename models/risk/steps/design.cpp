#include "models/risk/steps/design.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <utility>

namespace clotscan::risk {
namespace {

constexpr std::size_t smote_neighbours = 5;
// More rows of each class than this, or than five for each rare one, teach little and cost much.
constexpr std::size_t ample_rows = 2000;
constexpr std::size_t most_per_rare_row = 5;
// The spread of the study's improvement rates, for which it chose its ranges of settings.
constexpr double amount_deviation = 20;

struct Strata {
  std::vector<std::uint32_t> labels;
  std::vector<std::uint32_t> patients;
};

// A label is the number of quartiles that the target is above, or for two values which it is.
Strata strata_of(const FeatureTable& table, std::span<const std::size_t> rows) {
  std::vector<double> sorted;
  for (const std::size_t row : rows) sorted.push_back(table.targets[row]);
  std::ranges::sort(sorted);
  const std::array cuts{sorted.front(), sorted[sorted.size() / 4], sorted[sorted.size() / 2],
                        sorted[3 * sorted.size() / 4]};
  const bool is_event = std::ranges::all_of(sorted, [](double x) { return x == 0 || x == 1; });
  Strata strata;
  for (const std::size_t row : rows) {
    const auto is_below = [&](double cut) { return cut < table.targets[row]; };
    strata.labels.push_back(static_cast<std::uint32_t>(std::ranges::count_if(
        is_event ? std::span(cuts).first(1) : std::span(cuts).subspan(1), is_below)));
    strata.patients.push_back(table.patients.empty() ? static_cast<std::uint32_t>(row)
                                                     : table.patients[row]);
  }
  return strata;
}

std::vector<std::size_t> shuffled(std::span<const std::size_t> rows, Rng rng) {
  std::vector<std::size_t> result(rows.begin(), rows.end());
  rng.shuffle(result);
  return result;
}

std::vector<FeatureInfo> features_at(const FeatureTable& table,
                                     std::span<const std::size_t> columns) {
  std::vector<FeatureInfo> features;
  for (const std::size_t column : columns) features.push_back(table.features[column]);
  return features;
}

void rescale_amounts(Design& design) {
  const auto count = static_cast<double>(design.amounts.size());
  const double mean = std::reduce(design.amounts.begin(), design.amounts.end()) / count;
  double squares = 0;
  for (const double amount : design.amounts) squares += (amount - mean) * (amount - mean);
  const double slope = squares > 0 ? std::sqrt(squares / count) / amount_deviation : 1;
  design.to_target = {.intercept = mean, .slope = slope};
  for (double& amount : design.amounts) amount = (amount - mean) / slope;
}

// A row on the line from one to the other. Categories are the first one's: a tree would tell a
// half-yes from every real row.
std::vector<float> between(const Design& design, std::size_t from, std::size_t to, Rng& rng) {
  const std::span<const float> start = design.matrix.row(from).values;
  const std::span<const float> end = design.matrix.row(to).values;
  const float step = static_cast<float>(rng() >> 40) * 0x1p-24F;
  std::vector<float> values(start.begin(), start.end());
  for (std::size_t i = 0; i < values.size(); ++i) {
    const Input& input = design.preparation.inputs()[design.preparation.input_of(i)];
    if (input.feature.kind == FeatureKind::number) values[i] += step * (end[i] - start[i]);
  }
  return values;
}

// SMOTE. `held` says which rows owe something to the validation rows, and grows with the matrix.
void oversample(Design& design, std::vector<std::size_t>& rare, std::size_t wanted,
                std::vector<bool>& held, Rng& rng) {
  const std::size_t real = rare.size();
  const std::size_t pool = std::min(real, ample_rows);
  const learners::NeighbourSearch search(design.matrix, std::span(rare).first(pool),
                                         learners::Distance::euclidean);
  std::vector<std::vector<std::size_t>> neighbours(real);
  std::vector<float> distances;
  while (rare.size() < wanted) {
    const std::size_t place = rare.size() % real;
    const std::size_t from = rare[place];
    std::vector<std::size_t>& near = neighbours[place];
    if (near.empty()) {
      search.measure(design.matrix.row(from).values, distances);
      if (place < pool && pool > 1) distances[place] = HUGE_VALF;
      near = learners::nearest(distances, smote_neighbours);
    }
    const std::size_t to = rare[near[rng.below(near.size())]];
    rare.push_back(design.matrix.rows());
    design.matrix.append({between(design, from, to, rng)});
    design.classes.push_back(design.classes[from]);
    held.push_back(held[from] || held[to]);
  }
}

void balance(Design& design, std::vector<bool>& held, Rng rng) {
  std::array<std::vector<std::size_t>, 2> by_class;
  for (const std::size_t row : design.examples) by_class[design.classes[row]].push_back(row);
  if (by_class[0].size() > by_class[1].size()) std::swap(by_class[0], by_class[1]);
  auto& [rare, common] = by_class;
  if (rare.empty()) return;
  const std::size_t each =
      std::min(common.size(), std::max(ample_rows, most_per_rare_row * rare.size()));
  oversample(design, rare, each, held, rng);
  design.examples.clear();
  for (std::size_t i = 0; i < each; ++i)
    design.examples.insert(design.examples.end(), {rare[i], common[i]});
}

}  // namespace

std::vector<Split> folds_of(const FeatureTable& table, std::span<const std::size_t> rows,
                            std::size_t folds, Rng rng) {
  const Strata strata = strata_of(table, rows);
  return k_fold(strata.labels, strata.patients, folds, rng);
}

Split split_of(const FeatureTable& table, std::span<const std::size_t> rows, double test_share,
               Rng rng) {
  const Strata strata = strata_of(table, rows);
  return train_test_split(strata.labels, strata.patients, test_share, rng);
}

std::vector<std::size_t> at_places(std::span<const std::size_t> items,
                                   std::span<const std::size_t> places) {
  std::vector<std::size_t> picked;
  picked.reserve(places.size());
  for (const std::size_t place : places) picked.push_back(items[place]);
  return picked;
}

Design::Design(const FeatureTable& table, std::span<const std::size_t> rows,
               std::vector<std::size_t> columns, const Recipe& recipe, std::uint64_t seed)
    : features(std::move(columns)),
      sources(shuffled(rows, Rng(seed))),
      preparation(pick(table.values, sources, features), features_at(table, features), recipe),
      matrix(prepare(table, sources)),
      examples(learners::all_rows(matrix)) {
  for (const std::size_t row : sources) {
    if (recipe.outcome == Outcome::event) {
      classes.push_back(table.targets[row] > 0 ? 1 : 0);
    } else {
      amounts.push_back(table.targets[row]);
    }
  }
  if (recipe.outcome == Outcome::amount) rescale_amounts(*this);

  constexpr double validation_share = 0.2;
  validation = split_of(table, sources, validation_share, Rng(seed, 1)).test;
  std::vector<bool> held(sources.size());
  for (const std::size_t row : validation) held[row] = true;
  if (recipe.smote) balance(*this, held, Rng(seed, 2));
  std::ranges::copy_if(examples, std::back_inserter(examples_beside_validation),
                       [&](std::size_t row) { return !held[row]; });
}

Matrix Design::prepare(const FeatureTable& table, std::span<const std::size_t> rows) const {
  return preparation.apply(pick(table.values, rows, features));
}

}  // namespace clotscan::risk
