// Keeps the tables `episodes` and `stays` in step with patients' records.
#pragma once

#include "tools/workspace/deriving/histories.h"
#include "tools/workspace/patients.h"

namespace clotscan::workspace {

// Replaces all that was stored of the record, which was read from `subject`.
void store_episodes(Database& database, const Subject& subject, const PatientRecord& record,
                    std::span<const FiledHistory> histories,
                    const surveillance::EpisodeSettings& settings);

// Whom a number stands for: a patient, or else whoever had one encounter.
struct NumberedPatient {
  Subject subject;
  std::string patient_id;

  // An encounter's unnamed patient may have been named since.
  [[nodiscard]] bool is(std::string_view patient, bool has_the_encounter) const {
    return subject.patient.empty() ? has_the_encounter : patient == subject.patient;
  }
  [[nodiscard]] std::string log_name() const {
    return patient_id.empty() ? "encounter " + subject.encounter : "patient " + patient_id;
  }
};

// NotFoundError if there is no such patient.
NumberedPatient find_numbered(Database& database, PatientNumber number);

// Gives out a number if the patient has none. The keys are those of the table `patients`.
PatientNumber number_patient(Database& database, std::string_view patient,
                             std::string_view encounter, std::string_view patient_id);

}  // namespace clotscan::workspace
