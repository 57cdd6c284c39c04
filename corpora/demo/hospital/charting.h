// What the wards measure and order during an invented stay. A clot raises the pulse, the D-dimer
// and the white cells over the days before it is found, and so, less tidily, does an infection.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "corpora/demo/hospital/dice.h"
#include "corpora/demo/hospital/patient.h"

namespace clotscan::demo {

struct Reading {
  Hours time = 0;
  std::string_view name;
  double value = 0;
  std::string_view unit;
};

struct Order {
  Hours time = 0;
  std::string_view drug;
  double milligrams = 0;
  std::string_view route;
  std::string_view frequency;
};

// A stay with a new DVT of the leg. The chart has all of these but the last, on the day of the
// scan.
struct Recovery {
  double white_cells = 0;
  double aptt = 0;
  double thrombin_time = 0;
  double first_score = 0;  // Of symptoms, from 0 to 12.
  double discharge_score = 0;
};

struct Chart {
  std::vector<Reading> readings;
  std::vector<Order> orders;
  std::optional<Recovery> recovery;  // Once the patient has gone home.
};

// Nothing is later than `now`. A visit that is no stay has at most a D-dimer and a prescription.
Chart chart_visit(const Patient& patient, const Visit& visit, Hours now, Dice& dice);

}  // namespace clotscan::demo
