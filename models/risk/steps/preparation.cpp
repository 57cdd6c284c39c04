#include "models/risk/steps/preparation.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <utility>

#include "models/learners/examples.h"
#include "models/learners/saved_model.h"

namespace clotscan::risk {
namespace {

constexpr std::size_t imputing_neighbours = 5;
constexpr std::size_t most_donors = 2000;

bool is_missing(float value) { return std::isnan(value); }

template <typename ValueOf>
std::vector<float> sorted_values(const Matrix& raw, ValueOf value_of) {
  std::vector<float> values;
  values.reserve(raw.rows());
  for (std::size_t row = 0; row < raw.rows(); ++row) {
    if (const float value = value_of(raw.row(row)); !is_missing(value)) values.push_back(value);
  }
  if (values.empty()) values.push_back(0);
  std::ranges::sort(values);
  return values;
}

Input describe_input(const FeatureInfo& feature, std::span<const float> sorted) {
  const std::size_t tail = sorted.size() / 100;
  Input input{.feature = feature,
              .low = sorted[tail],
              .median = sorted[sorted.size() / 2],
              .high = sorted[sorted.size() - 1 - tail]};
  // Clipping must not erase a rare value.
  if (input.low == input.high) {
    input.low = sorted.front();
    input.high = sorted.back();
  }
  const float width = input.high - input.low;
  input.lowest = sorted.front() - width;
  input.highest = sorted.back() + width;
  // Such a quantity, as haemoglobin is, is far off long before it reaches 0.
  if (sorted.front() > 0 && input.high < 10 * input.low) {
    input.lowest = std::max(input.lowest, sorted.front() / 4);
  }
  return input;
}

learners::NeighbourSearch search_among(const Matrix& rows) {
  return {rows, learners::all_rows(rows), learners::Distance::euclidean};
}

void save_input(const Input& input, ArchiveWriter& out) {
  out.string(input.feature.name);
  out.choice(input.feature.kind);
  out.string(input.feature.unit);
  out.strings(input.feature.levels);
  out.numbers<float>(
      std::array{input.low, input.median, input.high, input.lowest, input.highest, input.weight});
}

Input load_input(ArchiveReader& in) {
  FeatureInfo feature{.name = std::string(in.string()),
                      .kind = in.choice(FeatureKind::category),
                      .unit = std::string(in.string()),
                      .levels = in.strings()};
  const std::vector<float> n = learners::read_finite<float>(in);
  in.require(n.size() == 6 && n[0] <= n[2], "a feature's range");
  return {std::move(feature), n[0], n[1], n[2], n[3], n[4], n[5]};
}

}  // namespace

Matrix pick(const Matrix& matrix, std::span<const std::size_t> rows,
            std::span<const std::size_t> columns) {
  Matrix picked = Matrix::dense(columns.size());
  picked.reserve(rows.size() * columns.size());
  std::vector<float> values(columns.size());
  for (const std::size_t row : rows) {
    const std::span<const float> source = matrix.row(row).values;
    for (std::size_t i = 0; i < columns.size(); ++i) values[i] = source[columns[i]];
    picked.append({values});
  }
  return picked;
}

Preparation::Preparation(const Matrix& raw, std::span<const FeatureInfo> features,
                         const Recipe& recipe)
    : clips_(recipe.scaling != Scaling::none) {
  for (std::size_t i = 0; i < features.size(); ++i) {
    inputs_.push_back(
        describe_input(features[i], sorted_values(raw, [&](Row row) { return row.values[i]; })));
  }
  lay_out_columns();
  if (recipe.scaling != Scaling::none || recipe.imputation != Imputation::none) {
    for (Column& column : columns_) fit_column(column, raw, recipe.scaling);
  }
  if (recipe.imputation == Imputation::neighbours) {
    Matrix first = Matrix::dense(raw.columns());
    for (std::size_t row = 0; row < std::min(raw.rows(), most_donors); ++row)
      first.append(raw.row(row));
    donors_ = search_among(apply(first));  // With their gaps, as nothing imputes yet.
  }
  imputation_ = recipe.imputation;
}

void Preparation::lay_out_columns() {
  for (std::uint32_t input = 0; input < inputs_.size(); ++input) {
    const std::size_t levels = inputs_[input].feature.levels.size();
    if (levels <= 2) columns_.push_back({.input = input});
    for (std::uint32_t level = 0; levels > 2 && level < levels; ++level) {
      columns_.push_back({.input = input, .level = level});
    }
  }
}

// Yes-or-no columns stay 0 and 1: the z-score of a rare one would swamp every distance.
void Preparation::fit_column(Column& column, const Matrix& raw, Scaling scaling) const {
  const std::vector<float> values =
      sorted_values(raw, [&](Row row) { return encode(column, row); });
  if (inputs_[column.input].feature.kind == FeatureKind::number && scaling != Scaling::none) {
    double spread = values.back() - values.front();
    column.offset = values.front();
    if (scaling == Scaling::z_score) {
      const auto count = static_cast<double>(values.size());
      const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
      double squares = 0;
      for (const float value : values) squares += (value - mean) * (value - mean);
      spread = std::sqrt(squares / count);
      column.offset = static_cast<float>(mean);
    }
    constexpr double least_spread = 1e-30;
    if (spread > least_spread) column.factor = static_cast<float>(1 / spread);
  }
  column.median = (values[values.size() / 2] - column.offset) * column.factor;
}

float Preparation::encode(const Column& column, Row raw) const {
  float value = raw.values[column.input];
  if (is_missing(value)) return missing;
  if (column.level) return value == static_cast<float>(*column.level) ? 1 : 0;
  const Input& input = inputs_[column.input];
  if (clips_) value = std::clamp(value, input.low, input.high);
  return (value - column.offset) * column.factor;
}

void Preparation::impute(std::span<float> row) const {
  if (!imputes() || std::ranges::none_of(row, is_missing)) return;
  std::vector<float> distances;
  if (donors_) donors_->measure(row, distances);
  for (std::size_t column = 0; column < row.size(); ++column) {
    if (!is_missing(row[column])) continue;
    row[column] = columns_[column].median;
    if (!donors_) continue;
    std::vector<float> able = distances;
    for (std::size_t donor = 0; donor < donors_->size(); ++donor) {
      if (is_missing(donors_->value(donor, column))) able[donor] = HUGE_VALF;
    }
    const std::vector<std::size_t> nearest = learners::nearest(able, imputing_neighbours);
    if (nearest.empty()) continue;
    float sum = 0;
    for (const std::size_t donor : nearest) sum += donors_->value(donor, column);
    row[column] = sum / static_cast<float>(nearest.size());
  }
}

Matrix Preparation::apply(const Matrix& raw) const {
  Matrix prepared = Matrix::dense(width());
  prepared.reserve(raw.rows() * width());
  std::vector<float> values(width());
  for (std::size_t row = 0; row < raw.rows(); ++row) {
    for (std::size_t i = 0; i < width(); ++i) values[i] = encode(columns_[i], raw.row(row));
    impute(values);
    prepared.append({values});
  }
  return prepared;
}

Matrix Preparation::typical() const {
  std::vector<float> medians(width());
  std::ranges::transform(columns_, medians.begin(), &Column::median);
  Matrix row = Matrix::dense(width());
  row.append({medians});
  return row;
}

std::vector<std::size_t> Preparation::columns_of(std::span<const std::size_t> inputs) const {
  std::vector<std::size_t> columns;
  for (const std::size_t input : inputs) {
    for (std::size_t i = 0; i < width(); ++i) {
      if (input_of(i) == input) columns.push_back(i);
    }
  }
  return columns;
}

std::vector<double> Preparation::sum_by_input(std::span<const double> values) const {
  std::vector<double> sums(values.size() / width() * inputs_.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    sums[(i / width() * inputs_.size()) + input_of(i % width())] += values[i];
  }
  return sums;
}

// A model that no input moves leans on them all alike.
void Preparation::set_weights(std::span<const double> weights) {
  const double total = std::reduce(weights.begin(), weights.end());
  for (std::size_t i = 0; i < inputs_.size(); ++i) {
    inputs_[i].weight = static_cast<float>(total > 0 ? weights[i] / total
                                                     : 1 / static_cast<double>(inputs_.size()));
  }
}

void Preparation::save(ArchiveWriter& out) const {
  out.number<std::uint64_t>(inputs_.size());
  for (const Input& input : inputs_) save_input(input, out);
  for (const Column& column : columns_) {
    out.numbers<float>(std::array{column.offset, column.factor, column.median});
  }
  out.flag(clips_);
  out.choice(imputation_);
  if (!donors_) return;
  std::vector<float> values(donors_->size() * width());
  for (std::size_t i = 0; i < values.size(); ++i) {
    values[i] = donors_->value(i / width(), i % width());
  }
  out.numbers<float>(values);
}

Preparation Preparation::load(ArchiveReader& in) {
  Preparation loaded;
  for (std::size_t left = in.count(1); left > 0; --left) loaded.inputs_.push_back(load_input(in));
  in.require(!loaded.inputs_.empty(), "no feature");
  loaded.lay_out_columns();
  for (Column& column : loaded.columns_) {
    const std::vector<float> n = learners::read_finite<float>(in);
    in.require(n.size() == 3, "a column's scale");
    column = {column.input, column.level, n[0], n[1], n[2]};
  }
  loaded.clips_ = in.flag();
  loaded.imputation_ = in.choice(Imputation::neighbours);
  if (loaded.imputation_ != Imputation::neighbours) return loaded;
  const std::vector<float> values = in.numbers<float>();
  in.require(!values.empty() && values.size() % loaded.width() == 0, "rows of the wrong size");
  Matrix rows = Matrix::dense(loaded.width());
  for (std::size_t at = 0; at < values.size(); at += loaded.width()) {
    rows.append({std::span(values).subspan(at, loaded.width())});
  }
  loaded.donors_ = search_among(rows);
  return loaded;
}

}  // namespace clotscan::risk
