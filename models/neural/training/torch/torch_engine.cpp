// The engine on LibTorch: batches in bounded memory, and Adam.
#include <ATen/Context.h>
#include <ATen/Parallel.h>
#include <ATen/core/grad_mode.h>
#include <ATen/ops/_fused_adam.h>
#include <ATen/ops/stack.h>
#include <ATen/ops/tensor.h>
#include <ATen/ops/zeros.h>
#include <ATen/ops/zeros_like.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "corpora/error.h"
#include "models/neural/training/torch/forward.h"

namespace clotscan::models::neural {
namespace {

// Padding included. On a CPU, few enough to stay near the caches and to waste little on padding.
constexpr std::size_t tokens_at_once_on_cpu = 1024;
constexpr std::size_t tokens_at_once_on_gpu = 8192;
constexpr double longest_gradient = 1;
// The running mean reaches back over about the last quarter of the steps, and this many at most.
constexpr double steps_in_mean = 500;

std::vector<float> values_of(const at::Tensor& tensor) {
  const at::Tensor flat = tensor.detach().to(at::kCPU).contiguous();
  return {flat.data_ptr<float>(), flat.data_ptr<float>() + flat.numel()};
}

Tensor from_torch(const at::Tensor& tensor) {
  return {{tensor.sizes().begin(), tensor.sizes().end()}, values_of(tensor)};
}

at::Tensor to_torch(const Tensor& tensor) {
  return at::tensor(tensor.values)
      .reshape(std::vector<std::int64_t>(tensor.shape.begin(), tensor.shape.end()));
}

class TorchEngine final : public Engine {
 public:
  TorchEngine(Architecture architecture, const Weights& weights, at::Device device)
      : architecture_(std::move(architecture)), device_(device), steps_(at::zeros({1}).to(device)) {
    for (const auto& [name, tensor] : weights) {
      at::Tensor& latest = latest_[name] = to_torch(tensor).to(device).detach();
      mean_[name] = latest;
      const bool is_table = name == "embedding.weight" || name.ends_with("word_embeddings.weight");
      if (is_table && architecture_.frozen_embedding) continue;
      mean_[name] = latest.clone();
      latest.requires_grad_();
      names_.push_back(name);
      learnt_.push_back(latest);
      first_moments_.push_back(at::zeros_like(latest));
      second_moments_.push_back(at::zeros_like(latest));
    }
  }

  std::vector<float> logits(std::span<const Example> examples) override {
    const at::NoGradGuard no_gradients;
    std::vector<const Window*> windows;
    for (const Example& example : examples) {
      for (const Window& window : example.windows) windows.push_back(&window);
    }
    const std::vector<at::Tensor> features = features_of(windows, mean_);
    std::vector<at::Tensor> reports;
    std::size_t first = 0;
    for (const Example& example : examples) {
      const at::TensorList own = at::TensorList(features).slice(first, example.windows.size());
      reports.push_back(at::stack(own).amax(0));
      first += own.size();
    }
    return values_of(report_logits(architecture_, mean_, at::stack(reports)));
  }

  void learn(std::span<const Example> batch, double rate, std::uint64_t seed) override {
    at::manual_seed(seed);
    std::vector<const Window*> windows;
    std::vector<at::Tensor> targets;
    for (const Example& example : batch) {
      at::Tensor target = at::tensor(example.target).div(static_cast<double>(batch.size()));
      if (example.windows.size() > 1) {
        add_gradients_of_long(example, target);
      } else {
        windows.push_back(&example.windows.front());
        targets.push_back(std::move(target));
      }
    }
    in_groups(windows, [&](std::span<const std::size_t> places, const auto& group) {
      std::vector<at::Tensor> own;
      for (const std::size_t place : places) own.push_back(targets[place]);
      loss(window_features(architecture_, latest_, group), at::stack(own)).backward();
    });
    step(rate);
  }

  [[nodiscard]] Weights learnt_weights() const override {
    Weights weights;
    for (const std::string& name : names_) weights[name] = from_torch(mean_.at(name));
    return weights;
  }

  [[nodiscard]] Weights state() const override {
    Weights weights;
    for (const auto& [name, tensor] : changing()) weights[name] = from_torch(tensor);
    return weights;
  }

  void restore(const Weights& state) override {
    const at::NoGradGuard no_gradients;
    for (const auto& [name, tensor] : changing()) tensor.copy_(to_torch(state.at(name)));
  }

 private:
  [[nodiscard]] Parameters changing() const {
    Parameters all{{"steps", steps_}};
    for (std::size_t i = 0; i < names_.size(); ++i) {
      all["latest " + names_[i]] = learnt_[i];
      all["mean " + names_[i]] = mean_.at(names_[i]);
      all["first moment " + names_[i]] = first_moments_[i];
      all["second moment " + names_[i]] = second_moments_[i];
    }
    return all;
  }

