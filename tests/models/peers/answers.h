// The table and the peers' answers that write_answers.py wrote.
#pragma once

#include <gmock/gmock.h>

#include <map>
#include <numeric>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

#include "corpora/matrix.h"
#include "tests/support/files.h"

namespace clotscan::test {

inline const std::vector<double>& peer(std::string_view name) {
  static const auto answers = [] {
    std::map<std::string, std::vector<double>> read;
    std::istringstream lines(read_file(source_path("tests/models/peers/answers.txt")));
    for (std::string line; std::getline(lines, line);) {
      std::istringstream words(line);
      std::string key;
      words >> key;
      for (std::string word; words >> word;) read[key].push_back(std::stod(word));
    }
    return read;
  }();
  return answers.at(std::string(name));
}

inline auto agrees_with(const std::string& name, double tolerance = 1e-5) {
  return testing::Pointwise(testing::DoubleNear(tolerance), peer(name));
}

struct PeerTable {
  static Matrix matrix_of(const std::string& name) {
    const std::vector<float> values(peer(name).begin(), peer(name).end());
    Matrix matrix = Matrix::dense(4);
    for (std::size_t at = 0; at < values.size(); at += 4) matrix.append({{&values[at], 4}});
    return matrix;
  }

  static std::vector<std::size_t> rows_from(std::size_t first, std::size_t end) {
    std::vector<std::size_t> rows(end - first);
    std::iota(rows.begin(), rows.end(), first);
    return rows;
  }

  const Matrix cells = matrix_of("cells");
  const Matrix gapped = matrix_of("gapped");
  const std::vector<double> targets = peer("targets");
  const std::vector<std::uint32_t> classes{peer("classes").begin(), peer("classes").end()};
  const std::vector<std::size_t> old_rows = rows_from(0, 90);
  const std::vector<std::size_t> new_rows = rows_from(90, 120);
};

}  // namespace clotscan::test
