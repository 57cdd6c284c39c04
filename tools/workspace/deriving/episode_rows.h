// Keeps the tables `episodes` and `stays` in step with patients' records.
#pragma once

#include "tools/workspace/deriving/histories.h"
#include "tools/workspace/patients.h"

namespace clotscan::workspace {

// Replaces all that was stored of the record, which was read from `subject`.
void store_episodes(Database& database, const Subject& subject, const PatientRecord& record,
                    std::span<const FiledHistory> histories,
                    const surveillance::EpisodeSettings& settings);

// Gives out a number if the patient has none. The keys are those of the table `patients`.
PatientNumber number_patient(Database& database, std::string_view patient,
                             std::string_view encounter, std::string_view patient_id);

}  // namespace clotscan::workspace
