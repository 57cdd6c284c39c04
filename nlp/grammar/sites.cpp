#include "nlp/grammar/sites.h"

#include <algorithm>

namespace clotscan::nlp {
namespace {

enum class Head : std::uint8_t { none, vein, artery };

bool names_lung(const Term& term) {
  return term.meaning->vessel && territory(*term.meaning->vessel) == Territory::lung;
}

// The noun that an adjective belongs to, at the end of its list: "iliac and femoral arteries".
Head find_head(Terms terms, std::size_t adjective) {
  constexpr CueSet in_list{
      Cue::vessel_adjective, Cue::organ_adjective, cues::conjunction, Cue::side, Cue::article,
      Cue::qualifier,        Cue::ignore,          Cue::open,         Cue::close};
  for (std::size_t at = adjective + 1; at < terms.size() && terms[at].gap <= 2; ++at) {
    const Term& term = terms[at];
    if (term.is(Cue::artery_noun) && !term.is(Cue::vein_noun)) return Head::artery;
    if (says_vein(term)) return Head::vein;
    if (term.is(Cue::vessel)) return names_lung(term) ? Head::none : Head::vein;
    if (term.is(Cue::thrombus) && term.meaning->vessel && !names_lung(term)) return Head::vein;
    if (term.is(Cue::elsewhere) && term.gap <= (term.is(Cue::conduit) ? 1 : 0) &&
        !terms[at - 1].is(cues::conjunction)) {
      return Head::artery;
    }
    if (!term.is(in_list)) break;
  }
  return Head::none;
}

class SiteFinder {
 public:
  SiteFinder(Terms terms, const Sentence& sentence, const Exam& exam, Side limb,
             std::vector<Site>& sites)
      : terms_(terms),
        cues_(sentence.cues),
        end_(sentence.last_word),
        exam_(exam),
        limb_(limb == Side::none ? exam.side : limb),
        sites_(sites),
        lungs_(std::ranges::any_of(terms_, [](const Term& term) {
          return names_lung(term) && !term.is(Cue::qualifier);
        })) {}

  void run() {
    sites_.clear();
    for (at_ = 0; at_ < terms_.size(); ++at_) {
      const Term& term = terms_[at_];
      if (term.is({Cue::turn, Cue::clear, Cue::absent})) side_ = Side::none;
      if (term.is(Cue::side)) read_side(term);
      if (term.is(cues::named_vessel)) {
        read_vessel(term);
      } else if (term.is(Cue::elsewhere)) {
        add(SiteKind::elsewhere, std::nullopt);
      } else if (term.is(Cue::region)) {
        // "Segmental" is said of a stretch of any vein too.
        if (!term.is(Cue::qualifier) || lungs_ ||
            ((is_lung_exam() || cues_.has(Cue::embolus)) &&
             !cues_.has({Cue::elsewhere, cues::named_vessel}))) {
          add(SiteKind::region, term.meaning->vessel);
        }
      } else if (term.is({Cue::artery_noun, Cue::vein_noun})) {
        read_noun(term);
      }
    }
  }

 private:
  [[nodiscard]] bool is_lung_exam() const { return exam_.lungs && exam_.part != Vessel::cerebral; }
  [[nodiscard]] bool next_is(CueSet cues, std::uint32_t gap = 0) const {
    return at_ + 1 < terms_.size() && terms_[at_ + 1].gap <= gap && terms_[at_ + 1].is(cues);
  }

  void add(SiteKind kind, std::optional<Vessel> vessel) {
    Site site{.first = at_, .last = at_ + 1, .kind = kind, .vessel = vessel, .side = side_};
    // "Both peroneal veins" are the pair that one leg has.
    if (paired_word_ && limb_ != Side::none && vessel && is_in_limb(*vessel)) site.side = limb_;
    site.closed = terms_[at_].is({Cue::vein_noun, Cue::artery_noun, Cue::elsewhere});
    if (kind != SiteKind::side && kind != SiteKind::region &&
        next_is({Cue::vein_noun, Cue::artery_noun})) {
      site.last = ++at_ + 1;
      site.closed = true;
    }
    // Beside a fistula or a bypass, a superficial vein is part of it, and "femoral" is its end.
    if (vessel && cues_.has(Cue::conduit) &&
        (is_superficial(*vessel) ||
         (is_in_limb(*vessel) && !site.closed && terms_[site.first].is(Cue::vessel_adjective) &&
          !cues_.has(Cue::clear))))
      site.kind = SiteKind::elsewhere;
    // "Saphenous vein graft"
    if (kind == SiteKind::vessel && next_is(Cue::conduit)) {
      site.kind = SiteKind::elsewhere;
    }
    sites_.push_back(site);
  }

