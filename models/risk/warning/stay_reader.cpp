#include "models/risk/warning/stay_reader.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <unordered_set>

#include "corpora/ascii.h"
#include "corpora/clinical/encounter_layout.h"
#include "corpora/clinical/measurement_kinds.h"
#include "corpora/clinical/measurement_text.h"
#include "corpora/error.h"
#include "models/risk/reading/cells.h"
#include "models/risk/warning/stay_index.h"

namespace clotscan::risk::warning {
namespace {

struct FactColumn {
  std::size_t column;
  std::string name;
  bool is_history;
  MeasuredNumbers numbers;
  std::size_t unread = 0;
};

bool is_named_as_history(std::string_view column) {
  const std::string key = column_key(column);
  return key.starts_with("previous") || key.starts_with("prior") || key.starts_with("history") ||
         key.starts_with("hx") || key.ends_with("history") || key == "cancer" ||
         is_among(score_item_of(column).value_or("?"), "bmi thrombophilia active_cancer");
}

// `taken` are the columns with another use.
std::vector<FactColumn> find_facts(const TableReader& table, const StayColumns& columns,
                                   std::span<const ColumnIndex> taken,
                                   std::vector<LeftOutColumn>& left_out) {
  std::vector<ColumnIndex> vouched;
  vouched.reserve(columns.history.size());
  for (const std::string& name : columns.history) {
    vouched.emplace_back(find_named(table, name, "--history"));
  }
  std::vector<FactColumn> facts;
  for (std::size_t column = 0; column < table.columns().size(); ++column) {
    const std::string& written = table.columns()[column];
    if (std::ranges::count(taken, column) > 0 || written.empty()) continue;
    const std::string name(score_item_of(written).value_or(lower_case(written)));
    const bool is_wanted = std::ranges::any_of(
        columns.wanted, [&](const auto& wanted) { return column_key(wanted) == column_key(name); });
    const bool is_history =
        is_wanted || is_named_as_history(written) || std::ranges::count(vouched, column) > 0;
    if (is_history || score_item_of(written) ||
        is_among(column_key(name), "improve improvescore")) {
      facts.push_back({column, name, is_history});
    }
    if (!is_history)
      left_out.push_back({written, "not known on admission, unless --history says so"});
  }
  return facts;
}

void read_fact(const ClinicalTable& table, FactColumn& fact, Stay& stay) {
  const std::string_view cell = table.cell(fact.column);
  if (is_blank(cell)) return;
  std::optional<double> value = read_yes_no(cell);
  try {
    if (!value) value = fact.numbers.read(cell);
  } catch (const InputError& error) {
    throw InputError("{}: {}", table.place(), error.what());
  }
  if (value && ValueRange().holds(*value)) {
    (fact.is_history ? stay.history : stay.later_items).emplace(fact.name, *value);
  } else {
    ++fact.unread;
  }
}

std::optional<bool> read_event(const ClinicalTable& table, std::size_t column) {
  const std::string_view cell = table.cell(column);
  const std::optional<bool> event = read_yes_no(cell);
  if (event || is_blank(cell)) return event;
  throw InputError("{}: \"{}\" is neither yes nor no; write 1 or 0, or check --target",
                   table.place(), table.reader().columns()[column]);
}

void require_distinct(std::span<const Stay> stays, const std::string& source) {
  std::unordered_set<std::string_view> ids;
  for (const Stay& stay : stays) {
    if (ids.insert(id_key(stay.encounter.id)).second) continue;
    throw InputError(
        "{}: stay number {} has the ID of an earlier one; keep one row for each, or "
        "name the stays' ID with --id",
        source, ids.size() + 1);
  }
}

}  // namespace

StayTable read_stays(const std::string& path, const StayColumns& columns,
                     const ClinicalOptions& options) {
  const std::array sought{
      SoughtColumn{columns.target, "--target", ""},
      SoughtColumn{columns.onset, "--onset-column",
                   "onset onset_time onset_datetime onset_date dvt_onset dvt_onset_time dvt_time "
                   "dvt_date vte_onset vte_time vte_date event_time"}};
  EncounterReader reader(path, columns.encounter, options, sought);
  ClinicalTable& table = reader.table();
  const ColumnIndex target = table.find(sought[0]);
  const ColumnIndex onset = table.find_times(sought[1]);
  const EncounterLayout layout(columns.encounter, options);
  std::vector<ColumnIndex> taken{target, onset, table.find(layout.id)};
  for (const SoughtColumn& column : layout.beside_id()) taken.push_back(table.find(column));

  StayTable result{.has_onsets = onset.has_value()};
  std::vector<FactColumn> facts = find_facts(table.reader(), columns, taken, result.left_out);
  for (Stay stay; reader.next(stay.encounter); stay = {}) {
    stay.onset = table.time(onset);
    if (onset) stay.event = stay.onset.has_value();
    if (target) stay.event = read_event(table, *target);
    for (FactColumn& fact : facts) read_fact(table, fact, stay);
    result.stays.push_back(std::move(stay));
  }
  const std::string& source = table.reader().name();
  if (result.stays.empty()) throw InputError("{} has no stays", source);
  require_distinct(result.stays, source);

  // Databases write a bare day as its midnight.
  const auto has_hour = [](const Stay& stay) {
    return stay.onset &&
           stay.onset->value != std::chrono::floor<std::chrono::days>(stay.onset->value);
  };
  if (std::ranges::none_of(result.stays, has_hour)) {
    for (Stay& stay : result.stays) {
      if (stay.onset) stay.onset->has_clock = false;
    }
  }
  result.notes = reader.notes();
  for (const FactColumn& fact : facts) {
    if (fact.unread == 0) continue;
    result.notes.push_back(
        fmt::format("{}: {} cell(s) of {} are not yes, no or a number, and were taken as unknown.",
                    source, fact.unread, fact.name));
  }
  return result;
}

void add_patients(const std::string& path, const ClinicalOptions& options, std::span<Stay> stays) {
  const EncounterLayout layout({}, options);
  ClinicalTable table(path, options, std::array{layout.patient_id},
                      std::array{layout.born, layout.sex});
  const ColumnIndex id = table.find(layout.patient_id);
  const ColumnIndex born = table.find_times(layout.born);
  const ColumnIndex sex = table.find(layout.sex);
  if (!id || (!born && !sex)) {
    throw InputError("{}: a table of patients needs patient_id, and birth_date or sex; it has {}",
                     table.reader().name(), table.reader().listed_columns());
  }
  const StayIndex index(stays);
  while (table.next()) {
    const std::optional<Time> birth = table.time(born);
    for (const std::size_t stay : index.of_patient(table.id(id))) {
      Encounter& encounter = stays[stay].encounter;
      if (encounter.sex == Sex::unknown) encounter.sex = parse_sex(table.cell(sex));
      if (encounter.age || !birth || !encounter.admitted) continue;
      if (const auto age = age_at(*encounter.admitted, *birth, table.cell(born)))
        encounter.age = std::floor(*age);
    }
  }
}

}  // namespace clotscan::risk::warning
