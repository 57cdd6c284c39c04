#include "models/neural/training/engine.h"

#include "corpora/shared_library.h"

namespace clotscan::models::neural {

std::unique_ptr<Engine> open_engine(const Architecture& architecture, const Weights& weights,
                                    Device device, std::size_t threads) {
  const auto make =
      open_module("torch").function<decltype(clotscan_new_engine)>("clotscan_new_engine");
  return std::unique_ptr<Engine>(make(architecture, weights, device, threads));
}

}  // namespace clotscan::models::neural
