// The invented hospital's coders, who miss about a third of the clots, as in the study.
#pragma once

#include <string>
#include <vector>

#include "corpora/demo/hospital/dice.h"
#include "corpora/demo/hospital/patient.h"

namespace clotscan::demo {

struct Code {
  std::string code;      // ICD-10-CM, with its dot.
  std::string_view poa;  // Y or N for a stay, and otherwise empty.
};

class Coders {
 public:
  Coders(Hours now, Dice dice) : now_(now), dice_(dice) {}

  // Give it each patient's visits in order.
  // None for a visit that ended in the last ten days, or has not ended.
  std::vector<Code> code(const Patient& patient, const Visit& visit);

 private:
  bool notices(const Clot& clot, const Visit& visit);
  void add_clot(Clot clot, const Visit& visit, std::vector<Code>& codes);

  Hours now_;
  Dice dice_;
  bool is_known_ = false;  // Whether the latest patient's clot has been coded.
  double owed_ = 0;        // How many visits with a clot are still to be coded, to reach the share.
};

}  // namespace clotscan::demo
