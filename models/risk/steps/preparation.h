// The steps between a table's values and a learner's: encode, clip, scale and impute.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "corpora/archive.h"
#include "models/learners/neighbours/search.h"
#include "models/risk/predictor.h"

namespace clotscan::risk {

// A dense copy of some rows and columns, in the order given.
Matrix pick(const Matrix& matrix, std::span<const std::size_t> rows,
            std::span<const std::size_t> columns);

class Preparation {
 public:
  // `raw` holds training rows in random order, with a column for each feature.
  Preparation(const Matrix& raw, std::span<const FeatureInfo> features, const Recipe& recipe);
  static Preparation load(ArchiveReader& in);
  void save(ArchiveWriter& out) const;

  [[nodiscard]] const std::vector<Input>& inputs() const { return inputs_; }
  void set_weights(std::span<const double> weights);
  // A category of three levels or more has a column for each, and any other input has one.
  [[nodiscard]] std::size_t width() const { return columns_.size(); }
  [[nodiscard]] std::size_t input_of(std::size_t column) const { return columns_[column].input; }
  [[nodiscard]] std::vector<std::size_t> columns_of(std::span<const std::size_t> inputs) const;
  [[nodiscard]] bool imputes() const { return imputation_ != Imputation::none; }
  [[nodiscard]] bool stores_training_rows() const { return donors_.has_value(); }

  [[nodiscard]] Matrix apply(const Matrix& raw) const;
  // One prepared row of medians: a patient who stands for the rest, and is none of them.
  [[nodiscard]] Matrix typical() const;
  // Adds up rows of values for columns into rows of values for inputs.
  [[nodiscard]] std::vector<double> sum_by_input(std::span<const double> values) const;

 private:
  struct Column {
    std::uint32_t input = 0;
    std::optional<std::uint32_t> level;
    float offset = 0;
    float factor = 1;
    float median = 0;  // Once scaled.
  };

  Preparation() = default;
  void lay_out_columns();
  void fit_column(Column& column, const Matrix& raw, Scaling scaling) const;
  [[nodiscard]] float encode(const Column& column, Row raw) const;
  void impute(std::span<float> row) const;

  std::vector<Input> inputs_;
  std::vector<Column> columns_;
  bool clips_ = false;
  Imputation imputation_ = Imputation::none;
  std::optional<learners::NeighbourSearch> donors_;
};

}  // namespace clotscan::risk
