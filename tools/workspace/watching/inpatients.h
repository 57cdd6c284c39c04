// Keeps the table `watch` in step with patients' records. Deriving only notes which stays are due.
// They are scored apart from it, with no lock held, so that neither labels nor other pages wait.
#pragma once

#include "tools/workspace/derive.h"
#include "tools/workspace/deriving/patient_record.h"

namespace clotscan::workspace {

// In the transaction that derives the record.
void note_inpatients(Database& database, const PatientRecord& record,
                     std::chrono::local_seconds now);

// Scores up to `most` of those that are due, the latest admitted first, and returns how many are
// left.
std::size_t score_inpatients(Workspace& workspace, std::size_t most = all_changes);

}  // namespace clotscan::workspace
