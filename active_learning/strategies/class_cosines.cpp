#include "active_learning/strategies/class_cosines.h"

#include <algorithm>
#include <iterator>
#include <numeric>
#include <utility>

namespace clotscan::active {
namespace {

constexpr float one = 0x1p30F;

}  // namespace

ClassCosines::ClassCosines(std::shared_ptr<const Matrix> rows, std::size_t class_count)
    : rows_(std::move(rows)),
      cosines_(*rows_),
      counts_(class_count),
      sums_(rows_->rows() * class_count) {}

void ClassCosines::update(std::span<const Labelled> labels) {
  std::vector<Labelled> now(labels.begin(), labels.end());
  std::ranges::sort(now);
  std::vector<Labelled> gone;
  std::vector<Labelled> added;
  std::ranges::set_difference(labels_, now, std::back_inserter(gone));
  std::ranges::set_difference(now, labels_, std::back_inserter(added));
  for (const Labelled given : gone) add(given, -1);
  for (const Labelled given : added) add(given, 1);
  labels_ = std::move(now);
}

void ClassCosines::add(Labelled given, int sign) {
  counts_[given.label] += sign;
  query_.assign(rows_->row(given.report), rows_->columns());
  for (PoolIndex report = 0; report < rows_->rows(); ++report) {
    sums_[report * counts_.size() + given.label] +=
        sign * static_cast<std::int64_t>(one * cosines_.between(query_, report));
  }
}

double ClassCosines::mean(PoolIndex report) const {
  if (labels_.empty()) return 0;
  const auto sums = std::span(sums_).subspan(report * counts_.size(), counts_.size());
  return static_cast<double>(std::reduce(sums.begin(), sums.end())) / one /
         static_cast<double>(labels_.size());
}

void ClassCosines::shares(PoolIndex report, std::span<double> out) const {
  for (std::size_t k = 0; k < counts_.size(); ++k) {
    const auto sum = static_cast<double>(sums_[report * counts_.size() + k]);
    out[k] = sum > 0 ? sum / static_cast<double>(counts_[k]) : 0;
  }
  const double total = std::reduce(out.begin(), out.end());
  for (double& share : out) share = total > 0 ? share / total : 1 / static_cast<double>(out.size());
}

}  // namespace clotscan::active
