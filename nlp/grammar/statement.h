// A finding in the making: what one sentence says, before the rest of the report is heard.
#pragma once

#include <optional>
#include <vector>

#include "nlp/reading.h"

namespace clotscan::nlp {

enum class Basis : std::uint8_t {
  word,        // Thrombus or embolus, by name.
  sign,        // A filling defect, a vein that does not compress.
  web,         // What a clot may leave behind.
  unseen,      // The vessel could not be assessed.
  hint,        // The vessel is occluded or looks odd, which counts only if the report names a clot.
  clear,       // The vessel is called patent.
  look_alike,  // Tumour thrombus, septic emboli.
  cause,       // Something that explains a sign away: an ablated vein, an arachnoid granulation.
};

// How well the sentence places it.
enum class Locus : std::uint8_t {
  named,    // finding.vessel is given.
  implied,  // finding.vessel follows from the word alone: "DVT", "PE".
  venous,   // In some vein.
  unknown,
  elsewhere,  // Where it is not VTE.
};

struct Statement {
  Finding finding;
  Basis basis = Basis::word;
  Locus locus = Locus::unknown;
  std::optional<Vessel> region;  // "In the calf"
  bool embolic = false;
  bool bland = false;
  bool qualified = false;   // A denial that leaves room for some thrombus.
  bool aside = false;       // It yields to anything else that the report says.
  bool secondhand = false;  // "Known", "suspected", or named only in passing.
  bool corrects = false;    // Its addendum says that the report was wrong.

  [[nodiscard]] bool is_thrombus() const { return basis <= Basis::sign; }
  [[nodiscard]] bool affirms() const { return is_thrombus() && finding.counts(); }
  [[nodiscard]] bool denies() const {
    return is_thrombus() &&
           (finding.certainty == Certainty::absent || finding.change == Change::resolved);
  }
};

using Statements = std::vector<Statement>;

}  // namespace clotscan::nlp
