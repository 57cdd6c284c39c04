#include "models/learners/svm/kernel_model.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "models/learners/checks.h"
#include "models/learners/rows.h"
#include "models/learners/saved_model.h"

namespace clotscan::learners {
namespace {

void save_matrix(const Matrix& matrix, ArchiveWriter& out) {
  out.flag(matrix.is_sparse());
  out.number<std::uint32_t>(matrix.columns());
  out.number<std::uint64_t>(matrix.rows());
  for (std::size_t index = 0; index < matrix.rows(); ++index) {
    out.numbers<float>(matrix.row(index).values);
    out.numbers<std::uint32_t>(matrix.row(index).columns);
  }
}

Matrix load_matrix(ArchiveReader& in) {
  const bool sparse = in.flag();
  const std::size_t width = in.number<std::uint32_t>();
  Matrix matrix = sparse ? Matrix::sparse(width) : Matrix::dense(width);
  for (std::size_t left = in.count(2 * sizeof(std::uint64_t)); left > 0; --left) {
    const auto values = read_finite<float>(in);
    const auto columns = in.numbers<std::uint32_t>();
    const bool inside = std::ranges::all_of(columns, [&](auto column) { return column < width; });
    in.require(sparse ? values.size() == columns.size() && inside
                      : values.size() == width && columns.empty(),
               "a row of the wrong size");
    matrix.append({values, columns});
  }
  return matrix;
}

template <typename Model, typename Linear>
Model load_parts(ArchiveReader& in, ModelKind kind) {
  require_kind(in, kind);
  RbfKernels kernels = RbfKernels::load(in);
  Linear linear = Linear::load(in);
  in.require(linear.columns() == kernels.centres().rows(), "weights of the wrong size");
  return {std::move(kernels), std::move(linear)};
}

}  // namespace

double rbf(double gamma, double first_norm, double second_norm, double product) {
  return std::exp(-gamma * std::max(first_norm + second_norm - (2 * product), 0.0));
}

RbfKernels::RbfKernels(Matrix centres, double gamma) : centres_(std::move(centres)), gamma_(gamma) {
  constexpr std::size_t most_narrow = 64;
  if (centres_.columns() <= most_narrow) {
    search_.emplace(centres_, all_rows(centres_), Distance::euclidean);
    return;
  }
  for (std::size_t index = 0; index < centres_.rows(); ++index) {
    squared_norms_.push_back(squared_norm(centres_.row(index)));
  }
}

void RbfKernels::save(ArchiveWriter& out) const {
  out.number<double>(gamma_);
  save_matrix(centres_, out);
}

RbfKernels RbfKernels::load(ArchiveReader& in) {
  const auto gamma = in.number<double>();
  in.require(gamma > 0 && std::isfinite(gamma), "an unusable kernel");
  return {load_matrix(in), gamma};
}

Row RbfKernels::transform(Row row, Scratch& scratch) const {
  check_complete(row);
  const DenseView dense(row, centres_.columns(), scratch);
  if (search_) {
    search_->measure({dense.data(), centres_.columns()}, scratch.kernels);
    for (float& kernel : scratch.kernels) kernel = std::exp(static_cast<float>(-gamma_) * kernel);
    return {.values = scratch.kernels};
  }
  const double norm = squared_norm(row);
  scratch.kernels.resize(centres_.rows());
  for (std::size_t index = 0; index < centres_.rows(); ++index) {
    const double product = dot(centres_.row(index), dense);
    scratch.kernels[index] = static_cast<float>(rbf(gamma_, norm, squared_norms_[index], product));
  }
  return {.values = scratch.kernels};
}

KernelModel::KernelModel(RbfKernels kernels, LinearModel linear)
    : kernels_(std::move(kernels)), linear_(std::move(linear)) {}

void KernelModel::predict(Row row, std::span<double> probabilities, Scratch& scratch) const {
  linear_.predict(kernels_.transform(row, scratch), probabilities, scratch);
}

void KernelModel::save(ArchiveWriter& out) const {
  out.choice(ModelKind::kernel);
  kernels_.save(out);
  linear_.save(out);
}

KernelModel KernelModel::load(ArchiveReader& in) {
  return load_parts<KernelModel, LinearModel>(in, ModelKind::kernel);
}

KernelRegressor::KernelRegressor(RbfKernels kernels, LinearRegressor linear)
    : kernels_(std::move(kernels)), linear_(std::move(linear)) {}

double KernelRegressor::predict(Row row, Scratch& scratch) const {
  return linear_.predict(kernels_.transform(row, scratch), scratch);
}

void KernelRegressor::save(ArchiveWriter& out) const {
  out.choice(ModelKind::kernel_regressor);
  kernels_.save(out);
  linear_.save(out);
}

KernelRegressor KernelRegressor::load(ArchiveReader& in) {
  return load_parts<KernelRegressor, LinearRegressor>(in, ModelKind::kernel_regressor);
}

}  // namespace clotscan::learners
