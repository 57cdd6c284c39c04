// The reader's class as logits, as strong as the labels show the reader to be.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "models/hybrid/design.h"

namespace clotscan::hybrid {

class ReaderVote {
 public:
  ReaderVote(std::span<const Example> examples, std::span<const std::string> classes);

  // One for each class. All zero if no class has the name of the reader's.
  [[nodiscard]] std::span<const double> logits(Label read_as) const {
    return votes_[static_cast<std::size_t>(read_as)].logits;
  }
  // Otherwise the reader's class stands. A few labels that all contradict a class are as likely
  // to be the reader's rare errors, picked out, as a convention of the site.
  [[nodiscard]] bool may_be_corrected(Label read_as) const;
  // Whether each of the seven is among the classes.
  [[nodiscard]] bool covers_every_class() const;

 private:
  struct Vote {
    std::optional<std::size_t> target;
    std::size_t confirmed = 0;
    std::size_t contradicted = 0;
    std::vector<double> logits;
  };

  std::array<Vote, all_labels.size()> votes_;
  bool labels_differ_ = false;
};

}  // namespace clotscan::hybrid
