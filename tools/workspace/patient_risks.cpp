#include "tools/workspace/patient_risks.h"

#include <algorithm>
#include <ranges>

#include "tools/workspace/deriving/episode_rows.h"
#include "tools/workspace/storage/log_lines.h"
#include "tools/workspace/watching/forecaster.h"

namespace clotscan::workspace {
namespace {

PatientRisks risks_of(Workspace& workspace, const PatientStays& patient) {
  Forecaster forecaster(workspace);
  forecaster.follow_models();
  std::vector<std::size_t> latest;
  for (std::size_t stay = 0; stay < patient.stays.size(); ++stay) {
    if (patient.facts[stay].inpatient) latest.push_back(stay);
  }
  std::ranges::stable_sort(latest, std::greater(),
                           [&](std::size_t stay) { return patient.stays[stay].start(); });
  PatientRisks risks;
  for (const std::size_t stay : latest | std::views::take(most_scored_stays)) {
    risks.stays.push_back(forecaster.score(patient, stay, Looking::back).risks);
  }
  for (const Dvt& dvt : patient.dvts | std::views::reverse | std::views::take(most_scored_stays)) {
    risks.improvements.push_back({dvt.clot, forecaster.improvement(patient, dvt)});
  }
  return risks;
}

}  // namespace

PatientRisks view_risks(Workspace& workspace, Actor viewer, PatientNumber patient) {
  Database& database = workspace.database();
  const NumberedPatient whom = find_numbered(database, patient);
  PatientRisks risks;
  {
    const Transaction moment(database, Access::read);
    for (const PatientStays& one : StayReader(workspace).read(whom.subject)) {
      if (whom.is(one.patient, one.find(whom.subject.encounter).has_value()))
        risks = risks_of(workspace, one);
    }
  }
  log_view(database, viewer, "risk_view", whom.log_name());
  return risks;
}

}  // namespace clotscan::workspace
