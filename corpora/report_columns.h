// Which columns of a table hold the parts of a report.
#pragma once

#include <string>
#include <vector>

namespace clotscan {

// The user's choices. Where one is empty, the column is found by its usual names. "none" says
// that the table has no such column. Messages name the flags given here.
struct ReportColumns {
  std::string id;                 // --id-column
  std::vector<std::string> text;  // --text-column. Several are joined, each under its name.
  std::string label;              // --label-column
  std::string patient_id;         // --patient-column
  std::string encounter_id;       // --encounter-column
  std::string time;               // --time-column
  std::string modality;           // --modality-column
  std::string line;               // --line-column: numbers the rows of a split report.
  std::vector<std::string> kept;  // --keep-columns: Report::kept, in this order.
};

}  // namespace clotscan
