// Streams a table of drug orders (see docs/clinical-tables.md).
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "corpora/clinical/clinical_table.h"
#include "corpora/clinical/drug_order.h"

namespace clotscan {

// The user's choices. Where one is empty, the column is found by its usual names. "none" says
// that the table has no such column.
struct DrugColumns {
  std::string encounter_id;  // --drug-encounter-column
  std::string patient_id;    // --drug-patient-column
  std::string time;          // --drug-time-column
  std::string name;          // --drug-column
  std::string dose;          // --dose-column
  std::string unit;          // --dose-unit-column
  std::string route;         // --route-column
  std::string frequency;     // --frequency-column
};

// Whether the header has a drug's name and a time.
bool holds_drug_orders(const TableReader& table, const DrugColumns& columns = {});

class DrugReader {
 public:
  explicit DrugReader(const std::string& path, const DrugColumns& columns = {},
                      const ClinicalOptions& options = {});

  // False at the end. Rows without an ID, a time or a drug are counted in the notes. A time of
  // midnight exactly is a day without a clock, as databases write one.
  bool next(DrugOrder& order);

  [[nodiscard]] const ClinicalTable& table() const { return table_; }
  // For standard error. They are complete once every row is read.
  [[nodiscard]] std::vector<std::string> notes() const;

 private:
  ClinicalTable table_;
  ColumnIndex name_, time_, encounter_id_, patient_id_, dose_, unit_, route_, frequency_;
  std::size_t incomplete_ = 0;
  std::string first_incomplete_;
};

}  // namespace clotscan
