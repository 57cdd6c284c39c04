// A trained `hybrid`: the reader's vote, plus learnt weights for its facts and for the words.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "corpora/archive.h"
#include "models/hybrid/features.h"
#include "models/hybrid/weight_table.h"

namespace clotscan::hybrid {

// The reader casts one of these votes: one of its classes, flagged for review or not.
inline constexpr std::size_t vote_count = 2 * all_labels.size();
constexpr std::size_t vote_index(Label read_as, bool flagged) {
  return 2 * static_cast<std::size_t>(read_as) + (flagged ? 1 : 0);
}

// What the weights do to the reports that the reader puts in one class.
enum class Correction : std::uint8_t {
  none,     // The reader's class stands.
  learnt,   // They are added to its vote.
  guessed,  // It has no vote, and no such report had a label: they decide, but never firmly.
};

// The parts of a model, as its file holds them. Weights have one number for each class, item
// after item.
struct Parameters {
  std::vector<float> votes;  // The logits that each vote starts from.
  std::array<Correction, all_labels.size()> corrections{};
  std::vector<std::uint32_t> facts;  // Ascending.
  std::vector<float> fact_weights;
  std::vector<std::uint32_t> buckets;
  // A report's word weights are summed and divided by the root of the sum of these. The last is
  // for every other word, so that the words of an unfamiliar report count for less.
  std::vector<float> squared_idf;
  std::vector<float> word_weights;
};

// Immutable, and shared by threads.
class Model {
 public:
  explicit Model(Parameters parameters);
  static Model load(ArchiveReader& in);
  void save(ArchiveWriter& out) const;

  [[nodiscard]] std::size_t class_count() const { return parameters_.votes.size() / vote_count; }
  // False if the labels taught nothing about words, so that Features::words is never looked at.
  [[nodiscard]] bool uses_words() const { return !parameters_.buckets.empty(); }

  // Leaves a probability for each class in `probabilities`, whose memory is reused.
  void predict(const Features& features, std::vector<double>& probabilities) const;

 private:
  Parameters parameters_;
  std::vector<std::uint32_t> row_of_bucket_;  // Row 0 is for unknown words.
  WeightTable words_;                         // Each row ends with the word's squared IDF.
};

}  // namespace clotscan::hybrid
