#include "corpora/clinical/clinical_table.h"

#include <algorithm>

#include "corpora/clinical/identifier.h"
#include "corpora/error.h"
#include "corpora/table/missing_value.h"
#include "corpora/table/row_blocks.h"

namespace clotscan {
namespace {

constexpr std::size_t most_held_bytes = std::size_t{256} << 20;

TableOptions table_options(const ClinicalOptions& options, std::span<const SoughtColumn> needed,
                           std::span<const SoughtColumn> wanted) {
  TableOptions table{
      .encoding = options.encoding, .sheet = options.sheet, .time_zone = options.time_zone};
  for (const SoughtColumn& column : needed) column.add_names(table.needed);
  for (const SoughtColumn& column : wanted) column.add_names(table.wanted);
  return table;
}

}  // namespace

std::string ClinicalOptions::encounter_names() const {
  return fmt::format("{} {} stay_id", column_key(encounter_alias), encounter_id_names);
}

std::string ClinicalOptions::patient_names() const {
  return fmt::format("{} {} patient", column_key(patient_alias), patient_id_names);
}

ClinicalTable::ClinicalTable(const std::string& path, const ClinicalOptions& options,
                             std::span<const SoughtColumn> needed,
                             std::span<const SoughtColumn> wanted)
    : path_(path),
      options_(table_options(options, needed, wanted)),
      reader_(std::make_shared<TableReader>(path, options_)),
      times_(options.date_order) {}

ColumnIndex ClinicalTable::find(const SoughtColumn& column) const {
  return column.find_in(*reader_);
}

std::size_t ClinicalTable::require(const SoughtColumn& column, std::string_view what) const {
  return column.require_in(*reader_, what);
}

ColumnIndex ClinicalTable::find_times(const SoughtColumn& column) {
  const ColumnIndex found = find(column);
  if (found) time_columns_.push_back({*found, std::string(column.flag)});
  return found;
}

std::size_t ClinicalTable::require_times(const SoughtColumn& column, std::string_view what) {
  return time_columns_.emplace_back(require(column, what), std::string(column.flag)).column;
}

bool ClinicalTable::next() {
  if (!held_.empty()) held_.pop_front();
  if (held_.empty()) {
    if (!advance()) return false;
    if (part_ != nullptr || !times_.waits()) return true;
    read_ahead();
  }
  cells_.assign(held_.front().cells.begin(), held_.front().cells.end());
  row_ = cells_;
  return true;
}

bool ClinicalTable::advance() {
  ended_ = ended_ || !(part_ != nullptr ? part_->next(cells_) : reader_->next());
  if (ended_) return false;
  row_ = part_ != nullptr ? cells_ : reader_->row();
  for (const TimesColumn& times : time_columns_) times_.observe(row_[times.column]);
  return true;
}

void ClinicalTable::read_ahead() {
  std::size_t bytes = 0;
  do {
    held_.push_back({{row_.begin(), row_.end()}, reader_->place()});
    bytes += sizeof(HeldRow) + held_.back().place.size();
    for (const std::string_view cell : row_) bytes += sizeof(std::string) + cell.size();
  } while (times_.waits() && bytes < most_held_bytes && advance());
}

constinit const std::array<bool, 256> ClinicalTable::doubtful_starts = [] {
  std::array<bool, 256> starts{};
  std::fill_n(starts.begin(), ' ' + 1, true);
  for (const std::string_view spelling : missing_spellings) {
    if (!spelling.empty()) starts[static_cast<unsigned char>(spelling[0])] = true;
  }
  return starts;
}();

std::string_view ClinicalTable::cleaned(std::string_view text) {
  return is_missing(text) ? std::string_view() : trim(text);
}

std::string_view ClinicalTable::id(ColumnIndex column) const {
  const std::string_view id = plain_id(cell(column));
  if (is_rounded_id(id)) throw InputError("{}: {}", place(), rounded_id_fault);
  return id;
}

std::optional<Time> ClinicalTable::time(ColumnIndex column) const {
  if (!column) return std::nullopt;
  const TimesColumn& times = time_columns_.at(
      std::ranges::find(time_columns_, *column, &TimesColumn::column) - time_columns_.begin());
  try {
    return times_.read(cell(column), times.flag);
  } catch (const InputError& error) {
    throw InputError("{}, column \"{}\": {}", place(), reader_->columns()[*column], error.what());
  }
}

std::string ClinicalTable::place() const {
  if (part_ != nullptr) return part_->place();
  return held_.empty() ? reader_->place() : held_.front().place;
}

std::unique_ptr<DivisibleSource> ClinicalTable::reopen_divisible() const {
  return open_divisible(path_, options_);
}

void ClinicalTable::read_part(RowSource& rows, const TimeColumn* dates) {
  part_ = &rows;
  ended_ = false;
  if (dates != nullptr) times_ = *dates;
}

bool ClinicalTable::has_met_date_order() const {
  // A date that fits every order waits unless only one is left.
  TimeColumn tried = times_;
  tried.observe("01/02/03");
  return times_.waits() || !tried.waits();
}

const TimeColumn& ClinicalTable::settle_date_order() {
  while (!has_met_date_order() && next()) {
  }
  held_.clear();
  return times_;
}

}  // namespace clotscan
