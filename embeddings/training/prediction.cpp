#include "embeddings/training/prediction.h"

#include <algorithm>
#include <array>
#include <type_traits>
#include <utility>

#include "corpora/prefetch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "embeddings/training/prediction.cpp"
// clang-format off
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace clotscan::embeddings::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// `Weight` is const float where the words' vectors are frozen.
template <typename Weight>
class Learner {
 public:
  Learner(const Pass& pass, auto& inputs, auto& outputs)
      : pass_(pass),
        inputs_(inputs.data()),
        outputs_(outputs.data()),
        stride_(outputs.stride()),
        beyond_cache_(outputs.rows() * stride_ * sizeof(float) > cache_bytes),
        rng_(pass.rng()) {
    for (std::uint32_t& word : drawn_) word = pass.words.empty() ? 0 : pass.sampler.noise(rng_);
  }

  void run() {
    const std::span<const std::uint32_t> words = pass_.words;
    const Prediction& prediction = pass_.prediction;
    for (std::size_t at = 0; at < words.size(); ++at) {
      if (at + 2 < words.size()) fetch(outputs_ + (words[at + 2] * stride_));
      if (pass_.text_vector != nullptr && !prediction.averaged_context) {
        predict(words[at], pass_.text_vector, pass_.text_vector);
        continue;
      }
      if (at + prediction.window + 1 < words.size()) fetch(input(at + prediction.window + 1));
      // A window of random width gives near words more weight than far ones.
      const std::size_t reach = 1 + (((rng_() >> 32) * prediction.window) >> 32);
      const std::size_t first = at - std::min(at, reach);
      const std::size_t end = std::min(words.size(), at + reach + 1);
      if (prediction.averaged_context) {
        predict_from_mean(at, first, end);
      } else if constexpr (words_learn) {
        for (std::size_t near = first; near < end; ++near) {
          if (near != at) predict(words[at], input(near), input(near));
        }
      }
    }
  }

 private:
  static constexpr bool words_learn = !std::is_const_v<Weight>;
  static constexpr hn::CappedTag<float, WeightTable::line_floats> tag{};
  // A word and the usual five negatives are scored together, so that their sums overlap in time.
  static constexpr std::size_t group = 6;
  static constexpr hn::CappedTag<float, 8> group_tag{};
  static constexpr std::size_t cache_bytes = 1 << 20;
  using Rows = std::array<Weight*, group>;
  using Numbers = std::array<float, 8>;

  [[nodiscard]] Weight* input(std::size_t at) const {
    return inputs_ + (pass_.words[at] * stride_);
  }

  HWY_INLINE void fetch(const float* row) const {
    if (beyond_cache_) prefetch(std::span(row, stride_));
  }

  // Negatives are drawn well before their turn, so that their rows are in the cache by then.
  HWY_INLINE std::uint32_t next_negative() {
    const std::uint32_t later = pass_.sampler.noise(rng_);
    fetch(outputs_ + (later * stride_));
    return std::exchange(drawn_[draws_++ % drawn_.size()], later);
  }

  void predict_from_mean(std::size_t at, std::size_t first, std::size_t end) {
    float* const text = pass_.text_vector;
    const std::size_t count = end - first - (text == nullptr ? 1 : 0);
    if (count == 0) return;
    const std::size_t neighbours = end - first - 1;
    for (std::size_t n = 0; n < neighbours; ++n) {
      neighbours_[n] = input(first + n + (first + n >= at ? 1 : 0));
    }
    const auto share = hn::Set(tag, 1 / static_cast<float>(count));
    for (std::size_t i = 0; i < stride_; i += hn::Lanes(tag)) {
      auto sum = text == nullptr ? hn::Zero(tag) : hn::LoadU(tag, text + i);
      for (std::size_t n = 0; n < neighbours; ++n)
        sum = hn::Add(sum, hn::Load(tag, neighbours_[n] + i));
      hn::Store(hn::Mul(sum, share), tag, mean_.data() + i);
      hn::Store(hn::Zero(tag), tag, correction_.data() + i);
    }
    predict(pass_.words[at], mean_.data(), correction_.data());
    for (std::size_t i = 0; i < stride_; i += hn::Lanes(tag)) {
      const auto correction = hn::Load(tag, correction_.data() + i);
      const auto correct = [&](float* row) HWY_ATTR {
        hn::StoreU(hn::Add(hn::LoadU(tag, row + i), correction), tag, row + i);
      };
      if (text != nullptr) correct(text);
      if constexpr (words_learn) {
        for (std::size_t n = 0; n < neighbours; ++n) correct(neighbours_[n]);
      }
    }
  }

