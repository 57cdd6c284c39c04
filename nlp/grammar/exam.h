// What kind of examination a report describes, which settles what its vaguer words refer to.
#pragma once

#include <optional>

#include "nlp/grammar/document.h"

namespace clotscan::nlp {

struct Exam {
  // What the names of the examination cover.
  bool of_lungs = false;
  bool of_veins = false;
  // What the whole text speaks of.
  bool lungs = false;
  bool veins = false;
  bool arteries = false;  // Systemic ones, or the heart.
  bool ablation = false;
  bool titled = false;  // It names some examination, or has a heading.
  bool brief = false;   // A caption or a one-line report, which need not name its examination.
  bool one_sentence = false;
  bool concluded = false;  // It has an impression.
  bool all_clear = false;  // It calls the examination, or all its veins, normal.
  // Vessel::leg, arm or cerebral: where an unnamed vein is taken to be.
  std::optional<Vessel> part;
  Side side = Side::none;  // Of a limb examination that has only one.

  [[nodiscard]] bool is_for_clots() const { return of_lungs || of_veins; }
};

Exam identify_exam(const Document& document);

}  // namespace clotscan::nlp
