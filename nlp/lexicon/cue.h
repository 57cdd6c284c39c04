// What a phrase of the lexicon can mean. Code speaks of cues; only lexicon files hold words.
#pragma once

#include <cstdint>
#include <initializer_list>

namespace clotscan::nlp {

// X(name, what follows the name in a lexicon file's heading). The built-in lexicons show each in
// use.
// clang-format off
#define CLOTSCAN_CUES(X)                                                                           \
  /* What is seen */                                                                               \
  X(thrombus, optional_vessel) X(embolus, nothing) X(lung_term, nothing) X(sign, nothing)          \
  X(web, nothing) X(blocked, nothing) X(no_flow, nothing) X(compressible, nothing)                 \
  X(compression, nothing) X(clear, nothing) X(unseen, nothing) X(non_diagnostic, nothing)          \
  X(short_form, nothing) X(homonym, nothing)                                                       \
  /* What it may be instead */                                                                     \
  X(look_alike, nothing) X(cause, nothing) X(ablation, nothing) X(mass, nothing)                   \
  X(artefact, nothing)                                                                             \
  /* Where */                                                                                      \
  X(vessel, vessel) X(vessel_adjective, vessel) X(organ_adjective, vessel) X(region, vessel)       \
  X(vein_noun, optional_vessel) X(artery_noun, nothing) X(elsewhere, nothing) X(conduit, nothing)  \
  X(exam, nothing) X(vte_exam, vessel) X(ultrasound, nothing) X(landmark, nothing)                 \
  X(landmark_after, nothing) X(spread, nothing) X(spared, nothing)                                 \
  /* Of what kind */                                                                               \
  X(side, side) X(paired, nothing) X(acuity, acuity) X(change, change) X(partly, nothing)          \
  X(saddle, nothing) X(catheter, nothing) X(strain, nothing) X(bland, nothing)                     \
  X(qualifier, nothing) X(aspect, nothing)                                                         \
  /* Whether it is there */                                                                        \
  X(no, nothing) X(not_verb, nothing) X(absent, nothing) X(present, nothing) X(probable, nothing)  \
  X(possible, nothing) X(possible_after, nothing) X(query, nothing)                                \
  /* Whether it is there now */                                                                    \
  X(past, nothing) X(past_after, nothing) X(earlier, nothing) X(other_study, nothing)              \
  X(comparison, nothing) X(known, nothing) X(narrative, nothing) X(hypothetical, nothing)          \
  X(advice, nothing) X(purpose, nothing) X(title, nothing) X(correction, nothing)                  \
  /* Grammar */                                                                                    \
  X(turn, nothing) X(except, nothing) X(except_after, nothing) X(otherwise, nothing)               \
  X(arrow, nothing) X(with, nothing) X(because, nothing) X(relative, nothing) X(and_word, nothing) \
  X(or_word, nothing) X(comma, nothing) X(colon, nothing) X(open, nothing) X(close, nothing)       \
  X(question, nothing) X(in, nothing) X(of, nothing) X(article, nothing) X(pronoun, nothing)       \
  X(definite, nothing) X(cause_or_place, nothing) X(verb, nothing) X(shows, nothing)               \
  /* Layout */                                                                                     \
  X(answer_yes, nothing) X(answer_no, nothing) X(ticked, nothing) X(unticked, nothing)             \
  X(heading, section) X(lead_in, nothing) X(remark, nothing) X(ignore, nothing)
// clang-format on

enum class Cue : std::uint8_t {
#define CLOTSCAN_CUE_NAME(name, argument) name,
  CLOTSCAN_CUES(CLOTSCAN_CUE_NAME)
#undef CLOTSCAN_CUE_NAME
};

class CueSet {
 public:
  constexpr CueSet() = default;
  constexpr CueSet(Cue cue) : bits_(__uint128_t{1} << static_cast<int>(cue)) {}
  constexpr CueSet(std::initializer_list<CueSet> sets) {
    for (const CueSet set : sets) bits_ |= set.bits_;
  }

  // Whether the two sets share a cue.
  [[nodiscard]] constexpr bool has(CueSet other) const { return (bits_ & other.bits_) != 0; }
  [[nodiscard]] constexpr bool empty() const { return bits_ == 0; }
  constexpr CueSet& operator|=(CueSet other) {
    bits_ |= other.bits_;
    return *this;
  }

 private:
  __uint128_t bits_ = 0;
};

}  // namespace clotscan::nlp
