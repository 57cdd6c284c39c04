#include "nlp/grammar/exam.h"

namespace clotscan::nlp {

Exam identify_exam(const Document& document) {
  Exam exam{.ablation = document.cues.has(Cue::ablation), .brief = document.words.size() < 60};
  int legs = 0;
  int arms = 0;
  int heads = 0;
  Side title_side = Side::none;
  Side other_sides = Side::none;
  for (const Sentence& sentence : document.sentences) {
    if (!sentence.cues.has({cues::site, cues::mention, Cue::exam, Cue::side})) continue;
    const bool is_result = sentence.section != Section::background;
    Side side = Side::none;
    bool limb = false;
    for (const Term& term : document.terms_of(sentence)) {
      side = combine(side, term.meaning->side);
      exam.veins = exam.veins || term.is(Cue::vein_noun);
      exam.arteries = exam.arteries || (term.is(Cue::elsewhere) && is_result);
      if (!term.meaning->vessel) continue;
      const Vessel vessel = *term.meaning->vessel;
      if (territory(vessel) == Territory::lung) {
        exam.of_lungs = exam.of_lungs || term.is(Cue::exam);
        exam.lungs = exam.lungs || !term.is(Cue::region) || vessel == Vessel::pulmonary_lobar;
        continue;
      }
      exam.of_veins = exam.of_veins || term.is(Cue::exam);
      exam.veins = exam.veins || term.is({Cue::vessel, Cue::thrombus, Cue::exam});
      // "DVT" and "deep veins" are said of either limb.
      if (!term.is({cues::named_vessel, Cue::region})) continue;
      limb = limb || is_in_limb(vessel);
      arms += is_in_arm(vessel) ? 1 : 0;
      legs += is_in_limb(vessel) && !is_in_arm(vessel) ? 1 : 0;
      heads += vessel == Vessel::cerebral ? 1 : 0;
    }
    const bool is_title = sentence.cues.has(Cue::exam) && sentence.first_word < 40;
    if (is_title && title_side == Side::none) title_side = side;
    if (limb) other_sides = combine(other_sides, side);
  }
  if (heads > legs + arms) {
    exam.part = Vessel::cerebral;
  } else if (legs + arms > 0) {
    exam.part = arms > legs ? Vessel::arm : Vessel::leg;
  }
  const Side side = title_side != Side::none ? title_side : other_sides;
  exam.side = side == Side::bilateral ? Side::none : side;
  return exam;
}

}  // namespace clotscan::nlp
