#include "corpora/clinical/measurement_reader.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>
#include <tuple>
#include <utility>

#include "corpora/clinical/identifier.h"
#include "corpora/error.h"
#include "corpora/table/cell_text.h"

namespace clotscan {
namespace {

using namespace std::chrono;

constexpr std::string_view hour_names = "hour hours hours_since_admission";

struct Sought {
  Sought(const MeasurementColumns& chosen, const ClinicalOptions& options)
      : encounter_id{chosen.encounter_id, "--measurement-encounter-column",
                     options.encounter_names() + " record_id"},
        patient_id{chosen.patient_id, "--measurement-patient-column", options.patient_names()},
        time{chosen.time, "--measurement-time-column",
             "chart_time measurement_datetime measurement_time measured_at taken taken_time "
             "collected collected_time collection_time specimen_time observation_time time "
             "datetime timestamp result_time recorded_time " +
                 day.names + " " + std::string(hour_names)},
        recorded{chosen.recorded, "--recorded-column",
                 "store_time result_time resulted resulted_at available available_time recorded "
                 "recorded_time recorded_at entry_time issued"},
        name{chosen.name, "--measurement-column",
             "measurement measurement_name parameter test test_name lab_name component "
             "component_name analyte observation variable vital item label name"},
        value{chosen.value, "--value-column",
              "value_num value_as_number numeric_value " + written.names},
        unit{chosen.unit, "--unit-column",
             "unit units value_uom uom result_unit unit_source_value"},
        flag{chosen.flag, "--flag-column",
             "flag abnormal abnormal_flag result_flag interpretation"} {}

