// Invents patients one at a time, until their scans and stays add up to the hospital's.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "corpora/demo/hospital/dice.h"
#include "corpora/demo/hospital/patient.h"

namespace clotscan::demo {

class Histories {
 public:
  // There will be exactly `scans`, in the study's class mix, and at least `stays`.
  Histories(const Calendar& calendar, std::uint64_t scans, std::uint64_t stays, Dice dice);

  std::optional<Patient> next();

 private:
  enum class Origin : std::uint8_t;

  Patient person(double usual_age, double cancer_share);
  const Ward* ward_for(const Patient& patient, double Ward::* share);
  Visit stay(const Ward* ward, Hours begins);
  Visit brief_visit(Setting setting, Hours around);
  bool add(Patient& patient, Visit visit) const;
  void add_stays(Patient& patient, double chance);
  std::uint64_t& scans_left(Label label) { return scans_left_[static_cast<std::size_t>(label)]; }

  Patient admitted();
  Patient ruled_out();
  Patient with_clot();
  Origin draw_origin(const Scenario& first);
  Visit first_visit(const Patient& patient, Origin origin);
  void follow_up(Patient& patient);

  Calendar calendar_;
  Dice dice_;
  std::array<std::uint64_t, all_labels.size()> scans_left_{};
  std::uint64_t stays_left_;
  std::uint64_t new_leg_clots_ = 0;
  std::uint64_t clots_ = 0;
};

}  // namespace clotscan::demo
