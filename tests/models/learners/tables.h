// Small made-up tables for the learners' tests, and ways to ask a model about them.
#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include "corpora/rng.h"
#include "models/learners/classifier.h"
#include "models/learners/regressor.h"

namespace clotscan::learners {

using Cells = std::vector<std::vector<float>>;

constexpr float missing = std::numeric_limits<float>::quiet_NaN();

inline Matrix dense(const Cells& cells) {
  Matrix matrix = Matrix::dense(cells.front().size());
  for (const auto& row : cells) matrix.append({.values = row});
  return matrix;
}

inline Matrix sparse(const Cells& cells) {
  Matrix matrix = Matrix::sparse(cells.front().size());
  for (const auto& row : cells) {
    std::vector<float> values;
    std::vector<std::uint32_t> columns;
    for (std::uint32_t column = 0; column < row.size(); ++column) {
      if (row[column] == 0) continue;
      values.push_back(row[column]);
      columns.push_back(column);
    }
    matrix.append({values, columns});
  }
  return matrix;
}

// Row i has class i % 3, and a high value in the column of that number. Half of the other values
// are 0 and the rest are noise of either sign, but for the last column, which is all 0.
struct ThreeClasses {
  explicit ThreeClasses(std::size_t rows, std::uint64_t seed = 1) {
    Rng rng(seed);
    for (std::size_t i = 0; i < rows; ++i) {
      std::vector<float>& row = cells.emplace_back(9);
      for (std::size_t column = 0; column + 1 < row.size(); ++column) {
        if (rng.below(2) == 0) row[column] = (static_cast<float>(rng.below(33)) - 16) / 16;
      }
      classes.push_back(i % 3);
      row[i % 3] += 3;
    }
  }

  Cells cells;
  std::vector<ClassIndex> classes;
};

inline std::vector<double> answers(const Classifier& model, const Matrix& matrix,
                                   std::size_t threads = 1) {
  return model.predict(matrix, all_rows(matrix), threads).values;
}

inline std::vector<double> answers(const Regressor& model, const Matrix& matrix,
                                   std::size_t threads = 1) {
  return model.predict(matrix, all_rows(matrix), threads);
}

inline std::vector<double> answers_one_by_one(const Classifier& model, const Matrix& matrix) {
  const std::size_t width = model.class_count();
  std::vector<double> all(matrix.rows() * width);
  Scratch scratch;
  for (std::size_t i = 0; i < matrix.rows(); ++i) {
    model.predict(matrix.row(i), std::span(all).subspan(i * width, width), scratch);
  }
  return all;
}

std::string saved(const auto& model) {
  ArchiveWriter out;
  model.save(out);
  return out.bytes();
}

// Gives `load` every cut of the bytes, and the bytes with each one changed in two ways. Returns how
// many cuts it accepted. A changed weight cannot be told from a true one, so a model that loads is
// made to predict.
std::size_t accepted_cuts(const std::string& bytes, const Matrix& rows, auto load) {
  const auto loads = [&](std::string_view damaged) {
    try {
      ArchiveReader in(damaged, "model");
      const auto model = load(in);
      if (model->columns() == rows.columns()) answers(*model, rows);
      return true;
    } catch (const InputError&) {
      return false;
    }
  };
  std::size_t accepted = 0;
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    accepted += loads(std::string_view(bytes).substr(0, at)) ? 1 : 0;
    for (const int bits : {0x01, 0xff}) {
      std::string changed = bytes;
      changed[at] = static_cast<char>(changed[at] ^ bits);
      loads(changed);
    }
  }
  return accepted;
}

}  // namespace clotscan::learners
