// The shapes of the small nets, and what each of them computes.
//
// Every net begins with "embedding.weight" (tokens x embedding), whose row `padding_token` is
// zeros. An encoder pools the report into features. If `dense` is not 0, "dense.weight" and
// "dense.bias" follow, with ReLU. "classifier.weight" and "classifier.bias" give the logits.
#pragma once

#include <cstddef>
#include <cstdint>
#include <variant>
#include <vector>

#include "corpora/archive.h"

namespace clotscan::models::neural {

// Model files hold these numbers.
enum class Pooling : std::uint8_t {
  max,   // Each unit's greatest output at any token, so that filler cannot erase a finding.
  last,  // The state after the last token read, as in the study.
};

// One layer of PyTorch's LSTM, from zero states, over the report's own tokens and no padding:
// "lstm.weight_ih_l0", "lstm.weight_hh_l0", "lstm.bias_ih_l0" and "lstm.bias_hh_l0". The backward
// direction's names end in "_reverse", and its features come second.
struct LstmShape {
  std::size_t units = 128;
  bool bidirectional = false;
  Pooling pooling = Pooling::max;

  [[nodiscard]] std::size_t features() const { return units * (bidirectional ? 2 : 1); }
  bool operator==(const LstmShape&) const = default;
};

// For each width, max over time of ReLU(Conv1d(embedding, filters, width, padding = width)):
// "convolutions.0.weight" (filters x embedding x width), "convolutions.0.bias", and so on, with
// features in that order. One window then sees padding alone, so more padding changes nothing: a
// batch needs no mask, and a report may be shorter than a filter.
struct CnnShape {
  std::vector<std::size_t> widths{5};
  std::size_t filters = 32;  // Of each width.

  [[nodiscard]] std::size_t features() const { return widths.size() * filters; }
  bool operator==(const CnnShape&) const = default;
};

struct NetShape {
  std::size_t embedding = 100;
  std::variant<LstmShape, CnnShape> encoder;
  std::size_t dense = 0;

  [[nodiscard]] std::size_t features() const {
    return std::visit([](const auto& shape) { return shape.features(); }, encoder);
  }
  bool operator==(const NetShape&) const = default;
};

// Past these, a net is refused.
inline constexpr std::size_t widest_layer = 2048;  // Embedding, units, filters and dense.
inline constexpr std::size_t widest_filter = 16;
inline constexpr std::size_t most_widths = 8;
// Throws InputError, without a place.
void check_limits(const NetShape& shape);

void save(const NetShape& shape, ArchiveWriter& out);
NetShape load_net_shape(ArchiveReader& in);

// The study's nets.
inline NetShape lstm_shape() { return {.embedding = 100, .encoder = LstmShape{}}; }
inline NetShape cnn_shape() { return {.embedding = 32, .encoder = CnnShape{}, .dense = 64}; }
inline NetShape multi_cnn_shape() {
  return {.embedding = 100, .encoder = CnnShape{.widths = {2, 3, 5}, .filters = 512}};
}

}  // namespace clotscan::models::neural
