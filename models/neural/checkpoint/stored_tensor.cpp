#include "models/neural/checkpoint/stored_tensor.h"

#include <hwy/base.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

namespace clotscan::models::neural {
namespace {

template <typename Number>
Number number_at(const char* bytes) {
  Number value;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

float read_half(const char* bytes) { return hwy::F32FromF16(number_at<hwy::float16_t>(bytes)); }

float read_brain_float(const char* bytes) {
  return hwy::F32FromBF16(number_at<hwy::bfloat16_t>(bytes));
}

constexpr std::array<NumberType, 10> number_types{{
    {"F32", "FloatStorage", 4, number_at<float>},
    {"F16", "HalfStorage", 2, read_half},
    {"BF16", "BFloat16Storage", 2, read_brain_float},
    {"F64", "DoubleStorage", 8},
    {"I64", "LongStorage", 8},
    {"I32", "IntStorage", 4},
    {"I16", "ShortStorage", 2},
    {"I8", "CharStorage", 1},
    {"U8", "ByteStorage", 1},
    {"BOOL", "BoolStorage", 1},
}};

// Every weight of BERT is a vector or a matrix.
struct Layout {
  std::size_t rows;
  std::size_t columns;
  std::size_t row_stride;
  std::size_t column_stride;

  [[nodiscard]] bool fits(std::size_t numbers) const {
    const auto within = [&](std::size_t steps, std::size_t stride) {
      return steps == 0 || stride <= numbers / steps;
    };
    return rows > 0 && columns > 0 && within(rows, columns) && within(rows - 1, row_stride) &&
           within(columns - 1, column_stride) &&
           (rows - 1) * row_stride + (columns - 1) * column_stride < numbers;
  }
};

Layout layout_of(const StoredTensor& stored) {
  const std::size_t rows = stored.shape.size() == 2 ? stored.shape.front() : 1;
  const std::size_t columns = stored.shape.back();
  if (stored.strides.empty()) return {rows, columns, columns, 1};
  return {rows, columns, stored.strides.front(), stored.strides.back()};
}

}  // namespace

const NumberType* find_number_type(std::string_view name) {
  const auto* found = std::ranges::find_if(number_types, [&](const NumberType& type) {
    return type.name == name || type.storage == name;
  });
  return found == number_types.end() ? nullptr : found;
}

Tensor to_floats(const StoredTensor& stored, std::string_view name) {
  if (stored.type == nullptr || stored.type->read == nullptr) {
    throw InputError("{}: {} is not in F32, F16 or BF16; use a checkpoint that is not quantised",
                     stored.file, name);
  }
  const NumberType& type = *stored.type;
  if (stored.shape.empty() || stored.shape.size() > 2 ||
      !layout_of(stored).fits(stored.bytes.size() / type.bytes)) {
    refuse_damaged(stored.file, fmt::format("{} does not fit its bytes", name));
  }
  const Layout layout = layout_of(stored);
  Tensor tensor{.shape = stored.shape, .values = std::vector<float>(layout.rows * layout.columns)};
  for (std::size_t row = 0; row < layout.rows; ++row) {
    const char* from = stored.bytes.data() + row * layout.row_stride * type.bytes;
    float* to = &tensor.values[row * layout.columns];
    if (type.bytes == sizeof(float) && layout.column_stride == 1) {
      std::memcpy(to, from, layout.columns * sizeof(float));
      continue;
    }
    for (std::size_t column = 0; column < layout.columns; ++column) {
      to[column] = type.read(from + column * layout.column_stride * type.bytes);
    }
  }
  if (!std::ranges::all_of(tensor.values, [](float value) { return std::isfinite(value); })) {
    refuse_damaged(stored.file, fmt::format("{} holds something that is not a number", name));
  }
  return tensor;
}

}  // namespace clotscan::models::neural
