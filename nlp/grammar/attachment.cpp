#include "nlp/grammar/attachment.h"

#include <algorithm>

namespace clotscan::nlp {
namespace {

constexpr CueSet filler{Cue::side,   Cue::article, Cue::qualifier,
                        Cue::ignore, Cue::open,    Cue::close};

// The terms on one side of a list of sites, up to the next site or mention.
struct Flank {
  CueSet cues;
  std::uint32_t unknown_words = 0;
  std::optional<std::size_t> mention;  // If that is where it ends.
};

class Attacher {
 public:
  Attacher(Terms terms, std::span<const Site> sites, std::span<Attachment> attachments)
      : terms_(terms), sites_(sites), attachments_(attachments) {}

  void run() {
    for (std::size_t first = 0; first < sites_.size();) {
      std::size_t last = first + 1;
      while (last < sites_.size() && continues_list(last)) ++last;
      attach_list(first, last);
      first = last;
    }
  }

 private:
  [[nodiscard]] Flank between(std::size_t first, std::size_t last) const {
    Flank flank;
    for (std::size_t at = first; at <= last && at < terms_.size(); ++at) {
      flank.unknown_words += terms_[at].gap;
      if (at < last) flank.cues |= terms_[at].meaning->cues;
    }
    return flank;
  }

  [[nodiscard]] bool continues_list(std::size_t site) const {
    const auto link =
        terms_.subspan(sites_[site - 1].last, sites_[site].first - sites_[site - 1].last);
    const Flank flank = between(sites_[site - 1].last, sites_[site].first);
    // After a comma or "and", a word that is not part of a name starts a new description.
    const std::uint32_t most_words =
        sites_[site - 1].closed && flank.cues.has(cues::conjunction) ? 1 : 3;
    return flank.unknown_words <= most_words && std::ranges::all_of(link, [](const Term& term) {
             return term.is({filler, cues::conjunction, Cue::of, Cue::in, cues::site}) &&
                    !term.is({Cue::landmark, cues::mention});
           });
  }

  // What the words after a list say of it: Role::clear, unseen, landmark or loose.
  [[nodiscard]] Role predicate_after(std::size_t from, bool linked) const {
    constexpr CueSet lead_up{Cue::verb, Cue::shows, Cue::colon, filler, Cue::change, Cue::catheter};
    std::uint32_t unknown_words = 0;
    bool has_verb = false;
    for (std::size_t at = from; at < terms_.size(); ++at) {
      const Term& term = terms_[at];
      if ((unknown_words += term.gap) > (has_verb ? 6 : 3) || term.is(cues::mention)) break;
      if (term.is(Cue::landmark_after) && term.gap == 0) return Role::landmark;
      if (term.is(Cue::spared) && term.is(Cue::turn)) return Role::clear;
      if (term.is(Cue::clear)) return mention_follows(at) && !linked ? Role::loose : Role::clear;
      if (term.is({Cue::unseen, Cue::non_diagnostic})) return Role::unseen;
      if (term.is(Cue::absent) && !linked) return Role::clear;
      if (term.is(Cue::not_verb) && at + 1 < terms_.size() && terms_[at + 1].is(Cue::spread) &&
          !linked)
        return Role::clear;
      has_verb = has_verb || term.is(Cue::verb);
      if (!term.is(lead_up) && !(has_verb && !linked && term.is({Cue::and_word, Cue::present})))
        break;
    }
    return Role::loose;
  }

  // "The vein is patent but holds a small thrombus": the mention has no place of its own.
  [[nodiscard]] bool mention_follows(std::size_t from) const {
    bool found = false;
    for (std::size_t at = from + 1; at < terms_.size(); ++at) {
      if (terms_[at].is(cues::site)) return false;
      if (terms_[at].is(cues::mention)) found = true;
      if (found && terms_[at].is({cues::separator, Cue::turn})) break;
    }
    return found;
  }

