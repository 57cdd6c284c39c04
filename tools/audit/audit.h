// Compares what one encounter's imaging shows with its ICD codes (see docs/audit.md).
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "corpora/clinical/encounter.h"
#include "tools/audit/code_table.h"
#include "tools/audit/examination.h"

namespace clotscan::audit {

enum class Status : std::uint8_t {
  missed,
  mismatch,
  coded,
  unsupported,
  indeterminate,
  no_code_data,
  unjoined,  // A report that belongs to no encounter.
  no_vte,    // Neither imaging nor codes show VTE: there is nothing to list.
};
inline constexpr std::array all_statuses{
    Status::missed,        Status::mismatch,     Status::coded,    Status::unsupported,
    Status::indeterminate, Status::no_code_data, Status::unjoined, Status::no_vte};

// `negative`: readable, unflagged examinations cover every coded site. `absent`: they do not.
enum class Imaging : std::uint8_t { positive, indeterminate, negative, absent };

std::string_view name(Status status);
std::string_view name(Imaging imaging);
std::optional<Status> parse_status(std::string_view text);

// All that is known of one encounter.
struct Case {
  Encounter encounter;  // Its ID is enough, where there is no table of encounters.
  std::span<const Examination> examinations;  // In any order.
  // Those for which CodeTable::find() is null may be left out, if `has_codes` is set.
  std::span<const Diagnosis> diagnoses;
  bool has_codes = false;
  // Of suggestions: that of the encounter's own codes, else the site's.
  Edition edition = Edition::icd10cm;
  bool other_patient = false;  // Whether one of the reports has another patient's ID.
};

struct Code {
  std::string code;  // With its dot.
  std::string title;
  Poa poa = Poa::not_given;  // Of a recorded code.
  bool poa_conflict = false;
};

inline constexpr int nothing_to_do = 9;  // The last Audit::priority.

struct Audit {
  Status status = Status::no_vte;
  Imaging imaging = Imaging::absent;
  std::optional<Label> label;  // Over all reports. Unset if none could be read.
  bool by_person = false;      // Whether a person labelled the report that is the evidence.

  // The report to open first: its position in Case::examinations, and what it says.
  std::optional<std::size_t> examination;
  std::string evidence;
  std::optional<Time> time;
  std::string modality;
  nlp::Certainty certainty = nlp::Certainty::absent;
  bool hedged = false;  // Whether any clot rests on hedged words alone.

  std::vector<Code> suggested;
  std::vector<Code> recorded;  // Those of current VTE,
  std::vector<Code> related;   // and those of history, treatment and the like.
  bool poa_conflict = false;

  std::vector<std::string> reasons;  // Sentences for the coder, the one for the status first.
  std::string query;  // A neutral draft to the clinician. Empty if there is nothing to ask.
  int priority = 0;   // From 1, a clear acute clot without a code, to `nothing_to_do`.
  // Of the status, the positive and flagged reports and the VTE codes. An unrelated code or report
  // leaves it as it is, and so does their order.
  std::uint64_t fingerprint = 0;
};

Audit audit_encounter(const Case& known, const CodeTable& codes);

// The row of a report that belongs to no encounter. `failure` is that of its Join.
Audit audit_unjoined(const Examination& examination, std::string_view failure, Edition edition,
                     const CodeTable& codes, Setting setting = Setting::unknown);

}  // namespace clotscan::audit
