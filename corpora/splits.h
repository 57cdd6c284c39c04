// Divides examples into training and test sets, with no leak from one to the other.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "corpora/report.h"
#include "corpora/rng.h"

namespace clotscan {

// Without white space, and with ASCII letters in lower case: what the copies of a text share.
std::string squeeze(std::string_view text);

// A group for each report, numbered from 0 in order of appearance. Reports share one if a chain
// of equal patients, encounters or texts links them. Letter case and white space do not tell
// texts apart, and IDs are compared by id_key().
std::vector<std::uint32_t> link_reports(std::span<const Report> reports);

// Places among the examples, ascending.
struct Split {
  std::vector<std::size_t> train;
  std::vector<std::size_t> test;
};

// Example i has class labels[i] and group groups[i]. Both calls keep each group on one side, and
// each class as near to its share as the groups allow.

// Each example is tested once. With too few groups there are fewer folds, and none with one group.
std::vector<Split> k_fold(std::span<const std::uint32_t> labels,
                          std::span<const std::uint32_t> groups, std::size_t folds, Rng& rng);

// `test_share` is above 0 and below 1.
Split train_test_split(std::span<const std::uint32_t> labels, std::span<const std::uint32_t> groups,
                       double test_share, Rng& rng);

}  // namespace clotscan
