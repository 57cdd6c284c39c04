// A stay's measurements as the cells of one row of a table, for the blood and improvement models.
#pragma once

#include <array>
#include <map>

#include "corpora/clinical/measurement.h"
#include "models/risk/warning/stay.h"

namespace clotscan::workspace {

// How long a result holds if it is not measured again.
inline constexpr risk::warning::Elapsed result_holds = 7 * risk::warning::day;

// The indices of a blood count.
std::span<const std::string_view> blood_count_columns();

// What all the names of one column share: "Hb (g/dL)" and "haemoglobin" give the same.
std::string result_key(std::string_view column);

struct Result {
  std::string cell;  // "13.2 g/dL"
  risk::warning::Elapsed taken = 0;
  bool lasts = false;  // For the whole stay, as a height does.
};

using Results = std::map<std::string, Result, std::less<>>;  // By result_key().

// Remembers the spellings that it has met, so keep one for many stays.
class ResultReader {
 public:
  // Keeps in `latest` the last result of each kind that was known by `at`, and still holds then.
  void add(const Measurement& measurement, const risk::warning::Stay& stay,
           risk::warning::Elapsed at, Results& latest);

 private:
  struct Spelling {
    std::string key;
    std::string unit;
    double factor = 1;
    double offset = 0;
    bool lasts = false;
  };

  static Spelling spell(const Measurement& measurement);

  std::map<std::string, Spelling> spellings_;
};

using Cells = std::map<std::string, std::string, std::less<>>;  // By result_key().

// The columns that the stay itself fills, besides the items of its history.
inline constexpr std::array<std::string_view, 3> stay_columns{"age", "sex",
                                                              "previous_vte_on_record"};

// What is not known is an empty cell.
Cells stay_cells(const risk::warning::Stay& stay);

}  // namespace clotscan::workspace
