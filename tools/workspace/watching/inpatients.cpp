#include "tools/workspace/watching/inpatients.h"

#include <algorithm>

#include "tools/audit/join.h"
#include "tools/workspace/watching/forecaster.h"
#include "tools/workspace/watching/stored_risks.h"

namespace clotscan::workspace {
namespace {

constexpr std::size_t stays_at_a_time = 100;

struct DueStay {
  std::string encounter;
  std::int64_t token = 0;
  std::optional<ScoredStay> scored;  // Unset if it has ended since it was noted.
};

bool is_admission(const Encounter& encounter) {
  return encounter.admitted && encounter.setting != Setting::outpatient &&
         encounter.setting != Setting::emergency;
}

// Nobody is in two stays at once: the earlier has ended, whatever its row says. An encounter of
// no stated setting may be a mere visit, so it is trusted less. Who comes to the emergency
// department has left, as for episodes.
bool is_followed(const Encounter& stay, const PatientRecord& record, LocalTime now) {
  return std::ranges::any_of(record.encounters, [&](const auto& entry) {
    const Encounter& other = entry.second.encounter;
    if (!other.admitted || other.admitted->value > now || other.patient_id.empty() ||
        id_key(other.patient_id) != id_key(stay.patient_id)) {
      return false;
    }
    const auto later_by = other.admitted->value - stay.admitted->value;
    if (other.setting == Setting::emergency) return later_by > audit::admission_lead;
    return is_admission(other) && later_by.count() > 0 &&
           (other.setting == Setting::inpatient ||
            (other.setting == stay.setting && !other.discharged));
  });
}

std::vector<DueStay> next_due(Database& database, std::size_t count) {
  std::vector<DueStay> all;
  Rows rows = database.query(
      "SELECT encounter, due FROM watch WHERE due IS NOT NULL ORDER BY admitted DESC LIMIT ?",
      {count});
  for (DueStay one; rows.next(one.encounter, one.token);) all.push_back(one);
  return all;
}

// Each record is read once, since an ID that stands for many people may have all of these stays.
void score_stays(std::span<DueStay> stays, StayReader& reader, Forecaster& forecaster) {
  std::map<std::string_view, DueStay*> waiting;
  for (DueStay& due : stays) waiting[due.encounter] = &due;
  for (const DueStay& due : stays) {
    if (!waiting.contains(due.encounter)) continue;
    for (const PatientStays& patient : reader.read({.encounter = due.encounter})) {
      for (std::size_t stay = 0; stay < patient.stays.size(); ++stay) {
        const auto found = waiting.extract(id_key(patient.stays[stay].encounter.id));
        if (found && patient.facts[stay].inpatient)
          found.mapped()->scored = forecaster.score(patient, stay, Looking::now);
      }
    }
  }
}

// A stay that has changed in the meantime has another token, and stays due.
void store_scores(Database& database, const DueStay& due) {
  if (!due.scored) {
    database.run("DELETE FROM watch WHERE encounter = ? AND due = ?", {due.encounter, due.token});
    return;
  }
  const StayRisks& risks = due.scored->risks.stay;
  std::optional<LocalTime> scored_until;
  std::optional<LocalTime> high_until;
  for (const Forecast* forecast : {&risks.risk_12h, &risks.risk_24h, &risks.blood}) {
    scored_until = std::max(scored_until, forecast->until);
    if (forecast->high) high_until = std::max(high_until, forecast->until);
  }
  database.run(
      "UPDATE watch SET (due, seen, measured, has_clot, improve, risk_12h, risk_12h_until, "
      "risk_24h, risk_24h_until, blood, blood_until, scored_until, high_until, details) = "
      "(NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) WHERE encounter = ? AND due = ?",
      {due.scored->seen, due.scored->measured, risks.clot.has_value(),
       improve_score().score(risks.improve).low, risks.risk_12h.value, risks.risk_12h.until,
       risks.risk_24h.value, risks.risk_24h.until, risks.blood.value, risks.blood.until,
       scored_until, high_until, Blob{pack_risks(risks)}, due.encounter, due.token});
}

std::size_t count_due_stays(Database& database) {
  return database.value<std::size_t>("SELECT count(*) FROM watch WHERE due IS NOT NULL");
}

}  // namespace

void note_inpatients(Database& database, const PatientRecord& record, LocalTime now) {
  LocalTime latest;
  for (const auto& [key, known] : record.encounters) {
    const Encounter& stay = known.encounter;
    for (const std::optional<Time>& time : {stay.admitted, stay.discharged}) {
      if (time && time->value <= now) latest = std::max(latest, time->value);
    }
    if (is_admission(stay) && !stay.discharged && !is_followed(stay, record, now)) {
      database.run(
          "INSERT INTO watch (encounter, admitted, ward, due) VALUES (?1, ?2, ?3, random()) "
          "ON CONFLICT DO UPDATE SET (admitted, ward, due) = (?2, ?3, random())",
          {key, stay.admitted.value().value, stay.ward});
    } else {
      database.run("DELETE FROM watch WHERE encounter = ?", {key});
    }
  }
  database.run("UPDATE watch_clock SET latest = ?1 WHERE latest < ?1", {latest});
}

std::size_t score_inpatients(Workspace& workspace, std::size_t most) {
  Database& database = workspace.database();
  // Those that fall due from here on are left to whoever made them so.
  most = std::min(most, count_due_stays(database));
  if (most == 0) return count_due_stays(database);
  StayReader reader(workspace);
  Forecaster forecaster(workspace);
  for (std::size_t done = 0; done < most; done += stays_at_a_time) {
    std::vector<DueStay> stays;
    {
      const Transaction moment(database, Access::read);
      forecaster.follow_models();
      stays = next_due(database, std::min(most - done, stays_at_a_time));
      score_stays(stays, reader, forecaster);
    }
    Transaction transaction(database, Access::bulk);
    for (const DueStay& due : stays) store_scores(database, due);
    transaction.commit();
  }
  return count_due_stays(database);
}

}  // namespace clotscan::workspace
