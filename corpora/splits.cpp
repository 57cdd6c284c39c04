#include "corpora/splits.h"

#include <algorithm>
#include <functional>
#include <map>
#include <numeric>
#include <string>
#include <unordered_map>
#include <utility>

#include "corpora/ascii.h"
#include "corpora/clinical/identifier.h"

namespace clotscan {
namespace {

// Union-find. The root of a set is its lowest member.
class Links {
 public:
  explicit Links(std::size_t size) : parents_(size) {
    std::iota(parents_.begin(), parents_.end(), 0);
  }

  std::size_t root(std::size_t member) {
    while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
    return member;
  }

  void join(std::size_t a, std::size_t b) {
    const auto [low, high] = std::minmax({root(a), root(b)});
    parents_[high] = low;
  }

 private:
  std::vector<std::size_t> parents_;
};

using Members = std::vector<std::size_t>;

// The largest first, because they are the hardest to place; equals in random order.
std::vector<Members> gather(std::span<const std::uint32_t> groups, Rng& rng) {
  std::map<std::uint32_t, Members> by_group;
  for (std::size_t i = 0; i < groups.size(); ++i) by_group[groups[i]].push_back(i);
  std::vector<Members> all;
  for (auto& [group, members] : by_group) {
    all.push_back(std::move(members));
    std::swap(all.back(), all[rng.below(all.size())]);
  }
  std::ranges::stable_sort(all, std::greater(), &Members::size);
  return all;
}

// Gives each example a part. A group goes where its classes are furthest below their share.
std::vector<std::size_t> deal(std::span<const std::uint32_t> labels,
                              std::span<const std::uint32_t> groups, std::span<const double> shares,
                              Rng& rng) {
  if (labels.empty()) return {};
  std::vector<double> totals(std::ranges::max(labels) + 1);
  for (const std::uint32_t label : labels) ++totals[label];
  std::vector held(shares.size(), std::vector<double>(totals.size()));
  std::vector<double> sizes(shares.size());
  std::vector<std::size_t> parts(labels.size());

  for (const Members& members : gather(groups, rng)) {
    std::map<std::uint32_t, double> counts;
    for (const std::size_t i : members) ++counts[labels[i]];
    const auto fullness = [&](std::size_t part) {
      double sum = 0;
      for (const auto& [label, count] : counts) {
        sum += count * (held[part][label] + count / 2) / totals[label];
      }
      return std::pair(sum / shares[part], sizes[part] / shares[part]);
    };
    std::size_t best = 0;
    for (std::size_t part = 1; part < shares.size(); ++part) {
      if (fullness(part) < fullness(best)) best = part;
    }
    for (const std::size_t i : members) {
      parts[i] = best;
      ++held[best][labels[i]];
      ++sizes[best];
    }
  }
  return parts;
}

Split hold_out(std::span<const std::size_t> parts, std::size_t part) {
  Split split;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    (parts[i] == part ? split.test : split.train).push_back(i);
  }
  return split;
}

}  // namespace

std::string squeeze(std::string_view text) {
  std::string key;
  for (const char c : text) {
    if (static_cast<unsigned char>(c) <= ' ') continue;
    key += to_lower(c);
  }
  return key;
}

std::vector<std::uint32_t> link_reports(std::span<const Report> reports) {
  Links links(reports.size());
  for (const auto field : {&Report::patient_id, &Report::encounter_id, &Report::text}) {
    // Two values with one hash would only be kept together needlessly.
    std::unordered_map<std::size_t, std::size_t> first_with;
    for (std::size_t i = 0; i < reports.size(); ++i) {
      const std::string_view cell = reports[i].*field;
      const std::string key = squeeze(field == &Report::text ? cell : id_key(cell));
      if (key.empty()) continue;
      links.join(i, first_with.try_emplace(std::hash<std::string>()(key), i).first->second);
    }
  }
  std::vector<std::uint32_t> groups(reports.size());
  std::uint32_t count = 0;
  for (std::size_t i = 0; i < reports.size(); ++i) {
    const std::size_t root = links.root(i);
    groups[i] = root == i ? count++ : groups[root];
  }
  return groups;
}

std::vector<Split> k_fold(std::span<const std::uint32_t> labels,
                          std::span<const std::uint32_t> groups, std::size_t folds, Rng& rng) {
  if (folds < 2) return {};
  const std::vector<std::size_t> parts = deal(labels, groups, std::vector(folds, 1.0), rng);
  std::vector<Split> splits;
  for (std::size_t fold = 0; fold < folds; ++fold) {
    Split split = hold_out(parts, fold);
    if (!split.test.empty() && !split.train.empty()) splits.push_back(std::move(split));
  }
  return splits;
}

Split train_test_split(std::span<const std::uint32_t> labels, std::span<const std::uint32_t> groups,
                       double test_share, Rng& rng) {
  return hold_out(deal(labels, groups, std::vector{test_share, 1 - test_share}, rng), 0);
}

}  // namespace clotscan
