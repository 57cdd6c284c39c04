// What happened to one invented patient, before any of it is charted, reported or coded.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "corpora/clinical/encounter.h"
#include "corpora/demo/scenario.h"

namespace clotscan::demo {

using Hours = double;  // As a moment: since the midnight at which the hospital's records begin.
inline constexpr Hours day = 24;

struct Calendar {
  Hours now = 0;
  // For one month Orthopaedics gives no prophylaxis, and has more clots.
  Hours lapse_begins = 0;
  Hours lapse_ends = 0;
};

struct Ward {
  std::string_view name;
  double admissions;  // Its share of them, in percent,
  double clots;       // and of the clots that begin in hospital.
  Hours usual_stay;
  bool screens;                             // It measures D-dimer every morning.
  std::array<std::string_view, 3> reasons;  // For admission, in ICD-10-CM.
};

inline constexpr auto wards = std::to_array<Ward>({
    {"Medicine", 36, 24, 60, false, {"J18.9", "J44.1", "N39.0"}},
    {"Cardiology", 17, 7, 50, false, {"I50.9", "I21.4", "I48.91"}},
    {"Surgery", 20, 18, 56, false, {"K35.80", "K80.20", "K57.32"}},
    {"Orthopaedics", 13, 19, 76, true, {"M16.11", "M17.12", "S72.001A"}},
    {"Oncology", 9, 17, 84, true, {"C18.9", "C34.90", "C25.9"}},
    {"Intensive care", 5, 15, 110, true, {"A41.9", "J96.01", "R57.0"}},
});
inline constexpr const Ward* medicine = wards.data();
inline constexpr const Ward* orthopaedics = &wards[3];
inline constexpr const Ward* oncology = &wards[4];

struct Scan {
  Hours time = 0;
  Scenario scenario;
  std::optional<Hours> earlier;  // The scan that it follows up.
  bool doubtful = false;
  bool corrected = false;  // Its first report missed the clot.
};

struct Visit {
  Setting setting = Setting::inpatient;
  const Ward* ward = nullptr;  // Of a stay.
  Hours begins = 0;
  Hours ends = 0;  // After Calendar::now, for a patient who is still there.
  std::vector<Scan> scans;
  std::optional<Hours> onset;  // When a new clot shows itself, which may be yet to come.
  bool lapsed = false;         // See Calendar.
};

struct Clot {
  Scenario first;  // Its first scan.
  Hours found = 0;
  std::string_view vein;  // As reports name them. A class that has no such vessel ignores it.
  std::string_view artery;
};

struct Patient {
  Sex sex = Sex::unknown;
  double age = 0;  // When the records begin.
  bool has_cancer = false;
  std::optional<Clot> clot;
  std::vector<Visit> visits;  // In order, and apart.

  [[nodiscard]] int age_at(Hours time) const {
    return static_cast<int>(age + time / (365.25 * day));
  }
};

}  // namespace clotscan::demo
