// Reads the stays, with the history that was known on admission and their outcomes.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "corpora/clinical/diagnosis_reader.h"
#include "corpora/clinical/encounter_reader.h"
#include "models/risk/assessment.h"
#include "models/risk/warning/stay.h"

namespace clotscan::risk::warning {

struct StayColumns {
  EncounterColumns encounter;
  std::string target;                // --target. Empty: there is none.
  std::string onset;                 // --onset-column
  std::vector<std::string> history;  // --history: known on admission, on the user's word.
  std::vector<std::string> wanted;   // Likewise, but only if the table has them.
};

struct StayTable {
  std::vector<Stay> stays;
  bool has_onsets = false;
  std::vector<LeftOutColumn> left_out;
  std::vector<std::string> notes;
};

// A table of stays is written after discharge, so a column is history only if its name says so or
// the user does. With onsets and no target, the stays that have an onset have the event.
StayTable read_stays(const std::string& path, const StayColumns& columns,
                     const ClinicalOptions& options);

// Fills in age and sex from a table with a row for each patient.
void add_patients(const std::string& path, const ClinicalOptions& options, std::span<Stay> stays);

// What a code says of clots: a new DVT, another new VTE, or a chronic or former one.
enum class CodedClot : std::uint8_t { none, dvt, other, past };
using ClotCodes = std::function<CodedClot(const Diagnosis&)>;

// A stay's codes are written after its discharge. They give history only to the patient's later
// stays, and with `as_outcome` the event of their own.
void add_diagnoses(DiagnosisReader& diagnoses, const ClotCodes& clot_of, bool as_outcome,
                   std::span<Stay> stays);

// The history alone, from the codes of each of one patient's stays.
void add_coded_history(std::span<const std::vector<Diagnosis>> codes, const ClotCodes& clot_of,
                       std::span<Stay> stays);

}  // namespace clotscan::risk::warning
