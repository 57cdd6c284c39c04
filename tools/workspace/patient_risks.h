// One patient's risks over each stay, and the improvement that is predicted after each DVT. They
// are worked out when they are asked for, with the models now in use.
#pragma once

#include "tools/workspace/patients.h"
#include "tools/workspace/stay_risks.h"

namespace clotscan::workspace {

inline constexpr std::size_t most_scored_stays = 20;
inline constexpr std::size_t most_course_points = 400;

struct RiskPoint {
  LocalTime time;
  std::optional<double> risk_12h;
  std::optional<double> risk_24h;
};

// Up to the stay's clot, its discharge, or else its latest record.
struct StayCourse {
  StayRisks stay;
  std::vector<RiskPoint> course;
};

struct Improvement {
  StayClot dvt;
  Forecast forecast;
};

// Both lists have the latest first.
struct PatientRisks {
  std::vector<StayCourse> stays;
  std::vector<Improvement> improvements;
};

// Logs the view. NotFoundError if there is no such patient.
PatientRisks view_risks(Workspace& workspace, Actor viewer, PatientNumber patient);

}  // namespace clotscan::workspace