  SoughtColumn day{.names = "date chart_date measurement_date collection_date result_date"};
  SoughtColumn written{.names = "value result result_value ord_value"};
  SoughtColumn encounter_id, patient_id, time, recorded, name, value, unit, flag;
  SoughtColumn code{.names = "loinc loinc_code"};
  SoughtColumn item{.names = "item_id"};
  SoughtColumn low{.names = "ref_range_lower range_low reference_low ref_low normal_low"};
  SoughtColumn high{.names = "ref_range_upper range_high reference_high ref_high normal_high"};
  SoughtColumn range{.names = "reference_range ref_range normal_range"};
  SoughtColumn error{.names = "error"};
  SoughtColumn bare_code{.names = "code"};  // LOINC or local, so it is read as a name.
};

ClinicalTable open(const std::string& path, const Sought& sought, const ClinicalOptions& options) {
  return {path, options, std::array{sought.value},
          std::array{sought.encounter_id, sought.patient_id, sought.time, sought.recorded,
                     sought.name, sought.unit, sought.flag, sought.code, sought.item, sought.low,
                     sought.high, sought.range, sought.error, sought.bare_code}};
}

bool is_midnight(const Time& time) { return time.value == floor<days>(time.value); }

// "47:12" or "08:42:10".
std::optional<seconds> parse_clock(std::string_view text) {
  const std::size_t colon = text.substr(0, 5).find(':');
  if (colon == text.npos) return std::nullopt;
  const std::string_view rest = text.substr(colon + 1);
  if (rest.size() != 2 && (rest.size() != 5 || rest[2] != ':')) return std::nullopt;
  const auto hour = parse_number<unsigned>(text.substr(0, colon));
  const auto minute = parse_number<unsigned>(rest.substr(0, 2));
  const auto second = rest.size() == 2 ? 0 : parse_number<unsigned>(rest.substr(3));
  if (!hour || !minute || !second || *minute > 59 || *second > 59) return std::nullopt;
  return hours(*hour) + minutes(*minute) + seconds(*second);
}

// Databases write a bare day as its midnight. Only other rows can tell the two apart.
bool starts_with_clocks(const std::string& path, const Sought& sought,
                        const ClinicalOptions& options) {
  if (std::error_code error; !std::filesystem::is_regular_file(path, error)) return false;
  ClinicalTable table = open(path, sought, options);
  const ColumnIndex column = table.find_times(sought.time);
  for (int row = 0; row < 10'000 && table.next(); ++row) {
    if (const auto time = table.time(column); time && !is_midnight(*time)) return true;
  }
  return false;
}

std::optional<bool> flag_meaning(std::string_view flag) {
  constexpr auto normal = std::to_array<std::string_view>({"", "n", "normal", "0", "false", "no"});
  constexpr auto abnormal = std::to_array<std::string_view>(
      {"abnormal", "a", "aa", "h", "hh", "l", "ll", "high", "low", "critical", "panic", "<", ">",
       "*", "1", "true", "yes", "y"});
  const std::string key = lower_case(flag);
  if (std::ranges::count(normal, key) > 0) return false;
  return std::ranges::count(abnormal, key) > 0 ? std::optional(true) : std::nullopt;
}

}  // namespace

void read_items(const std::string& path, const ClinicalOptions& options, ItemDictionary& items) {
  const Sought sought({}, options);
  const SoughtColumn fluids{.names = "fluid"};
  ClinicalTable table(path, options, std::array{sought.item},
                      std::array{sought.name, sought.code, fluids});
  const ColumnIndex id = table.find(sought.item);
  const ColumnIndex name = table.find(sought.name);
  const ColumnIndex code = table.find(sought.code);
  const ColumnIndex fluid = table.find(fluids);
  if (!id || !name) {
    throw InputError("{}: a dictionary of items needs the columns itemid and label, and has {}",
                     table.reader().name(), table.reader().listed_columns());
  }
  while (table.next()) {
    DictionaryItem item{std::string(table.cell(name)), std::string(table.cell(code))};
    const std::string specimen = lower_case(table.cell(fluid));
    if (!specimen.empty() && specimen != "blood") item.name += " in " + specimen;
    items.insert_or_assign(std::string(plain_id(table.cell(id))), std::move(item));
  }
}

bool holds_measurements(const TableReader& table, const MeasurementColumns& columns) {
  const Sought sought(columns, {});
  return sought.value.find_in(table) && sought.time.find_in(table) &&
         (sought.name.find_in(table) || sought.code.find_in(table) || sought.item.find_in(table));
}

MeasurementReader::MeasurementReader(const std::string& path, const MeasurementColumns& columns,
                                     const ClinicalOptions& options, ItemDictionary items)
    : table_(open(path, Sought(columns, options), options)), items_(std::move(items)) {
  const Sought sought(columns, options);
  value_ = table_.require(sought.value, "value");
  if (columns.value.empty()) written_value_ = table_.find(sought.written);
  code_ = table_.find(sought.code);
  item_ = table_.find(sought.item);
  name_ = table_.find(sought.name);
  if (!name_ && !item_ && !code_) name_ = table_.find(sought.bare_code);
  if (!name_ && !item_ && !code_) name_ = table_.require(sought.name, "measurement");
  patient_id_ = table_.find(sought.patient_id);
  encounter_id_ = patient_id_ ? table_.find(sought.encounter_id)
                              : table_.require(sought.encounter_id, "encounter");
  time_ = table_.require_times(sought.time, "time");
  in_hours_ = time_ == table_.find({.names = std::string(hour_names)});
  if (table_.find(sought.day) != time_) day_ = table_.find_times(sought.day);
  if (table_.find(sought.recorded) != time_) recorded_ = table_.find_times(sought.recorded);
  unit_ = table_.find(sought.unit);
  flag_ = table_.find(sought.flag);
  low_ = table_.find(sought.low);
  high_ = table_.find(sought.high);
  range_ = table_.find(sought.range);
  error_ = table_.find(sought.error);
  starts_with_clocks_ = [=, found = std::optional<bool>()]() mutable {
    if (!found) found = starts_with_clocks(path, sought, options);
    return *found;
  };
}

bool MeasurementReader::next(Measurement& measurement) {
  Row row = Row::left_out;
  while (row == Row::left_out) row = next_row(measurement);
  return row == Row::read;
}

// Flattened, since it runs for each of tens of millions of short rows.
[[gnu::flatten]] MeasurementReader::Row MeasurementReader::next_row(Measurement& measurement) {
  if (!table_.next()) return Row::end;
  if (error_ && table_.cell(error_) == "1") {
    ++tally_.errors;
    return Row::left_out;
  }
  const std::string_view id = table_.cell(encounter_id_);
  if (!same_text(id, last_id_)) last_id_ = table_.id(encounter_id_);
  measurement.encounter_id = id.substr(0, last_id_.size());
  measurement.patient_id = patient_id_ ? table_.id(patient_id_) : std::string_view();
  read_name(measurement);
  if ((measurement.encounter_id.empty() && measurement.patient_id.empty()) ||
      (measurement.name.empty() && measurement.code.empty()) || !read_time(measurement)) {
    if (tally_.incomplete++ == 0) tally_.first_incomplete = table_.place();
    return Row::left_out;
  }
  const std::string_view value = table_.cell(value_);
  if (!conventions_.numbers.read_plain(value, measurement.value.emplace())) {
    measurement.value = number(value);
    if (!measurement.value) measurement.value = number(table_.cell(written_value_));
  }
  measurement.unit = table_.cell(unit_);
  measurement.abnormal.reset();
  if (flag_ || range_ || low_ || high_) measurement.abnormal = read_abnormal(measurement.value);
  return Row::read;
}

void MeasurementReader::read_name(Measurement& measurement) {
  measurement.name = table_.cell(name_);
  // Sodium is no missing value.
  if (measurement.name.empty() && name_ && trim(table_.written(*name_)) == "NA") {
    measurement.name = "NA";
  }
  measurement.code = code_ ? table_.cell(code_) : std::string_view();
  if (!item_ || !measurement.name.empty()) return;
  const std::string_view id = plain_id(table_.cell(item_));
  if (id.empty()) return;
  auto found = items_.find(id);
  if (found == items_.end()) {
    found = items_.emplace(id, DictionaryItem{.name = fmt::format("item {}", id)}).first;
  }
  measurement.name = found->second.name;
  if (measurement.code.empty()) measurement.code = found->second.code;
}

bool MeasurementReader::read_time(Measurement& measurement) {
  const std::string_view text = table_.cell(time_);
  if (day_ || !same_text(text, last_time_text_)) {
    last_time_ = parse_time(text);
    last_time_text_ = text;
  }
  if (!last_time_) return false;
  measurement.time = *last_time_;
  measurement.elapsed = elapsed_;
  measurement.recorded.reset();
  if (recorded_) measurement.recorded = table_.time(recorded_);
  if (!last_time_->has_clock) ++tally_.day_only;
  return true;
}

std::optional<Time> MeasurementReader::parse_time(std::string_view text) {
  std::optional<seconds> clock = parse_clock(text);
  if (in_hours_ && !clock && !text.empty()) {
    const auto count = number(text);
    if (!count || std::abs(*count) > 1e6) {
      throw InputError("{}: the time is not a number of hours; correct it", table_.place());
    }
    clock = seconds(std::llround(*count * 3600));
  }
  elapsed_ = clock && !day_;
  tally_.elapsed = tally_.elapsed || elapsed_;
  if (elapsed_) return Time{local_seconds(*clock), true};
  if (day_ && (clock || text.empty())) {
    const auto day = table_.time(day_);
    if (!day) return std::nullopt;
    return Time{floor<days>(day->value) + clock.value_or(0s), clock.has_value()};
  }
  std::optional<Time> time = table_.time(time_);
  if (time && time->has_clock && !conventions_.has_clocks) {
    conventions_.has_clocks = time->has_clock = !is_midnight(*time) || starts_with_clocks_();
  }
  return time;
}

std::optional<double> MeasurementReader::number(std::string_view text, bool may_have_unit) {
  try {
    return may_have_unit ? conventions_.numbers.read_leading(text)
                         : conventions_.numbers.read(text);
  } catch (const InputError& error) {
    throw InputError("{}: {}", table_.place(), error.what());
  }
}

std::optional<bool> MeasurementReader::read_abnormal(std::optional<double> value) {
  const std::string_view flag = table_.cell(flag_);
  const std::optional<bool> flagged = flag_ ? flag_meaning(flag) : std::nullopt;
  if ((flagged && !flag.empty()) || !value) return flag.empty() ? std::nullopt : flagged;

  const auto limit = [&](std::string_view text) { return number(text, true); };
  std::optional<double> low = limit(table_.cell(low_));
  std::optional<double> high = limit(table_.cell(high_));
  const std::string range = narrowed(table_.cell(range_));
  if (range.starts_with('<') || range.starts_with('>')) {
    (range.starts_with('<') ? high : low) = limit(range);
  } else if (const std::size_t dash = range.find('-', 1); dash != range.npos) {
    const std::string_view upper = trim(std::string_view(range).substr(dash + 1));
    const auto from = limit(trim(std::string_view(range).substr(0, dash)));
    const auto to = limit(upper);
    // Half a range would call everything past its other end normal.
    if (from && (to || upper.empty())) std::tie(low, high) = std::pair(from, to);
  }
  if (!low && !high) return flagged;
  return *value < low.value_or(*value) || *value > high.value_or(*value);
}

std::vector<std::string> MeasurementReader::notes() const {
  std::vector<std::string> notes = table_.reader().notes();
  const std::string& name = table_.reader().name();
  if (tally_.elapsed)
    notes.push_back(fmt::format("{}: times are read as hours since admission.", name));
  if (tally_.incomplete > 0) {
    notes.push_back(
        fmt::format("Left out {} measurement(s) without an ID, a time or a name, first at {}.",
                    tally_.incomplete, tally_.first_incomplete));
  }
  if (tally_.errors > 0) {
    notes.push_back(fmt::format(
        "{}: left out {} row(s) that {}.", name, tally_.errors,
        table_.reader().is_feed() ? "withdraw a result or an order" : "are marked as errors"));
  }
  if (tally_.day_only > 0) {
    notes.push_back(fmt::format(
        "{}: {} measurement(s) have a day but no time, and count as known at that day's end.", name,
        tally_.day_only));
  }
  return notes;
}

}  // namespace clotscan
