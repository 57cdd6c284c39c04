// A convolution is linear in each token, so a token's share of every window is looked up, and a
// window costs one addition for each of its tokens.
#include <algorithm>

#include "models/neural/nets/encoder.h"
#include "models/neural/nets/kernels.h"
#include "models/neural/nets/vocabulary.h"

namespace clotscan::models::neural {
namespace {

// Its outputs are, for each width, for each place in the window, the filters in whole blocks.
Dense taps_of(const CnnShape& shape, std::size_t inputs, const Weights& weights) {
  std::vector<float> taps;
  for (std::size_t layer = 0; layer < shape.widths.size(); ++layer) {
    const std::size_t width = shape.widths[layer];
    const auto filters = tensor_of_shape(weights, fmt::format("convolutions.{}.weight", layer),
                                         {shape.filters, inputs, width});
    for (std::size_t place = 0; place < width; ++place) {
      for (std::size_t i = place; i < filters.size(); i += width) taps.push_back(filters[i]);
      taps.resize(taps.size() + ((in_whole_blocks(shape.filters) - shape.filters) * inputs));
    }
  }
  return {taps, {}, inputs};
}

class Cnn final : public NetEncoder {
 public:
  Cnn(const CnnShape& shape, Embedding embedding, const Weights& weights)
      : shape_(shape),
        stride_(in_whole_blocks(shape.filters)),
        margin_(std::ranges::max(shape.widths) - 1),
        taps_(embedding.rows, taps_of(shape, embedding.dimensions, weights)) {
    for (std::size_t layer = 0; layer < shape.widths.size(); ++layer) {
      const auto bias =
          tensor_of_shape(weights, fmt::format("convolutions.{}.bias", layer), {shape.filters});
      biases_.insert(biases_.end(), bias.begin(), bias.end());
    }
  }

  void pool(std::span<const Tokens> reports, Rows<float> features,
            Scratch& scratch) const override {
    for (std::size_t report = 0; report < reports.size(); ++report) {
      scratch.floats.assign(shape_.widths.size() * stride_, 0);  // The window of padding alone.
      pool_report(reports[report], scratch);
      for (std::size_t layer = 0; layer < shape_.widths.size(); ++layer) {
        const float* const greatest = &scratch.floats[layer * stride_];
        const std::size_t first = layer * shape_.filters;
        std::transform(greatest, greatest + shape_.filters, &biases_[first],
                       features[report] + first,
                       [](float sum, float bias) { return std::max(sum + bias, 0.F); });
      }
    }
  }

 private:
  void pool_report(Tokens rest, Scratch& scratch) const {
    constexpr std::size_t stretch = 128;
    std::vector<TokenId>& ids = scratch.ids;
    ids.assign(margin_, padding_token);
    while (!rest.empty()) {
      const Tokens next = rest.first(std::min(stretch, rest.size()));
      rest = rest.subspan(next.size());
      ids.insert(ids.end(), next.begin(), next.end());
      if (rest.empty()) ids.resize(ids.size() + margin_, padding_token);

      const auto rows = taps_.look_up(ids, scratch.folded);
      std::size_t offset = 0;
      for (std::size_t layer = 0; layer < shape_.widths.size(); ++layer) {
        const std::size_t width = shape_.widths[layer];
        pool_windows(rows.subspan(margin_ + 1 - width), offset, width,
                     std::span(scratch.floats).subspan(layer * stride_, stride_));
        offset += width * stride_;
      }
      ids.erase(ids.begin(), ids.end() - static_cast<std::ptrdiff_t>(margin_));
    }
  }

  CnnShape shape_;
  std::size_t stride_;
  std::size_t margin_;  // The tokens that a stretch needs from the one before it.
  FoldedEmbedding taps_;
  std::vector<float> biases_;
};

}  // namespace

std::unique_ptr<const NetEncoder> net_encoder(const CnnShape& shape, Embedding embedding,
                                              const Weights& weights) {
  return std::make_unique<Cnn>(shape, embedding, weights);
}

}  // namespace clotscan::models::neural