  void read_side(const Term& term) {
    if (term.is(Cue::in) || (term.last == end_ && at_ > 0)) {
      // "... on the left" closes the list before it.
      if (!sites_.empty() && at_ - sites_.back().last <= 1 && term.gap <= 1) {
        bool used = false;
        for (auto site = sites_.rbegin(); site != sites_.rend() && site->side == Side::none;
             ++site) {
          site->side = term.meaning->side;
          used = true;
        }
        if (used && !term.is(cues::site)) return;
      }
    }
    const Side carried = side_;
    side_ = term.meaning->side;
    paired_word_ = term.is(Cue::paired);
    if (term.is(cues::site)) return;
    std::size_t next = at_ + 1;
    std::uint32_t gap = 0;
    for (; next < terms_.size() && (gap += terms_[next].gap) <= 3; ++next) {
      if (terms_[next].is(cues::site)) return;
      if (!terms_[next].is({Cue::qualifier, Cue::ignore, Cue::article})) break;
    }
    // A side that belongs to some other noun is no site: "right effusion".
    const bool of_other_noun =
        (term.qualifies_unknown && !term.is(Cue::in)) || (paired_word_ && term.last != end_);
    if (!of_other_noun) add(SiteKind::side, std::nullopt);
    const bool leads = !of_other_noun && (sites_.size() == 1 || !term.is(Cue::in));
    if (!leads) side_ = of_other_noun ? carried : Side::none;
  }

  void read_vessel(const Term& term) {
    const auto vessel = term.meaning->vessel;
    if (term.is(Cue::vessel)) {
      const bool arterial =
          !names_lung(term) && next_is(Cue::artery_noun) && !next_is(Cue::vein_noun);
      add(arterial ? SiteKind::elsewhere : SiteKind::vessel, vessel);
      return;
    }
    // "The veins of the soleus muscle"
    const bool after_noun = !sites_.empty() && sites_.back().kind == SiteKind::vein &&
                            at_ - sites_.back().last <= 4 && vessel &&
                            territory(*vessel) == Territory::distal_leg;
    const Head head = after_noun ? Head::vein : find_head(terms_, at_);
    if (head != Head::none) {
      add(head == Head::vein ? SiteKind::vessel : SiteKind::elsewhere, vessel);
    } else if (term.is(Cue::vessel_adjective) && !term.qualifies_unknown) {
      // With no noun, the company that it keeps decides.
      const bool arterial = cues_.has({Cue::elsewhere, Cue::artery_noun, Cue::embolus})
                                ? !cues_.has({Cue::vein_noun, Cue::vessel})
                                : exam_.arteries && !exam_.veins;
      add(arterial && vessel != Vessel::portal ? SiteKind::elsewhere : SiteKind::vessel, vessel);
    } else if (next_is({Cue::thrombus, Cue::embolus})) {
      add(SiteKind::elsewhere, vessel);
    }
  }

  // A noun with no name before it. One that is both kinds ("branch", "vessel") takes either.
  void read_noun(const Term& term) {
    const bool after_site =
        !sites_.empty() && !sites_.back().in_lung() && sites_.back().kind != SiteKind::side;
    if (term.is(Cue::short_form)) return;  // A lone "v." is a vein only after its name.
    if (says_vein(term)) {
      add(SiteKind::vein, term.meaning->vessel);
    } else if (term.is(Cue::vein_noun)) {
      if (lungs_ || (exam_.of_lungs && !after_site && !exam_.of_veins)) {
        add(SiteKind::vessel, Vessel::pulmonary);
      }
    } else if (lungs_ || (is_lung_exam() && term.gap == 0 && !after_site)) {
      add(SiteKind::vessel, Vessel::pulmonary);
    } else {
      add(SiteKind::elsewhere, std::nullopt);
    }
  }

  Terms terms_;
  CueSet cues_;
  std::uint32_t end_;
  const Exam& exam_;
  Side limb_;
  std::vector<Site>& sites_;
  bool lungs_;  // Whether this sentence names the lung or a part of it.
  std::size_t at_ = 0;
  Side side_ = Side::none;  // Carried along a list: "left femoral and popliteal veins".
  bool paired_word_ = false;
};

}  // namespace

void find_sites(Terms terms, const Sentence& sentence, const Exam& exam, Side limb,
                std::vector<Site>& sites) {
  SiteFinder(terms, sentence, exam, limb, sites).run();
}

}  // namespace clotscan::nlp
