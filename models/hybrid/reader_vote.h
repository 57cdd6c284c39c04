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

  [[nodiscard]] std::size_t class_count() const { return class_count_; }
  // One for each class. All zero if no class has the name of the reader's.
  [[nodiscard]] std::span<const double> logits(const Features& features) const {
    return std::span(logits_).subspan(vote_index(features.read_as, features.flagged) * class_count_,
                                      class_count_);
  }
  // Those of every vote in turn.
  [[nodiscard]] const std::vector<double>& logits() const { return logits_; }

  [[nodiscard]] Correction correction(Label read_as) const;
  // Whether each of the seven is among the classes.
  [[nodiscard]] bool covers_every_class() const;

 private:
  // How the labels bear on one of the reader's classes.
  struct Record {
    std::optional<std::size_t> target;  // The class of the same name.
    std::size_t confirmed = 0;
    std::size_t contradicted = 0;
  };

  std::size_t class_count_;
  std::array<Record, all_labels.size()> records_;
  std::vector<double> logits_;
  bool labels_differ_ = false;
};

}  // namespace clotscan::hybrid
