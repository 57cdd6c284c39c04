#include "models/hybrid/design.h"

#include <algorithm>
#include <cmath>

namespace clotscan::hybrid {
namespace {

// A word in fewer patients' reports could be a name, and gets no weight.
constexpr std::uint32_t fewest_groups = 3;

float idf(std::size_t reports_with_it, std::size_t reports) {
  const float rarity = static_cast<float>(reports + 1) / static_cast<float>(reports_with_it + 1);
  return 1 + std::log(std::max(rarity, 1.F));
}

struct Tally {
  std::uint32_t bucket;
  std::uint32_t last_group;
  std::uint32_t groups = 1;
  std::uint32_t reports = 0;
};

// `place` gets each bucket's place in the result, counted from 1.
std::vector<Tally> tally_words(std::span<const Example> examples,
                               std::vector<std::uint32_t>& place) {
  std::vector<const Example*> by_group;
  by_group.reserve(examples.size());
  for (const Example& example : examples) by_group.push_back(&example);
  std::ranges::sort(by_group, {}, &Example::group);
  std::vector<Tally> tallies;
  for (const Example* example : by_group) {
    for (const std::uint32_t bucket : example->features->words) {
      if (place[bucket] == 0) {
        tallies.push_back({.bucket = bucket, .last_group = example->group});
        place[bucket] = tallies.size();
      }
      Tally& tally = tallies[place[bucket] - 1];
      tally.groups += tally.last_group != example->group ? 1 : 0;
      tally.last_group = example->group;
      ++tally.reports;
    }
  }
  return tallies;
}

}  // namespace

Design::Design(std::span<const Example> examples)
    : unknown_idf_(idf(fewest_groups, examples.size())) {
  for (const Example& example : examples) {
    facts_.insert(facts_.end(), example.features->facts.begin(), example.features->facts.end());
  }
  std::ranges::sort(facts_);
  facts_.erase(std::ranges::unique(facts_).begin(), facts_.end());

  const std::vector<std::uint32_t> place = choose_words(examples);

  fact_rows_ = Matrix::sparse(facts_.size());
  whole_rows_ = Matrix::sparse(facts_.size() + buckets_.size());
  std::vector<std::uint32_t> columns;
  std::vector<float> values;
  for (const Example& example : examples) {
    columns.clear();
    for (const std::uint32_t fact : example.features->facts) {
      columns.push_back(std::ranges::lower_bound(facts_, fact) - facts_.begin());
    }
    values.assign(columns.size(), 1);
    fact_rows_.append({values, columns});
    float squared_length = 0;
    for (const std::uint32_t bucket : example.features->words) {
      if (place[bucket] == 0) {
        squared_length += unknown_idf_ * unknown_idf_;
        continue;
      }
      columns.push_back(facts_.size() + place[bucket] - 1);
      values.push_back(idf_[place[bucket] - 1]);
      squared_length += values.back() * values.back();
    }
    const float length = std::sqrt(squared_length);
    for (float& value : std::span(values).subspan(example.features->facts.size())) value /= length;
    whole_rows_.append({values, columns});
  }
}

std::vector<std::uint32_t> Design::choose_words(std::span<const Example> examples) {
  std::vector<std::uint32_t> place(bucket_count);
  std::vector<Tally> tallies = tally_words(examples, place);
  for (const Tally& tally : tallies) place[tally.bucket] = 0;
  std::erase_if(tallies, [](const Tally& tally) { return tally.groups < fewest_groups; });
  // In order of appearance, the buckets would retrace the first reports word by word.
  std::ranges::sort(tallies, {}, &Tally::bucket);
  for (const Tally& tally : tallies) {
    buckets_.push_back(tally.bucket);
    place[tally.bucket] = buckets_.size();
    idf_.push_back(idf(tally.reports, examples.size()));
  }
  return place;
}

Parameters Design::parameters(const WeightTable& weights, float scale) const {
  const auto append = [&](std::vector<float>& out, std::size_t column, float factor) {
    for (std::size_t k = 0; k < weights.width(); ++k) out.push_back(factor * weights.at(column, k));
  };
  Parameters parameters{.facts = facts_};
  for (std::size_t i = 0; i < facts_.size(); ++i) append(parameters.fact_weights, i, scale);
  for (std::size_t i = 0; facts_.size() + i < weights.rows(); ++i) {
    parameters.buckets.push_back(buckets_[i]);
    parameters.squared_idf.push_back(idf_[i] * idf_[i]);
    append(parameters.word_weights, facts_.size() + i, scale * idf_[i]);
  }
  parameters.squared_idf.push_back(unknown_idf_ * unknown_idf_);
  return parameters;
}

}  // namespace clotscan::hybrid
