// The options of the commands that read encounters and diagnoses.
#pragma once

#include <string>
#include <vector>

#include "corpora/clinical/diagnosis_reader.h"
#include "corpora/clinical/encounter_reader.h"
#include "tools/cli/command.h"

namespace clotscan::cli {

// For parse_date_order().
Option date_order_option(std::string& order);
// For parse_edition(). It leaves the member as it is.
Option codes_option(std::string& edition);

std::vector<Option> encounter_options(EncounterColumns& columns);
std::vector<Option> diagnosis_options(DiagnosisColumns& columns);

}  // namespace clotscan::cli
