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
// The median of this many is close to their population's.
constexpr std::size_t cohort_rows = 20;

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

void add_note(std::string& note, std::string_view column, std::string_view state) {
  note += fmt::format("{}{} is {}", note.empty() ? "" : "; ", column, state);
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

// A few new categories are rare ones, but a column of them is another coding.
void require_known_levels(const TextTable& table, const ColumnValues& read, std::size_t readable,
                          std::vector<std::string>& row_notes) {
  const std::vector<std::string>& levels = read.feature.levels;
  if (levels.empty() || levels.back() != other_level) return;
  std::size_t others = 0;
  for (std::size_t row = 0; row < read.values.size(); ++row) {
    if (read.values[row] != static_cast<float>(levels.size() - 1)) continue;
    add_note(row_notes[row], read.feature.name, "of a rare or unknown category");
    ++others;
  }
  if (others < telling_rows || 2 * others <= readable) return;
  throw InputError("{}: most values of {} are of an unknown category; the model was trained on {}",
                   table.source, read.feature.name, expected(read.feature));
}

// A skewed quantity, as CRP is, stays within its training range when it is 10 times too small.
bool is_tenfold(const Input& input, std::span<const float> sorted) {
  constexpr float least_factor = 6;
  if (input.feature.kind != FeatureKind::number || sorted.size() < cohort_rows) return false;
  const auto [less, more] = std::minmax(sorted[sorted.size() / 2], input.median);
  return less > 0 && more > least_factor * less;
}

// Units that differ by less, as haemoglobin's g/dL and mmol/L do, look just like other patients.
bool is_one_sided(const Input& input, std::span<const float> sorted) {
  if (input.feature.kind != FeatureKind::number || sorted.size() < cohort_rows) return false;
  const std::size_t tail = sorted.size() / 20;
  return (sorted[tail] > input.median && input.median > input.low) ||
         (sorted[sorted.size() - 1 - tail] < input.median && input.median < input.high);
}

[[noreturn]] void refuse_scale(const TextTable& table, const TextColumn& column,
                               const ColumnValues& read, const Input& input) {
  const std::string& unit = input.feature.unit;
  throw InputError(
      "{}: {} is not on the scale of training, where it ran from {:.3g} to {:.3g}{}{} with a "
      "median of {:.3g}; convert it, or {}",
      table.source, column.name, input.low, input.high, unit.empty() ? "" : " ", unit, input.median,
      unit.empty() ? "train again with its unit in the header"
                   : fmt::format("state its unit in the header, as in \"{} ({})\"",
                                 split_unit(column.name).name,
                                 read.likely_unit.empty() ? "UNIT" : read.likely_unit));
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
    require_known_levels(table, read, sorted.size(), result.row_notes);
    const bool is_converted = !input.feature.unit.empty() && !split_unit(column.name).unit.empty();
    if (is_other_scale(read, input, sorted) || (!is_converted && is_tenfold(input, sorted))) {
      refuse_scale(table, column, read, input);
    }
    if (is_one_sided(input, sorted)) {
      result.notes.push_back(fmt::format(
          "{}: nearly every value is on one side of the training median, {:.3g}. Check its unit, "
          "and that these patients are like those of training.",
          column.name, input.median));
    } else if (read.feature.unit != input.feature.unit) {
      result.notes.push_back(fmt::format(
          "{}: training stated no unit, so it is not converted. Check that it was {} there too.",
          column.name, read.feature.unit));
    }
    // What training took as it was, such as standardised values, is possible here too.
    std::vector<std::size_t> impossible = impossible_rows(read);
    std::erase_if(impossible, [&](std::size_t row) {
      return read.values[row] >= input.low && read.values[row] <= input.high;
    });
    set_missing(read, impossible, Fault::impossible);
    note_faults(table, read, result.notes);
    for (const auto [row, fault] : read.faults) {
      add_note(result.row_notes[row], column.name, describe(fault));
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