  // One logistic step for `word` and its negatives. The step that `hidden` should take is added
  // to `correction`, which may be `hidden` itself.
  HWY_INLINE void predict(std::uint32_t word, const float* hidden, float* correction) {
    const std::size_t negatives = pass_.prediction.negatives;
    for (std::size_t done = 0; done <= negatives; done += group) {
      Rows rows;
      std::array<float, group> rates;
      HWY_UNROLL(6)
      for (std::size_t k = 0; k < group; ++k) {
        const bool truth = done + k == 0;
        const std::uint32_t target = truth ? word : next_negative();
        rows[k] = outputs_ + (target * stride_);
        rates[k] = truth || (target != word && done + k <= negatives) ? pass_.rate : 0;
      }
      Numbers steps = score(rows, hidden);
      to_probabilities(steps);
      HWY_UNROLL(6)
      for (std::size_t k = 0; k < group; ++k) {
        steps[k] = ((done + k == 0 ? 1.0F : 0.0F) - steps[k]) * rates[k];
      }
      update(rows, steps, hidden, correction);
    }
  }

  HWY_INLINE Numbers score(const Rows& rows, const float* hidden) const {
    auto a = hn::Zero(tag), b = a, c = a, d = a, e = a, f = a;
    for (std::size_t i = 0; i < stride_; i += hn::Lanes(tag)) {
      const auto h = hn::LoadU(tag, hidden + i);
      a = hn::MulAdd(h, hn::Load(tag, rows[0] + i), a);
      b = hn::MulAdd(h, hn::Load(tag, rows[1] + i), b);
      c = hn::MulAdd(h, hn::Load(tag, rows[2] + i), c);
      d = hn::MulAdd(h, hn::Load(tag, rows[3] + i), d);
      e = hn::MulAdd(h, hn::Load(tag, rows[4] + i), e);
      f = hn::MulAdd(h, hn::Load(tag, rows[5] + i), f);
    }
    return {hn::ReduceSum(tag, a), hn::ReduceSum(tag, b), hn::ReduceSum(tag, c),
            hn::ReduceSum(tag, d), hn::ReduceSum(tag, e), hn::ReduceSum(tag, f)};
  }

  // The logistic function is (1 + tanh(x / 2)) / 2. This Padé approximant of it is within 0.002.
  static HWY_INLINE void to_probabilities(Numbers& scores) {
    const auto constant = [](float value) HWY_ATTR { return hn::Set(group_tag, value); };
    for (std::size_t i = 0; i < scores.size(); i += hn::Lanes(group_tag)) {
      const auto x =
          hn::Clamp(hn::LoadU(group_tag, scores.data() + i), constant(-7.29F), constant(7.29F));
      const auto square = hn::Mul(x, x);
      const auto above = hn::MulAdd(hn::Add(square, constant(420)), square, constant(15120));
      const auto below =
          hn::MulAdd(hn::MulAdd(square, constant(60), constant(6720)), square, constant(60480));
      hn::StoreU(hn::Add(hn::Div(hn::Mul(x, above), below), constant(0.5F)), group_tag,
                 scores.data() + i);
    }
  }

  HWY_INLINE void update(const Rows& rows, const Numbers& steps, const float* hidden,
                         float* correction) const {
    const std::size_t stride = stride_;
    for (std::size_t i = 0; i < stride; i += hn::Lanes(tag)) {
      const auto h = hn::LoadU(tag, hidden + i);
      auto sum = hn::LoadU(tag, correction + i);
      HWY_UNROLL(6)
      for (std::size_t k = 0; k < group; ++k) {
        const auto step = hn::Set(tag, steps[k]);
        const auto output = hn::Load(tag, rows[k] + i);
        sum = hn::MulAdd(step, output, sum);
        if constexpr (words_learn) hn::Store(hn::MulAdd(step, h, output), tag, rows[k] + i);
      }
      hn::StoreU(sum, tag, correction + i);
    }
  }

  const Pass& pass_;
  Weight* inputs_;
  Weight* outputs_;
  std::size_t stride_;
  bool beyond_cache_;
  Rng rng_;
  std::array<std::uint32_t, 16> drawn_;
  std::size_t draws_ = 0;
  std::array<Weight*, 2 * widest_window> neighbours_;
  alignas(64) std::array<float, most_dimensions> mean_;
  alignas(64) std::array<float, most_dimensions> correction_;
};

void learn_words(const Pass& pass, WeightTable& inputs, WeightTable& outputs) {
  Learner<float>(pass, inputs, outputs).run();
}

void learn_text_alone(const Pass& pass, const WeightTable& inputs, const WeightTable& outputs) {
  Learner<const float>(pass, inputs, outputs).run();
}

}  // namespace clotscan::embeddings::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace clotscan::embeddings {

HWY_EXPORT(learn_words);
HWY_EXPORT(learn_text_alone);

void learn_words(const Pass& pass, WeightTable& inputs, WeightTable& outputs) {
  HWY_DYNAMIC_DISPATCH(learn_words)(pass, inputs, outputs);
}

void learn_text_alone(const Pass& pass, const WeightTable& inputs, const WeightTable& outputs) {
  HWY_DYNAMIC_DISPATCH(learn_text_alone)(pass, inputs, outputs);
}

}  // namespace clotscan::embeddings
#endif
