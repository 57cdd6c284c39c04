#include "models/risk/reading/scoring_table.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "corpora/error.h"
#include "models/risk/reading/column_values.h"
#include "models/risk/reading/known_columns.h"
#include "models/risk/reading/units.h"

namespace clotscan::risk {
namespace {

// Fewer values than this say little about a column: they are judged row by row.
constexpr std::size_t telling_rows = 5;

void require_columns(const TextTable& table, std::span<const Input> inputs) {
  std::vector<std::string_view> absent;
  for (const Input& input : inputs) {
    if (table.find(input.feature.name) == nullptr) absent.push_back(input.feature.name);
  }
  if (absent.empty()) return;
  throw InputError(
      "{}: the model needs {} {}, not among {}; add or rename {}, with empty cells for what was "
      "not measured",
      table.source, absent.size() == 1 ? "the column" : "the columns", fmt::join(absent, ", "),
      table.listed_columns, absent.size() == 1 ? "it" : "them");
}

std::string expected(const FeatureInfo& feature) {
  if (feature.kind == FeatureKind::flag) return "yes or no";
  if (feature.kind == FeatureKind::category) {
    return fmt::format("one of {}", fmt::join(feature.levels, ", "));
  }
  return feature.unit.empty() ? "a number with no unit" : "a number in " + feature.unit;
}

void require_readable(const TextTable& table, const TextColumn& column, const ColumnValues& read,
                      std::size_t readable) {
  const std::size_t faults = read.faults.size();
  if (4 * faults <= faults + readable) return;
  const FaultyCell first = read.faults.front();
  if (faults < telling_rows && (first.fault != Fault::other_unit || readable > 0)) return;
  throw InputError("{}, {}: {} is {}, here and in {} more rows; the model was trained on {}",
                   table.source, table.places[first.row], column.name, describe(first.fault),
                   faults - 1, expected(read.feature));
}

// Whether a stated unit could explain the values; else whether they lie where no cohort could.
bool is_other_scale(const ColumnValues& read, const Input& input, std::span<const float> sorted) {
  if (input.feature.kind != FeatureKind::number || sorted.empty()) return false;
  const auto is_unusual = [&](float value) { return value < input.low || value > input.high; };
  const float median = sorted[sorted.size() / 2];
  const KnownColumn* known = find_known(input.feature.name);
  if (known != nullptr && !read.likely_unit.empty() && is_unusual(median) &&
      known->likely_unit(input.median > 0 ? input.median : known->typical) != read.likely_unit) {
    return true;
  }
  if (sorted.size() < telling_rows) return false;
  const bool is_multiple =
      input.median > 0 && (median > 2 * input.median || median < input.median / 2);
  return median < input.lowest || median > input.highest || (is_unusual(median) && is_multiple);
}

}  // namespace

ScoringTable make_scoring_table(const TextTable& table, std::span<const Input> inputs) {
  require_columns(table, inputs);
  ScoringTable result{.rows = Matrix::dense(inputs.size()),
                      .row_notes = std::vector<std::string>(table.rows()),
                      .notes = table.notes};
  std::vector<std::vector<float>> columns;
  for (const Input& input : inputs) {
    const TextColumn& column = *table.find(input.feature.name);
    ColumnValues read = read_values(table, column, input.feature);
    const std::vector<float> sorted = read.present();
    require_readable(table, column, read, sorted.size());
    if (is_other_scale(read, input, sorted)) {
      throw InputError(
          "{}: {} is not on the scale of training, where it ran from {:.3g} to {:.3g}{}{}; convert "
          "it, or state its unit in the header, as in \"{} ({})\"",
          table.source, column.name, input.low, input.high, input.feature.unit.empty() ? "" : " ",
          input.feature.unit, split_unit(column.name).name,
          read.likely_unit.empty() ? "UNIT" : read.likely_unit);
    }
    // What training took as it was, such as standardised values, is possible here too.
    std::vector<std::size_t> impossible = impossible_rows(read);
    std::erase_if(impossible, [&](std::size_t row) {
      return read.values[row] >= input.low && read.values[row] <= input.high;
    });
    set_missing(read, impossible, Fault::impossible);
    note_faults(table, read, result.notes);
    for (const auto [row, fault] : read.faults) {
      std::string& note = result.row_notes[row];
      note += fmt::format("{}{} is {}", note.empty() ? "" : "; ", column.name, describe(fault));
    }
    columns.push_back(std::move(read.values));
  }
  std::vector<float> values(inputs.size());
  for (std::size_t row = 0; row < table.rows(); ++row) {
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = columns[i][row];
    result.rows.append({values});
  }
  return result;
}

}  // namespace clotscan::risk