  [[nodiscard]] Flank flank_before(std::size_t site) const {
    Flank flank;
    const std::size_t floor = site == 0 ? 0 : sites_[site - 1].last;
    for (std::size_t at = sites_[site].first; at-- > floor;) {
      flank.unknown_words += terms_[at + 1].gap;
      if (terms_[at].is(cues::mention)) {
        flank.mention = at;
        break;
      }
      flank.cues |= terms_[at].meaning->cues;
    }
    return flank;
  }

  // Unlike flank_before, this passes other sites: "The vein in the calf holds thrombus".
  [[nodiscard]] Flank flank_after(std::size_t site) const {
    Flank flank;
    for (std::size_t at = sites_[site].last; at < terms_.size() && !flank.mention; ++at) {
      flank.unknown_words += terms_[at].gap;
      if (terms_[at].is(cues::mention)) {
        flank.mention = at;
      } else {
        flank.cues |= terms_[at].meaning->cues;
      }
    }
    return flank;
  }

  // The nearest term before a site that is not part of its name.
  [[nodiscard]] CueSet introducer(std::size_t site) const {
    std::uint32_t unknown_words = 0;
    for (std::size_t at = sites_[site].first;
         at-- > 0 && (unknown_words += terms_[at + 1].gap) <= 3;) {
      const Term& term = terms_[at];
      if (term.is({Cue::landmark, Cue::spared})) return term.meaning->cues;
      if (!term.is({filler, Cue::of, Cue::in})) return term.meaning->cues;
    }
    return {};
  }

  [[nodiscard]] std::optional<std::size_t> last_mention_before(std::size_t site) const {
    for (std::size_t at = sites_[site].first; at-- > 0;) {
      if (terms_[at].is(cues::mention)) return at;
    }
    return std::nullopt;
  }

  // Whether the mention names its own place, other than one that it spreads to.
  [[nodiscard]] bool has_own_site(std::size_t mention) const {
    if (terms_[mention - 1].is(cues::named_vessel) || terms_[mention - 1].is(Cue::elsewhere))
      return true;
    for (std::size_t at = mention + 1; at < terms_.size(); ++at) {
      if (terms_[at].is({cues::named_vessel, Cue::elsewhere})) return true;
      if (terms_[at].is(
              {Cue::spread, Cue::landmark, cues::separator, cues::mention, cues::clause_end}))
        break;
    }
    return false;
  }

  // Where one list holds the end of one clause and the subject of the next: "Thrombus in the
  // soleal vein, the femoral and popliteal veins are patent".
  [[nodiscard]] std::size_t find_cut(std::size_t first, std::size_t last) const {
    std::size_t cut = last;
    for (std::size_t site = first + 1; site < last; ++site) {
      const CueSet link = between(sites_[site - 1].last, sites_[site].first).cues;
      if (!link.has({Cue::comma, Cue::and_word})) continue;
      if (sites_[site - 1].closed && link.has(Cue::comma)) return site;
      const bool adjective =
          terms_[sites_[site - 1].first].is({Cue::vessel_adjective, Cue::organ_adjective}) &&
          !sites_[site - 1].closed;
      if (!adjective) cut = site;
    }
    return cut;
  }

