#include "tools/workspace/watching/timed_rows.h"

#include <limits>

#include "tools/workspace/storage/clinical_rows.h"

namespace clotscan::workspace {

Rows TimedRows::select(std::string_view table, std::string_view columns, std::size_t stay) const {
  const Encounter& encounter = stays_[stay].encounter;
  const auto seconds = [](auto time) { return time.time_since_epoch().count(); };
  // Times that count from the admission have no date, and can only belong to an only stay.
  const bool is_only = index_.of_patient(encounter.patient_id).size() == 1;
  constexpr std::int64_t ever = std::numeric_limits<std::int64_t>::max();
  return database_.query(
      fmt::format(
          "SELECT encounter = '', name, {1}, time, has_clock FROM current_{0} WHERE key IN ("
          "SELECT key FROM {0} WHERE encounter <> '' AND encounter = ? UNION ALL "
          "SELECT key FROM {0} WHERE patient <> '' AND patient = ? AND time BETWEEN ? AND ? "
          "AND +encounter = '') ORDER BY key",
          table, columns),
      {id_key(encounter.id), id_key(encounter.patient_id),
       is_only ? -ever : seconds(stays_[stay].start() - std::chrono::days(1)),
       is_only || !encounter.discharged
           ? ever
           : seconds(risk::warning::surely_by(*encounter.discharged))});
}

void TimedRows::measurements(std::size_t stay,
                             const std::function<void(const Measurement&)>& see) const {
  const Encounter& encounter = stays_[stay].encounter;
  Rows rows = select("measurements",
                     "code, value, unit, abnormal, elapsed, recorded, recorded_has_clock", stay);
  Measurement row{.encounter_id = encounter.id, .patient_id = encounter.patient_id};
  for (bool unfiled = false;
       rows.next(unfiled, row.name, row.code, row.value, row.unit, row.abnormal, row.elapsed);) {
    row.recorded = take_time(rows);
    rows.read(row.time.value, row.time.has_clock);
    if (row.name == row.code) row.name = {};
    if (!unfiled || index_.by_patient(row) == stay) see(row);
  }
}

void TimedRows::orders(std::size_t stay, const std::function<void(const DrugOrder&)>& see) const {
  const Encounter& encounter = stays_[stay].encounter;
  Rows rows = select("drug_orders", "dose, unit, route, frequency", stay);
  DrugOrder row{.encounter_id = encounter.id, .patient_id = encounter.patient_id};
  for (bool unfiled = false; rows.next(unfiled, row.name, row.dose, row.unit, row.route,
                                       row.frequency, row.time.value, row.time.has_clock);) {
    if (!unfiled || index_.at(row.patient_id, row.time) == stay) see(row);
  }
}

}  // namespace clotscan::workspace
