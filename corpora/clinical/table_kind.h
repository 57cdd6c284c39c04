// Tells from a table's header what it holds.
#pragma once

#include <cstdint>
#include <string>

#include "corpora/clinical/diagnosis_reader.h"
#include "corpora/clinical/encounter_reader.h"
#include "corpora/report_columns.h"

namespace clotscan {

// A table of stays with columns dx1..dxN is both: read it with each reader.
enum class TableKind : std::uint8_t { reports, encounters, diagnoses, encounters_and_diagnoses };

struct ColumnChoices {
  ReportColumns reports;
  EncounterColumns encounters;
  DiagnosisColumns diagnoses;
};

// Reads the header alone. What is not clearly another kind is `reports`, whose reader will say
// what it lacks; so are folders, and pipes, which can be read only once.
TableKind table_kind(const std::string& path, const ColumnChoices& choices = {},
                     const ClinicalOptions& options = {});

}  // namespace clotscan
