#include "nlp/grammar/site_list.h"

namespace clotscan::nlp {
namespace {

constexpr CueSet filler{Cue::side,   Cue::article, Cue::qualifier,
                        Cue::ignore, Cue::open,    Cue::close};

Terms link_before(Terms terms, std::span<const Site> sites, std::size_t site) {
  return terms.subspan(sites[site - 1].last, sites[site].first - sites[site - 1].last);
}

}  // namespace

std::size_t SiteList::end_of(Terms terms, std::span<const Site> sites, std::size_t first) {
  std::size_t last = first + 1;
  for (; last < sites.size(); ++last) {
    const Terms link = link_before(terms, sites, last);
    std::uint32_t unknown_words = terms[sites[last].first].gap;
    for (const Term& term : link) {
      if (!term.is({filler, cues::conjunction, Cue::of, Cue::in, cues::site})) return last;
      if (term.is({Cue::landmark, cues::mention})) return last;
      unknown_words += term.gap;
    }
    // After a whole name and a comma, strange words begin a new description.
    const bool after_name = sites[last - 1].closed && cues_of(link).has(cues::conjunction);
    if (unknown_words > (after_name ? 1 : 3)) break;
  }
  return last;
}

Flank SiteList::before() const {
  Flank flank;
  const std::size_t floor = first_ == 0 ? 0 : sites_[first_ - 1].last;
  for (std::size_t at = sites_[first_].first; at-- > floor;) {
    flank.unknown_words += terms_[at + 1].gap;
    if (terms_[at].is(cues::mention)) return {flank.cues, flank.unknown_words, at};
    // "Thrombus attached to the wall; the artery ..." does not spread to the artery.
    if (!flank.cues.has(Cue::turn) || !terms_[at].is(Cue::spread))
      flank.cues |= terms_[at].meaning->cues;
  }
  return flank;
}

Flank SiteList::after() const {
  Flank flank;
  for (std::size_t at = sites_[last_ - 1].last; at < terms_.size(); ++at) {
    flank.unknown_words += terms_[at].gap;
    if (terms_[at].is(cues::mention)) return {flank.cues, flank.unknown_words, at};
    flank.cues |= terms_[at].meaning->cues;
  }
  return flank;
}

std::optional<std::size_t> SiteList::last_mention_before() const {
  for (std::size_t at = sites_[first_].first; at-- > 0;) {
    if (terms_[at].is(cues::mention)) return at;
  }
  return std::nullopt;
}

CueSet SiteList::introducer() const {
  std::uint32_t unknown_words = 0;
  for (std::size_t at = sites_[first_].first; at-- > 0;) {
    const Term& term = terms_[at];
    unknown_words += terms_[at + 1].gap;
    if (unknown_words > 3) break;
    if (term.is({Cue::landmark, Cue::spared}) || !term.is({filler, Cue::of, Cue::in})) {
      return term.meaning->cues;
    }
  }
  return {};
}

CueSet SiteList::follower() const {
  const std::size_t at = sites_[last_ - 1].last;
  return at < terms_.size() && terms_[at].gap == 0 ? terms_[at].meaning->cues : CueSet{};
}

// "The vein is patent but holds a small thrombus"
bool SiteList::placeless_mention_follows(std::size_t term) const {
  bool found = false;
  for (const Term& next : terms_.subspan(term + 1)) {
    if (next.is(cues::site)) return false;
    if (found && next.is({cues::separator, Cue::turn})) break;
    found = found || next.is(cues::mention);
  }
  return found;
}

Role SiteList::predicate(bool in_phrase) const {
  if (follower().has(Cue::landmark_after)) return Role::landmark;
  if (follower().has(Cue::except_after)) return Role::excepted;
  constexpr CueSet lead_up{Cue::verb, Cue::shows, Cue::colon, filler, Cue::change, Cue::catheter};
  std::uint32_t unknown_words = 0;
  bool has_verb = false;
  for (std::size_t at = sites_[last_ - 1].last; at < terms_.size(); ++at) {
    const Term& term = terms_[at];
    unknown_words += term.gap;
    if (unknown_words > (has_verb ? 6 : 3) || term.is(cues::mention)) break;
    if (term.is(Cue::spared) && term.is(Cue::turn)) return Role::clear;
    if (term.is({Cue::unseen, Cue::non_diagnostic})) return Role::unseen;
    if (in_phrase) {
      if (term.is(Cue::clear)) return Role::clear;
      if (!term.is(lead_up)) break;
      continue;
    }
    if (term.is({Cue::clear, Cue::absent})) {
      return placeless_mention_follows(at) ? Role::loose : Role::clear;
    }
    if (term.is(Cue::answer_yes) && unknown_words == 0) return Role::reached;
    if (term.is(Cue::not_verb) && at + 1 < terms_.size() && terms_[at + 1].is(Cue::spread)) {
      return Role::clear;
    }
    has_verb = has_verb || term.is(Cue::verb);
    // "... are thin-walled, continuous and compressible"
    if (!term.is(lead_up) && !(has_verb && term.is({Cue::and_word, Cue::comma, Cue::present})))
      break;
  }
  return Role::loose;
}

std::optional<std::size_t> SiteList::find_cut() const {
  std::optional<std::size_t> cut;
  for (std::size_t site = first_ + 1; site < last_; ++site) {
    const CueSet link = cues_of(link_before(terms_, sites_, site));
    const Site& previous = sites_[site - 1];
    if (previous.closed && link.has(Cue::comma)) return site;
    const bool awaits_noun = !previous.closed && terms_[previous.first].is(
                                                     {Cue::vessel_adjective, Cue::organ_adjective});
    if (link.has({Cue::comma, Cue::and_word}) && !awaits_noun) cut = site;
  }
  return cut;
}

}  // namespace clotscan::nlp
