// Several rows of one file are the parts of one stay, as with a row for each ward.
#pragma once

#include "corpora/clinical/encounter.h"

namespace clotscan::audit {

// Whether both IDs are given, and are not spellings of one.
bool are_two_patients(std::string_view a, std::string_view b);

// The parts may come in any order.
class EncounterParts {
 public:
  void add(const Encounter& part);

  [[nodiscard]] const std::string& patient_id() const { return span_.patient_id; }
  // From the first admission, in the last ward, and under way until the last part has ended.
  [[nodiscard]] Encounter whole() const;
  // What an earlier file said, brought up to date. An empty cell erases nothing, but a discharge
  // goes if these parts show that it was only a move.
  [[nodiscard]] Encounter over(Encounter known) const;

 private:
  Encounter span_;  // Its discharge is the latest end of any part.
  std::optional<std::chrono::local_seconds> last_began_;
  bool last_has_ended_ = false;
};

}  // namespace clotscan::audit
