#include "models/neural/training/engine.h"

#include <numeric>

#include "corpora/shared_library.h"

namespace clotscan::models::neural {
namespace {

// Threads wait for each other at every product, and an LSTM has one for each token. With products
// as small as these they gain nothing, and on a busy machine they make training ten times slower.
bool is_too_small_to_share(const Architecture& architecture) {
  constexpr std::size_t least_shared_weights = 20'000;
  const auto* net = std::get_if<NetShape>(&architecture.shape);
  if (net == nullptr) return false;
  const auto* cnn = std::get_if<CnnShape>(&net->encoder);
  if (cnn == nullptr) return true;
  const std::size_t taps = std::reduce(cnn->widths.begin(), cnn->widths.end());
  return net->embedding * taps * cnn->filters < least_shared_weights;
}

}  // namespace

std::unique_ptr<Engine> open_engine(const Architecture& architecture, const Weights& weights,
                                    Device device, std::size_t threads) {
  if (is_too_small_to_share(architecture)) threads = 1;
  const auto make =
      open_module("torch").function<decltype(clotscan_new_engine)>("clotscan_new_engine");
  return std::unique_ptr<Engine>(make(architecture, weights, device, threads));
}

}  // namespace clotscan::models::neural