  // Calls `use(places, windows)` on groups of windows of like length, which fit in memory.
  void in_groups(const std::vector<const Window*>& windows, const auto& use) const {
    const std::size_t tokens = device_.is_cpu() ? tokens_at_once_on_cpu : tokens_at_once_on_gpu;
    std::vector<std::size_t> order(windows.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t i) { return windows[i]->size(); });
    for (std::span<const std::size_t> rest = order; !rest.empty();) {
      std::vector<const Window*> group{windows[rest.front()]};
      while (group.size() < rest.size() &&
             (group.size() + 1) * windows[rest[group.size()]]->size() <= tokens) {
        group.push_back(windows[rest[group.size()]]);
      }
      use(rest.first(group.size()), group);
      rest = rest.subspan(group.size());
    }
  }

  [[nodiscard]] std::vector<at::Tensor> features_of(const std::vector<const Window*>& windows,
                                                    const Parameters& parameters) const {
    const at::NoGradGuard no_gradients;
    std::vector<at::Tensor> features(windows.size());
    in_groups(windows, [&](std::span<const std::size_t> places, const auto& group) {
      const std::vector<at::Tensor> rows =
          window_features(architecture_, parameters, group).unbind();
      for (std::size_t i = 0; i < rows.size(); ++i) features[places[i]] = rows[i];
    });
    return features;
  }

  [[nodiscard]] at::Tensor loss(const at::Tensor& features, const at::Tensor& targets) const {
    const at::Tensor logits = report_logits(architecture_, latest_, features);
    return logits.log_softmax(1).mul(targets.to(device_)).sum().neg();
  }

  // Only a window in which some feature peaks has a gradient. So all are read once with nothing
  // kept, and those are read again, one at a time.
  void add_gradients_of_long(const Example& example, const at::Tensor& target) {
    std::vector<const Window*> windows;
    windows.reserve(example.windows.size());
    for (const Window& window : example.windows) windows.push_back(&window);
    const auto [peaks, owners] = at::stack(features_of(windows, latest_)).max(0, /*keepdim=*/true);
    loss(peaks.requires_grad_(), target).backward();
    for (std::size_t i = 0; i < windows.size(); ++i) {
      const at::Tensor owned = owners.eq(static_cast<std::int64_t>(i));
      if (!owned.any().item<bool>()) continue;
      window_features(architecture_, latest_, {&windows[i], 1}).backward(peaks.grad().mul(owned));
    }
  }

  void step(double rate) {
    const at::NoGradGuard no_gradients;
    std::vector<at::Tensor> gradients;
    std::vector<at::Tensor> norms;
    std::vector<at::Tensor> counts;
    steps_.add_(1);
    for (const at::Tensor& weights : learnt_) {
      gradients.push_back(weights.grad().contiguous());
      norms.push_back(gradients.back().norm());
      counts.push_back(steps_);
    }
    const auto norm = at::stack(norms).norm().item<double>();
    if (!std::isfinite(norm)) throw Error("the training diverged; lower --learning-rate");
    if (norm > longest_gradient) {
      for (const at::Tensor& gradient : gradients) gradient.mul_(longest_gradient / norm);
    }
    at::_fused_adam_(learnt_, gradients, first_moments_, second_moments_, {}, counts, rate,
                     /*beta1=*/0.9, /*beta2=*/0.999, /*weight_decay=*/0, /*eps=*/1e-8,
                     /*amsgrad=*/false, /*maximize=*/false);
    const double share = std::max(4 / (steps_.item<double>() + 3), 1 / steps_in_mean);
    for (std::size_t i = 0; i < learnt_.size(); ++i) {
      mean_.at(names_[i]).lerp_(learnt_[i], share);
      learnt_[i].grad().zero_();
    }
  }

  Architecture architecture_;
  at::Device device_;
  Parameters latest_;
  Parameters mean_;
  at::Tensor steps_;
  // One for each tensor that is not frozen.
  std::vector<std::string> names_;
  std::vector<at::Tensor> learnt_;
  std::vector<at::Tensor> first_moments_;
  std::vector<at::Tensor> second_moments_;
};

}  // namespace

Engine* clotscan_new_engine(const Architecture& architecture, const Weights& weights, Device device,
                            std::size_t threads) {
  if (device == Device::cuda && !at::hasCUDA()) {
    throw Error(
        "--device cuda needs a GPU and a CUDA build of LibTorch, and one of them is missing; see "
        "docs/neural-nets.md, or use --device cpu");
  }
  at::set_num_threads(static_cast<int>(threads));
  return new TorchEngine(architecture, weights, device == Device::cuda ? at::kCUDA : at::kCPU);
}

}  // namespace clotscan::models::neural
