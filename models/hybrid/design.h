// The labelled reports as a matrix: the facts that they have, then their commoner words.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "corpora/matrix.h"
#include "models/hybrid/model.h"

namespace clotscan::hybrid {

struct Example {
  const Features* features;
  std::uint32_t label;  // Its place among the classes.
  std::uint32_t group;  // From link_reports.
};

// Within a row the columns are in no order.
class Design {
 public:
  explicit Design(std::span<const Example> examples);

  // A column for each fact: 1 where a report has it.
  [[nodiscard]] const Matrix& facts() const { return fact_rows_; }
  // Those columns, then one for each word: its IDF, scaled to length 1 over a report's words.
  [[nodiscard]] const Matrix& facts_and_words() const { return whole_rows_; }

  // The facts and words of a model, from weights fitted on either matrix and multiplied by `scale`.
  [[nodiscard]] Parameters parameters(const WeightTable& weights, float scale) const;

 private:
  // Returns each bucket's place among those chosen, counted from 1, or else 0.
  std::vector<std::uint32_t> choose_words(std::span<const Example> examples);

  std::vector<std::uint32_t> facts_;
  std::vector<std::uint32_t> buckets_;
  std::vector<float> idf_;
  float unknown_idf_;
  Matrix fact_rows_ = Matrix::sparse(0);
  Matrix whole_rows_ = Matrix::sparse(0);
};

}  // namespace clotscan::hybrid
