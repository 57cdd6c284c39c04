#include <gmock/gmock.h>
#include <hwy/targets.h>
#include <rapidcheck/gtest.h>

#include <cmath>
#include <numbers>
#include <numeric>
#include <random>
#include <vector>

#include "models/neural/kernels/dense.h"
#include "models/neural/kernels/int8_dense.h"
#include "models/neural/kernels/row_functions.h"

namespace clotscan::models::neural {
namespace {

using testing::FloatNear;
using testing::Pointwise;

// With the best instructions that this processor has, and with those that every processor has.
void on_each_target(const auto& check) {
  check();
  hwy::SetSupportedTargetsForTest(HWY_STATIC_TARGET);
  check();
  hwy::SetSupportedTargetsForTest(0);
}

std::vector<float> normal_values(std::size_t count, unsigned seed) {
  std::mt19937 engine(seed);
  std::normal_distribution<float> normal;
  std::vector<float> values(count);
  for (float& value : values) value = normal(engine);
  return values;
}

struct Product {
  std::size_t inputs;
  std::vector<float> weights, bias, rows;

  static Product arbitrary() {
    const auto size = [](std::size_t end) {
      return *rc::gen::resize(100, rc::gen::inRange<std::size_t>(1, end));
    };
    const std::size_t inputs = size(40);
    const std::size_t outputs = size(70);
    const auto seed = *rc::gen::arbitrary<unsigned>();
    return {inputs, normal_values(inputs * outputs, seed), normal_values(outputs, seed + 1),
            normal_values(inputs * size(28), seed + 2)};
  }

  [[nodiscard]] std::vector<float> by_definition() const {
    std::vector<float> result;
    for (const float* row = rows.data(); row < rows.data() + rows.size(); row += inputs) {
      for (std::size_t i = 0; i < bias.size(); ++i) {
        result.push_back(std::inner_product(row, row + inputs, &weights[i * inputs], bias[i]));
      }
    }
    return result;
  }

  template <typename Layer>
  [[nodiscard]] std::vector<float> by() const {
    const std::size_t count = rows.size() / inputs;
    std::vector<float> memory(count * Dense::padded(bias.size()));
    const Rows<float> out{memory.data(), count, Dense::padded(bias.size())};
    Layer(weights, bias, inputs).apply({rows.data(), count, inputs}, out);
    std::vector<float> result;
    for (std::size_t i = 0; i < count; ++i)
      result.insert(result.end(), out[i], out[i] + bias.size());
    return result;
  }
};

double largest_gap(const std::vector<float>& a, const std::vector<float>& b) {
  return std::transform_reduce(
      a.begin(), a.end(), b.begin(), 0.0, [](double x, double y) { return std::max(x, y); },
      [](double x, double y) { return std::abs(x - y); });
}

RC_GTEST_PROP(Dense, MultipliesAnyShape, ()) {
  const Product product = Product::arbitrary();
  const auto expected = product.by_definition();
  on_each_target([&] { RC_ASSERT(largest_gap(product.by<Dense>(), expected) < 1e-4); });
}

RC_GTEST_PROP(Int8Dense, StaysWithinATenthOfTheSpreadOfItsOutputs, ()) {
  const Product product = Product::arbitrary();
  const auto expected = product.by_definition();
  on_each_target([&] {
    RC_ASSERT(largest_gap(product.by<Int8Dense>(), expected) < 0.1 * std::sqrt(product.inputs));
  });
}

TEST(Int8Dense, DoesNotOverflowWhenEveryNumberIsAtItsExtreme) {
  constexpr std::size_t inputs = 3072;
  for (const float weight : {1.0F, -1.0F}) {
    const Product product{inputs, std::vector(inputs, weight), {0}, std::vector(inputs, 1.0F)};
    on_each_target(
        [&] { EXPECT_NEAR(product.by<Int8Dense>()[0], weight * inputs, 0.02 * inputs); });
  }
}

TEST(Int8Dense, GivesTheBiasForZeros) {
  const Product product{3, {0, 0, 0, 1, 2, 3}, {5, -7}, {0, 0, 0}};
  EXPECT_THAT(product.by<Int8Dense>(), testing::ElementsAre(5, -7));
}

TEST(RowFunctions, GeluFollowsTheErrorFunction) {
  std::vector<float> inputs{-1e6, 1e6};
  for (int i = -800; i <= 800; ++i) inputs.push_back(static_cast<float>(i) / 100);
  std::vector<float> expected = inputs;
  for (float& x : expected) x *= std::erfc(-x / std::numbers::sqrt2_v<float>) / 2;
  on_each_target([&] {
    std::vector<float> row = inputs;
    gelu(row);
    EXPECT_THAT(row, Pointwise(FloatNear(1e-6), expected));
  });
}

TEST(RowFunctions, SoftmaxSurvivesLargeScores) {
  on_each_target([] {
    std::vector<float> row{2000, 2000 + (2 * std::log(3.0F)), -2000};
    softmax(row, 0.5);
    EXPECT_THAT(row, Pointwise(FloatNear(1e-4), {0.25F, 0.75F, 0.0F}));
  });
}

TEST(RowFunctions, NormalisesTheSum) {
  // The sums 1, 4 and 7 have mean 4 and variance 6, which epsilon brings to 9.
  const std::vector<float> addend{0, 2, 4};
  const std::vector<float> gain{1, 1, 2};
  const std::vector<float> bias{0, 10, 0};
  on_each_target([&] {
    std::vector<float> row{1, 2, 3};
    add_and_normalize(row.data(), addend.data(), {gain, bias, 3});
    EXPECT_THAT(row, Pointwise(FloatNear(1e-6), {-1.0F, 10.0F, 2.0F}));
  });
}

}  // namespace
}  // namespace clotscan::models::neural
