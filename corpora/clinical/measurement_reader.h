// Streams a long table of vital signs and laboratory results (see docs/clinical-tables.md).
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "corpora/clinical/clinical_table.h"
#include "corpora/clinical/measurement.h"
#include "corpora/clinical/measurement_text.h"

namespace clotscan {

// The user's choices. Where one is empty, the column is found by its usual names. "none" says
// that the table has no such column.
struct MeasurementColumns {
  std::string encounter_id;  // --measurement-encounter-column
  std::string patient_id;    // --measurement-patient-column
  std::string time;          // --measurement-time-column
  std::string recorded;      // --recorded-column
  std::string name;          // --measurement-column
  std::string value;         // --value-column
  std::string unit;          // --unit-column
  std::string flag;          // --flag-column
};

// What the numbers in a column of item IDs stand for, as MIMIC's d_items and d_labitems say.
struct DictionaryItem {
  std::string name;
  std::string code;
};
using ItemDictionary = std::map<std::string, DictionaryItem, std::less<>>;
void read_items(const std::string& path, const ClinicalOptions& options, ItemDictionary& items);

// Whether the header has a measurement's name, code or item, a value and a time.
bool holds_measurements(const TableReader& table, const MeasurementColumns& columns = {});

class MeasurementReader {
 public:
  // An item that `items` lacks is named "item 211".
  explicit MeasurementReader(const std::string& path, const MeasurementColumns& columns = {},
                             const ClinicalOptions& options = {}, ItemDictionary items = {});

  // The record's texts are valid until the next call. False at the end. Rows without an ID, a time
  // or a name, and rows that are marked as errors, are counted in the notes.
  bool next(Measurement& measurement);
  // The same, but it stops at those rows too, so that table() can show their cells.
  enum class Row : std::uint8_t { end, read, left_out };
  Row next_row(Measurement& measurement);

  // In place of next(): gives every record to `take`, in order and one call at a time. The records,
  // notes and errors are the same on any number of threads. Only files of delimited text use
  // more than one.
  using Taker = std::function<void(std::span<const Measurement>, const Progress&)>;
  void read_all(std::size_t threads, const Taker& take);

  [[nodiscard]] const ClinicalTable& table() const { return table_; }
  // For standard error. They are complete once every row is read.
  [[nodiscard]] std::vector<std::string> notes() const;

 private:
  // What the rows so far have shown of how the table is written.
  struct Conventions {
    MeasuredNumbers numbers;
    bool has_clocks = false;            // Midnight is a time of day.
    const TimeColumn* dates = nullptr;  // For blocks, once their dates need the whole table's.

    bool operator==(const Conventions&) const = default;
  };
  struct Tally {
    std::size_t incomplete = 0;
    std::string first_incomplete;
    std::size_t errors = 0;
    std::size_t day_only = 0;
    bool elapsed = false;

    void add(const Tally& later);
  };
  struct Batch;

  bool read_time(Measurement& measurement);
  std::optional<Time> parse_time(std::string_view text);
  void read_name(Measurement& measurement);
  std::optional<double> number(std::string_view text, bool may_have_unit = false);
  std::optional<bool> read_abnormal(std::optional<double> value);

  ClinicalTable table_;
  ItemDictionary items_;
  ColumnIndex encounter_id_, patient_id_, time_, day_, recorded_, name_, code_, item_, value_,
      written_value_, unit_, flag_, low_, high_, range_, error_;
  bool in_hours_ = false;  // The time is a number of hours since admission.
  std::function<bool()> starts_with_clocks_;
  Conventions conventions_;
  Tally tally_;
  // Rows come in runs of one stay and time.
  std::string last_id_;
  std::string last_time_text_;
  std::optional<Time> last_time_;
  bool elapsed_ = false;
};

}  // namespace clotscan
