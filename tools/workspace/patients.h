// The workspace's own numbers for patients, which keep their IDs out of addresses.
#pragma once

#include <string_view>

#include "tools/workspace/workspace.h"

namespace clotscan::workspace {

enum class PatientNumber : std::int64_t {};  // A row of `patients`. It never changes.

// By any spelling of the ID. NotFoundError unless a report, an encounter or a diagnosis names it.
PatientNumber find_patient(Workspace& workspace, std::string_view patient_id);

}  // namespace clotscan::workspace
