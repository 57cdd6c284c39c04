// Finds the places that a sentence names, each with its side.
#pragma once

#include <vector>

#include "nlp/grammar/document.h"
#include "nlp/grammar/exam.h"

namespace clotscan::nlp {

enum class SiteKind : std::uint8_t {
  vessel,     // A vein or pulmonary artery, by name.
  vein,       // "The vein", "the deep veins".
  region,     // "The calf", "the right lower lobe".
  side,       // A side and nothing more.
  elsewhere,  // An artery, the heart, a duct: thrombus there is not VTE.
};

struct Site {
  std::size_t first;  // Terms [first, last) of its sentence.
  std::size_t last;
  SiteKind kind;
  std::optional<Vessel> vessel;
  Side side = Side::none;

  bool closed =
      false;  // It ends in its noun, as "femoral" in "femoral and popliteal veins" does not.

  [[nodiscard]] bool is_place() const {
    return kind == SiteKind::vessel || kind == SiteKind::elsewhere ||
           (kind == SiteKind::vein && vessel);
  }
  [[nodiscard]] bool in_lung() const { return vessel && territory(*vessel) == Territory::lung; }
};

// `limb` is the side that a label above the sentence has set, if any.
void find_sites(Terms terms, const Sentence& sentence, const Exam& exam, Side limb,
                std::vector<Site>& sites);

}  // namespace clotscan::nlp
