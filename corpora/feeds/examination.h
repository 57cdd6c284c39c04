// Tells an imaging report from a laboratory's, which says nothing of VTE and so is not negative.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace clotscan {

// What an order shows of itself.
struct Examination {
  std::vector<std::string_view> sections;  // Codes of HL7's table 0074, or FHIR's categories.
  std::string_view name;
  bool has_specimen = false;
  bool has_imaging_parts = false;  // An imaging study, or a part that is coded as an impression.
  bool is_mostly_values = false;
  bool is_bare = false;  // It has no results, as in a cancellation.
  bool has_d_dimer = false;
  bool speaks_of_clots = false;

  void add_result(std::string_view test, std::string_view value);
  // No other sign outweighs this one.
  [[nodiscard]] bool is_in_imaging_section() const;

  // Where nothing tells, it is imaging: a report that is left out is the worse mistake.
  [[nodiscard]] bool is_imaging() const;
  // Whether its section or name says so.
  [[nodiscard]] bool names_imaging() const;
  // CT, MR, US, NM, XA, XR, or empty.
  [[nodiscard]] std::string modality() const;
};

}  // namespace clotscan
