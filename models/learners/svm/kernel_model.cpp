#include "models/learners/svm/kernel_model.h"

#include <algorithm>
#include <cmath>
#include <utility>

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

}  // namespace

double rbf(double gamma, double first_norm, double second_norm, double product) {
  return std::exp(-gamma * std::max(first_norm + second_norm - (2 * product), 0.0));
}

RbfKernels::RbfKernels(Matrix centres, double gamma) : centres_(std::move(centres)), gamma_(gamma) {
  for (std::size_t index = 0; index < centres_.rows(); ++index) {
    squared_norms_.push_back(squared_norm(centres_.row(index)));
  }
}

Row RbfKernels::transform(Row row, Scratch& scratch) const {
  const DenseView dense(row, centres_.columns(), scratch);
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
  out.number<double>(kernels_.gamma());
  save_matrix(kernels_.centres(), out);
  linear_.save(out);
}

KernelModel KernelModel::load(ArchiveReader& in) {
  require_kind(in, ModelKind::kernel);
  const auto gamma = in.number<double>();
  in.require(gamma > 0 && std::isfinite(gamma), "an unusable kernel");
  Matrix centres = load_matrix(in);
  LinearModel linear = LinearModel::load(in);
  in.require(linear.columns() == centres.rows(), "weights of the wrong size");
  return {RbfKernels(std::move(centres), gamma), std::move(linear)};
}

}  // namespace clotscan::learners
