// One radiology report, as every command receives it.
#pragma once

#include <string>
#include <vector>

namespace clotscan {

// Every field is UTF-8 text, as the file gave it. A column that the file lacks is empty.
struct Report {
  std::string id;
  std::string text;
  std::string label;
  std::string patient_id;
  std::string encounter_id;
  std::string time;
  std::string modality;
  std::vector<std::string> kept;  // The cells of the columns that the caller asked to keep.
};

}  // namespace clotscan
