// A step is short, so it builds no graph and allocates little: the gradients
// of so plain a network are written out, into tensors that are kept.
#include <ATen/Context.h>
#include <ATen/Parallel.h>
#include <ATen/core/Tensor.h>
#include <ATen/ops/_fused_adam.h>
#include <ATen/ops/_softmax.h>
#include <ATen/ops/addmm.h>
#include <ATen/ops/empty.h>
#include <ATen/ops/from_blob.h>
#include <ATen/ops/sum.h>
#include <ATen/ops/threshold_backward.h>
#include <ATen/ops/zeros.h>
#include <c10/core/InferenceMode.h>
#include <omp.h>

#include <cstdint>

#include "models/learners/network/descent.h"

namespace clotscan::learners {
namespace {

at::Tensor view(std::vector<float>& values, std::size_t rows) {
  const auto count = static_cast<std::int64_t>(rows);
  return at::from_blob(values.data(), {count, std::ssize(values) / count});
}

// Settings of this thread alone, for a while. OpenMP's count holds both ATen and the BLAS to it,
// where at::set_num_threads would reach other threads. Adam's averages for a dead unit decay into
// denormal numbers, which are many times slower unless they are flushed.
class StepSettings {
 public:
  StepSettings() {
    omp_set_num_threads(1);
    at::Context::setFlushDenormal(true);
  }
  StepSettings(const StepSettings&) = delete;
  StepSettings& operator=(const StepSettings&) = delete;
  ~StepSettings() {
    at::Context::setFlushDenormal(false);
    omp_set_num_threads(threads_before_);
  }

 private:
  int threads_before_ = at::get_num_threads();
};

class TorchDescent final : public Descent {
 public:
  TorchDescent(std::span<Layer> layers, const NetworkOptions& options)
      : learning_rate_(options.learning_rate), l1_(options.l1) {
    const StepSettings settings;
    for (Layer& layer : layers) {
      parameters_.push_back(view(layer.weights, layer.outputs()));
      parameters_.push_back(view(layer.biases, 1));
      outputs_.push_back(at::empty({0}));
      errors_.push_back(at::empty({0}));
    }
    for (const at::Tensor& parameter : parameters_) {
      for (auto* kept : {&slopes_, &means_, &squares_}) {
        kept->push_back(at::zeros(parameter.sizes()));
      }
    }
    steps_.assign(parameters_.size(), at::zeros({}));
  }

  void step(Batch& batch) override {
    const StepSettings settings;
    const std::size_t rows = batch.weights.size();
    const at::Tensor inputs = view(batch.inputs, rows);
    forward(inputs);
    at::_softmax_out(errors_.back(), outputs_.back(), 1, false);
    errors_.back().sub_(view(batch.targets, rows)).mul_(view(batch.weights, rows));
    backward(inputs);
    slopes_.front().add_(parameters_.front().sign(), l1_);
    steps_.front().fill_(++steps_taken_);
    // With the defaults of Keras.
    at::_fused_adam_(parameters_, slopes_, means_, squares_, {}, steps_, learning_rate_, 0.9, 0.999,
                     /*weight_decay=*/0, 1e-7, /*amsgrad=*/false, /*maximize=*/false);
  }

 private:
  [[nodiscard]] const at::Tensor& weights(std::size_t layer) const {
    return parameters_[2 * layer];
  }

  void forward(const at::Tensor& inputs) {
    for (std::size_t i = 0; i < outputs_.size(); ++i) {
      outputs_[i].resize_({inputs.size(0), weights(i).size(0)});
      errors_[i].resize_(outputs_[i].sizes());
      at::addmm_out(outputs_[i], parameters_[(2 * i) + 1], i == 0 ? inputs : outputs_[i - 1],
                    weights(i).t());
      if (i + 1 < outputs_.size()) outputs_[i].relu_();
    }
  }

  // zero_ and addmm_ are mm, without the slow loop in which OpenBLAS clears its result.
  void backward(const at::Tensor& inputs) {
    for (std::size_t i = outputs_.size(); i-- > 0;) {
      slopes_[2 * i].zero_().addmm_(errors_[i].t(), i == 0 ? inputs : outputs_[i - 1]);
      at::sum_out(slopes_[(2 * i) + 1], errors_[i], 0, /*keepdim=*/true);
      if (i == 0) return;
      errors_[i - 1].zero_().addmm_(errors_[i], weights(i));
      at::threshold_backward_out(errors_[i - 1], errors_[i - 1], outputs_[i - 1], 0);
    }
  }

  c10::InferenceMode no_graph_;
  double learning_rate_;
  double l1_;
  int steps_taken_ = 0;
  // For each layer, its weights and then its biases.
  std::vector<at::Tensor> parameters_;
  std::vector<at::Tensor> slopes_;
  std::vector<at::Tensor> means_;
  std::vector<at::Tensor> squares_;
  std::vector<at::Tensor> steps_;  // All one tensor.
  // For each layer, for each row.
  std::vector<at::Tensor> outputs_;
  std::vector<at::Tensor> errors_;  // The loss's slope by each output before its ReLU.
};

}  // namespace

void clotscan_start_descent(std::span<Layer> layers, const NetworkOptions& options,
                            std::unique_ptr<Descent>& started) {
  started = std::make_unique<TorchDescent>(layers, options);
}

}  // namespace clotscan::learners
