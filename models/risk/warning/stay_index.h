// Finds the stay that a measurement, an order or a diagnosis belongs to.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "corpora/clinical/identifier.h"
#include "corpora/clinical/measurement.h"
#include "models/risk/warning/stay.h"

namespace clotscan::risk::warning {

// The stays must outlive it, and keep their IDs.
class StayIndex {
 public:
  explicit StayIndex(std::span<const Stay> stays) : stays_(stays) {
    for (std::size_t index = 0; index < stays.size(); ++index) {
      const Encounter& encounter = stays[index].encounter;
      by_id_.emplace(id_key(encounter.id), index);
      if (!encounter.patient_id.empty()) by_patient_[id_key(encounter.patient_id)].push_back(index);
    }
  }

  [[nodiscard]] std::optional<std::size_t> with_id(std::string_view id) const {
    const auto found = by_id_.find(id_key(id));
    return found == by_id_.end() ? std::nullopt : std::optional(found->second);
  }

  [[nodiscard]] std::span<const std::size_t> of_patient(std::string_view id) const {
    const auto found = by_patient_.find(id_key(id));
    return found == by_patient_.end() ? std::span<const std::size_t>() : found->second;
  }

  // The patient's stay at that time, or else one that began within a day: blood is taken in the
  // emergency department before there is a stay to file it under.
  [[nodiscard]] std::optional<std::size_t> at(std::string_view patient_id, const Time& time) const {
    std::optional<std::size_t> current;
    std::optional<std::size_t> coming;
    for (const std::size_t index : of_patient(patient_id)) {
      const Stay& stay = stays_[index];
      const std::optional<Time>& discharged = stay.encounter.discharged;
      if (!stay.encounter.admitted || (discharged && surely_by(*discharged) < time.value)) continue;
      if (stay.start() > time.value) {
        if (stay.elapsed(time.value) >= -day) coming = index;
      } else if (!current || stays_[*current].start() < stay.start()) {
        current = index;
      }
    }
    return current ? current : coming;
  }

  // For a measurement that names no encounter.
  [[nodiscard]] std::optional<std::size_t> by_patient(const Measurement& measurement) const {
    if (!measurement.elapsed) return at(measurement.patient_id, measurement.time);
    const auto stays = of_patient(measurement.patient_id);
    return stays.size() == 1 ? std::optional(stays.front()) : std::nullopt;
  }

 private:
  std::span<const Stay> stays_;
  std::unordered_map<std::string_view, std::size_t> by_id_;
  std::unordered_map<std::string_view, std::vector<std::size_t>> by_patient_;
};

}  // namespace clotscan::risk::warning
