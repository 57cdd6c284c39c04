#include "models/risk/reading/target.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <set>

#include "corpora/ascii.h"
#include "corpora/error.h"
#include "models/risk/reading/column_values.h"
#include "models/risk/reading/known_columns.h"

namespace clotscan::risk {
namespace {

// Excludes the rows that are still in and for which `holds(row)`.
template <typename Holds>
void exclude(Target& target, std::string reason, Holds holds) {
  std::size_t count = 0;
  for (std::size_t row = 0; row < target.values.size(); ++row) {
    if (std::isnan(target.values[row]) || !holds(row)) continue;
    target.values[row] = NAN;
    ++count;
  }
  if (count > 0) target.excluded.push_back({std::move(reason), count});
}

std::optional<bool> is_event(std::string_view cell) {
  if (const auto answer = read_yes_no(cell)) return answer;
  std::string text = folded(cell);
  std::ranges::replace(text, ' ', '_');
  std::ranges::replace(text, '-', '_');
  if (is_among(text, "dvt vte pe case event")) return true;
  if (is_among(text, "no_dvt non_dvt no_vte non_vte no_pe no_event control normal")) return false;
  return std::nullopt;
}

void read_events(const TextTable& table, const std::string& positive, Target& target) {
  const TextColumn& column = *target.column;
  exclude(target, "the target is missing", [&](std::size_t row) { return is_blank(column[row]); });
  const std::string event = level_of(positive, false);
  bool found = false;
  std::set<std::string> others;
  for (std::size_t row = 0; row < column.size(); ++row) {
    if (std::isnan(target.values[row])) continue;
    const auto answer =
        positive.empty() ? is_event(column[row]) : level_of(column[row], false) == event;
    if (!answer) {
      throw InputError(
          "{}, {}: the target {} is neither yes nor no (1 or 0); correct the cell, or name the "
          "value that means an event with --positive",
          table.source, table.places[row], column.name);
    }
    target.values[row] = *answer ? 1 : 0;
    found = found || *answer;
    if (!*answer && !positive.empty()) others.insert(level_of(column[row], false));
  }
  if (others.size() > 1) {
    target.notes.push_back(fmt::format(
        "{} different values of {} count as no event. If one means unknown, empty its cells.",
        others.size(), column.name));
  }
  if (!found && !positive.empty()) {
    throw InputError("{}: no row's {} is \"{}\"; check --positive", table.source, column.name,
                     positive);
  }
}

std::vector<float> read_amounts(const TextTable& table, const TextColumn& column, Target& target) {
  ColumnValues read = read_values(table, column, {.name = column.name});
  if (read.faults.size() > read.present().size()) {
    throw InputError("{}, {}: {} must hold numbers; for yes or no, use the blood recipe",
                     table.source, table.places[read.faults.front().row], column.name);
  }
  set_missing(read, impossible_rows(read), Fault::impossible);
  note_faults(table, read, target.notes);
  return std::move(read.values);
}

const TextColumn* find_score(const TextTable& table, const std::string& chosen,
                             std::string_view option, const KnownColumn& known) {
  if (!chosen.empty()) return &table.require(chosen, option);
  return table.find(known.names.substr(0, known.names.find(' ')));
}

void read_improvement(const TextTable& table, const ColumnChoices& choices, Target& target) {
  const TextColumn* first =
      find_score(table, choices.first_score, "--day1-score", first_score_column);
  target.discharge_score =
      find_score(table, choices.discharge_score, "--discharge-score", discharge_score_column);
  if (target.column == nullptr && (first == nullptr || target.discharge_score == nullptr)) {
    throw InputError(
        "{}: no day-1 and discharge scores among {}; name them with --day1-score and "
        "--discharge-score, or the column to predict with --target",
        table.source, table.listed_columns);
  }
  std::vector<float> before;
  if (first != nullptr) {
    // Its faults are listed when it is read as a feature.
    ColumnValues read = read_values(table, *first, {.name = first->name});
    set_missing(read, impossible_rows(read), Fault::impossible);
    before = std::move(read.values);
    exclude(target, "the day-1 score is 0", [&](std::size_t row) { return before[row] == 0; });
  }
  std::vector<float> amounts;
  if (target.column != nullptr) {
    amounts = read_amounts(table, *target.column, target);
  } else {
    target.name = "improvement_pct";
    amounts = read_amounts(table, *target.discharge_score, target);
    for (std::size_t row = 0; row < amounts.size(); ++row) {
      const bool usable = before[row] > 0 && amounts[row] >= 0;
      amounts[row] = usable ? 100 * (before[row] - amounts[row]) / before[row] : missing;
    }
  }
  exclude(target, target.column != nullptr ? "the target is missing" : "a score is missing",
          [&](std::size_t row) { return std::isnan(amounts[row]); });
  for (std::size_t row = 0; row < amounts.size(); ++row) target.values[row] += amounts[row];
}

}  // namespace

Target read_target(const TextTable& table, Outcome outcome, const ColumnChoices& choices) {
  Target target{.values = std::vector<double>(table.rows())};
  if (outcome == Outcome::event || !choices.target.empty()) {
    target.column = &table.require(choices.target, "--target");
    target.name = target.column->name;
  }
  if (outcome == Outcome::event) {
    read_events(table, choices.positive, target);
  } else {
    read_improvement(table, choices, target);
  }
  return target;
}

}  // namespace clotscan::risk
