// Fitted trees, as a forest and boosting both give them.
#pragma once

#include <cmath>
#include <compare>
#include <cstdint>
#include <vector>

#include "corpora/archive.h"

namespace clotscan::learners {

struct Split {
  std::uint32_t column = 0;
  float threshold = 0;
  // Not always what the threshold says: XGBoost learns a side for the zeros of sparse rows.
  bool zero_goes_right = false;
  bool missing_goes_right = false;

  // Has no branch, as none could be predicted.
  [[nodiscard]] bool goes_right(float value) const {
    const bool above = value > threshold;  // Never, if it is missing.
    const bool zero = value == 0;
    return ((zero & zero_goes_right) | (!zero & above) |
            (std::isnan(value) & missing_goes_right)) != 0;
  }

  auto operator<=>(const Split&) const = default;
};

struct Node {
  Split split;
  std::uint32_t left = 0;     // After its parent, with the right child next to it. A leaf has 0.
  std::uint32_t outcome = 0;  // Of a leaf. Leaves may share one.
  float cover = 0;            // The weight of the training rows that came here.

  [[nodiscard]] bool is_leaf() const { return left == 0; }
};

// An outcome is `width` values, which are added to the outputs from `first_output` on.
struct Tree {
  std::vector<Node> nodes;  // The root comes first.
  std::vector<double> values;
  std::uint32_t first_output = 0;
  std::uint32_t width = 1;
};

// An output is its base plus the trees' values: their mean in a forest, and their sum in boosting.
// A forest's outputs for classes are probabilities, and boosting's are logits.
struct Ensemble {
  std::uint32_t columns = 0;
  bool boosted = false;
  std::vector<double> bases;
  std::vector<Tree> trees;

  void save(ArchiveWriter& out) const;
  static Ensemble load(ArchiveReader& in);
};

}  // namespace clotscan::learners
