// The measurements and drug orders of one stay, as the workspace now holds them.
#pragma once

#include "corpora/clinical/drug_order.h"
#include "corpora/clinical/measurement.h"
#include "models/risk/warning/stay_index.h"
#include "tools/workspace/storage/database.h"

namespace clotscan::workspace {

// A row that names only a patient belongs where it would in a file. Call it within a transaction.
class TimedRows {
 public:
  // The stays must outlive it.
  TimedRows(Database& database, std::span<const risk::warning::Stay> stays)
      : database_(database), stays_(stays), index_(stays) {}

  // Both give rows in the order of their import, and with the stay's ID.
  void measurements(std::size_t stay, const std::function<void(const Measurement&)>& see) const;
  void orders(std::size_t stay, const std::function<void(const DrugOrder&)>& see) const;

 private:
  [[nodiscard]] Rows select(std::string_view table, std::string_view columns,
                            std::size_t stay) const;

  Database& database_;
  std::span<const risk::warning::Stay> stays_;
  risk::warning::StayIndex index_;
};

}  // namespace clotscan::workspace
