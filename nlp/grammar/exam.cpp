#include "nlp/grammar/exam.h"

#include <algorithm>

namespace clotscan::nlp {
namespace {

// A set of vessels, one bit each.
using Vessels = std::uint64_t;

template <typename Test>
constexpr Vessels all_that(Test test) {
  Vessels found = 0;
  for (int vessel = 0; vessel <= static_cast<int>(Vessel::other_vein); ++vessel) {
    found |= Vessels{test(static_cast<Vessel>(vessel))} << vessel;
  }
  return found;
}

constexpr Vessels lungs = all_that([](Vessel v) { return territory(v) == Territory::lung; });
constexpr Vessels lobes = all_that([](Vessel v) { return v == Vessel::pulmonary_lobar; });
constexpr Vessels head = all_that([](Vessel v) { return v == Vessel::cerebral; });
constexpr Vessels arms = all_that(is_in_arm);
constexpr Vessels limbs = all_that(is_in_limb);

struct Tally {
  Vessels examined = 0;  // By the name of an examination.
  Vessels regions = 0;
  Vessels certain = 0;  // Named in a way that cannot mean an artery or an organ.
  int limb_words = 0;
  int arm_words = 0;
  int head_words = 0;

  // Returns the sentence's side.
  Side add(Terms terms) {
    Side side = Side::none;
    for (const Term& term : terms) {
      const auto& vessel = term.meaning->vessel;
      const Vessels bit = Vessels{vessel.has_value()}
                          << static_cast<int>(vessel.value_or(Vessel::leg));
      examined |= bit * term.is(Cue::vte_exam);
      regions |= bit * term.is(Cue::region);
      certain |= bit * term.is({Cue::vessel, Cue::thrombus, Cue::vte_exam});
      // "DVT" and "deep veins" are said of either limb, so they have no vote.
      const Vessels vote = bit * term.is({cues::named_vessel, Cue::region});
      limb_words += (vote & limbs) != 0;
      arm_words += (vote & arms) != 0;
      head_words += (vote & head) != 0;
      side = combine(side, term.meaning->side);
    }
    return side;
  }
};

// "Normal study", "All veins compress"
bool is_all_clear(const Sentence& sentence) {
  return sentence.section != Section::background && sentence.cues.has(Cue::clear) &&
         sentence.cues.has({Cue::exam, Cue::vein_noun, Cue::compressible}) &&
         !sentence.cues.has({cues::mention, cues::named_vessel, cues::clause_end, Cue::region,
                             Cue::side, Cue::otherwise, Cue::qualifier, Cue::artery_noun,
                             Cue::elsewhere});
}

}  // namespace

Exam identify_exam(const Document& document) {
  constexpr std::uint32_t title_reach = 40;  // In words.
  constexpr std::size_t longest_brief = 60;
  Tally tally;
  CueSet in_results;
  bool concluded = false;
  bool all_clear = false;
  bool paragraphs = false;
  Side title_side = Side::none;
  Side limb_sides = Side::none;
  for (const Sentence& sentence : document.sentences) {
    if (sentence.section != Section::background) in_results |= sentence.cues;
    concluded = concluded || sentence.section == Section::impression;
    all_clear = all_clear || is_all_clear(sentence);
    paragraphs = paragraphs || (sentence.before == Break::paragraph && sentence.first_word > 0 &&
                                sentence.section == Section::findings);
    if (!sentence.cues.has({cues::named_vessel, Cue::region, Cue::thrombus, Cue::exam})) continue;
    // An examination that is advised, or was done before, is not this one.
    const bool tells_of_another =
        sentence.cues.has({Cue::advice, Cue::narrative}) && sentence.first_word > 0;
    if (tells_of_another && sentence.cues.has(Cue::exam)) continue;
    const int limb_words = tally.limb_words;
    const Side side = tally.add(document.terms_of(sentence));
    const bool is_title = sentence.cues.has(Cue::exam) && sentence.first_word < title_reach;
    if (is_title && title_side == Side::none) title_side = side;
    if (tally.limb_words > limb_words) limb_sides = combine(limb_sides, side);
  }

  const Side side = title_side != Side::none ? title_side : limb_sides;
  Exam exam{
      .of_lungs = (tally.examined & lungs) != 0,
      .of_veins = (tally.examined & ~lungs) != 0,
      .lungs = ((tally.certain & lungs) | (tally.regions & lobes)) != 0,
      .veins = std::ranges::any_of(document.terms, says_vein) || (tally.certain & ~lungs) != 0,
      .arteries = in_results.has(Cue::elsewhere),
      .ablation = document.cues.has(Cue::ablation),
      .titled = document.cues.has({Cue::exam, Cue::heading}),
      .brief =
          document.words.size() < longest_brief && document.sentences.size() <= 4 && !paragraphs,
      .one_sentence = document.sentences.size() == 1,
      .concluded = concluded,
      .all_clear = all_clear,
      .side = side == Side::bilateral ? Side::none : side};
  // "Ultrasound of the left leg" is a study of its veins, if it speaks of clots or compresses them.
  const bool limb_ultrasound =
      tally.limb_words > 0 && title_side != Side::none && document.cues.has(Cue::ultrasound);
  exam.of_veins =
      exam.of_veins || (limb_ultrasound && exam.veins && document.cues.has(needed_for_a_finding));
  if (tally.head_words > tally.limb_words) {
    exam.part = Vessel::cerebral;
  } else if (tally.limb_words > 0) {
    exam.part = 2 * tally.arm_words > tally.limb_words ? Vessel::arm : Vessel::leg;
  }
  return exam;
}

}  // namespace clotscan::nlp