  void attach_list(std::size_t first, std::size_t last) {
    const Flank before = flank_before(first);
    const Flank after = flank_after(last - 1);
    const auto previous = last_mention_before(first);
    const bool chained = first > 0 && attachments_[first - 1].role >= Role::holds &&
                         attachments_[first - 1].mention == previous;
    const bool interrupted = before.cues.has({cues::separator, Cue::turn, Cue::arrow});
    const bool prepositional = before.cues.has({Cue::in, Cue::of, Cue::spread, Cue::colon});
    const bool linked =
        previous && (before.mention || chained || before.cues.has(Cue::spread)) &&
        (!interrupted || before.cues.has(Cue::spread) ||
         (!before.cues.has({Cue::turn, Cue::with}) &&
          before.unknown_words <= (prepositional ? 2 : 1)) ||
         (before.mention && prepositional && !before.cues.has({Cue::turn, Cue::with})));
    const bool subject_of_next =
        after.mention &&
        !after.cues.has({cues::separator, cues::clause_end, Cue::probable, Cue::possible,
                         Cue::query, cues::site, Cue::relative}) &&
        (after.cues.has({Cue::shows, Cue::verb}) || after.unknown_words <= 2) &&
        !after.cues.has(Cue::open);
    const Role predicate = predicate_after(sites_[last - 1].last, linked && !interrupted);
    if (linked && (predicate != Role::loose || subject_of_next)) {
      if (const std::size_t cut = find_cut(first, last); cut < last) {
        attach_list(first, cut);
        attach_list(cut, last);
        return;
      }
    }

    const Attachment attachment = [&]() -> Attachment {
      const CueSet intro = introducer(first);
      const bool bound_back =
          linked && (!interrupted || prepositional) && !(subject_of_next && !prepositional);
      if (intro.has(Cue::landmark) || predicate == Role::landmark) return {Role::landmark};
      if (intro.has(Cue::spared)) return {Role::clear};
      if (before.cues.has(Cue::except) && !subject_of_next) return except(first, previous, after);
      if (predicate == Role::clear && (!bound_back || !before.cues.has({Cue::in, Cue::spread})))
        return {Role::clear};
      if (!bound_back) {
        if (predicate == Role::unseen || intro.has({Cue::unseen, Cue::non_diagnostic}))
          return {Role::unseen};
        if (subject_of_next) return {Role::holds, after.mention};
      }
      if (intro.has(Cue::clear) && !(before.mention && !interrupted)) return {Role::clear};
      if (previous && before.cues.has(cues::negation)) return {Role::clear};
      if (linked && before.cues.has(Cue::turn)) return {Role::reached, previous};
      if (linked) {
        const bool hedged =
            before.cues.has(Cue::possible) ||
            (before.cues.has(Cue::spread) && interrupted && after.cues.has(Cue::possible_after));
        return {hedged ? Role::possibly : Role::holds, previous};
      }
      if (previous && sites_[last - 1].last < terms_.size() &&
          terms_[sites_[last - 1].last].is(Cue::spread)) {
        return {Role::holds, previous};  // "... with iliac extension"
      }
      if (after.mention &&
          !(after.cues.has({cues::separator, Cue::turn}) && has_own_site(*after.mention))) {
        return {Role::holds, after.mention};
      }
      if (before.cues.has(cues::negation)) return {Role::clear};
      if (before.cues.has(Cue::change) && previous && prepositional)
        return {Role::reached, previous};
      const bool spreads =
          before.cues.has(Cue::spread) ||
          (first > 0 && attachments_[first - 1].role == Role::reached && !interrupted);
      return {spreads && !previous ? Role::reached : Role::loose};
    }();
    std::ranges::fill(attachments_.subspan(first, last - first), attachment);
  }

  [[nodiscard]] Attachment except(std::size_t site, std::optional<std::size_t> previous,
                                  const Flank& after) const {
    if (flank_before(site).mention && !flank_before(site).cues.has(Cue::except))
      return {Role::holds, previous};
    if (after.mention && !after.cues.has(cues::negation) && !has_own_site(*after.mention))
      return {Role::holds, after.mention};
    if (after.cues.has({Cue::unseen, Cue::non_diagnostic})) return {Role::unseen};
    return {Role::excepted, previous};
  }

  Terms terms_;
  std::span<const Site> sites_;
  std::span<Attachment> attachments_;
};

}  // namespace

void attach_sites(Terms terms, std::span<const Site> sites, std::vector<Attachment>& attachments) {
  attachments.assign(sites.size(), {});
  Attacher(terms, sites, attachments).run();
}

}  // namespace clotscan::nlp
