#include "nlp/grammar/attachment.h"

#include "nlp/grammar/scope.h"

namespace clotscan::nlp {
namespace {

// Whether a mention names its own place, other than one that it spreads to.
bool has_own_site(Terms terms, std::size_t mention) {
  constexpr CueSet place{cues::named_vessel, Cue::elsewhere};
  if (terms[mention - 1].is(place)) return true;
  for (const Term& term : terms.subspan(mention + 1)) {
    if (term.is(place)) return true;
    if (term.is({Cue::spread, Cue::landmark, cues::separator, cues::mention, cues::clause_end}))
      break;
  }
  return false;
}

// How one list of sites stands to the mentions before and after it.
class Ties {
 public:
  // `prior` is the attachment of the site just before the list.
  Ties(Terms terms, const SiteList& list, const Attachment& prior)
      : terms_(terms),
        list_(list),
        prior_(prior),
        before_(list.before()),
        after_(list.after()),
        previous_(list.last_mention_before()),
        interrupted_(before_.cues.has({cues::separator, Cue::turn, Cue::arrow})),
        prepositional_(before_.cues.has({Cue::in, Cue::of, Cue::spread, Cue::colon})),
        linked_(follows_from_previous()),
        predicate_(list.predicate(linked_ && !interrupted_)) {}

  // Whether the list's start belongs to the mention before, and its end to something after.
  [[nodiscard]] bool is_torn() const {
    return linked_ && (predicate_ == Role::clear || predicate_ == Role::unseen || leads_to_next());
  }

  [[nodiscard]] Attachment decide() const {
    if (const auto own = by_own_words()) return *own;
    if (linked_) return by_previous_mention();
    // "... with iliac extension"
    if (previous_ && list_.follower().has(Cue::spread)) return {Role::holds, previous_};
    if (after_.mention &&
        !(after_.cues.has({cues::separator, Cue::turn}) && has_own_site(terms_, *after_.mention))) {
      return {Role::holds, after_.mention};
    }
    if (before_.cues.has(cues::negation)) return {Role::clear};
    if (previous_ && prepositional_) {
      // "Thrombosis with distension in the femoral vein" has no other place.
      if (before_.mention && !before_.cues.has(Cue::turn) && prior_.mention != previous_) {
        return {Role::holds, previous_};
      }
      if (before_.cues.has(Cue::change)) return {Role::reached, previous_};
    }
    const bool spreads =
        before_.cues.has(Cue::spread) || (prior_.role == Role::reached && !interrupted_);
    return {spreads && !previous_ ? Role::reached : Role::loose};
  }

 private:
  [[nodiscard]] bool follows_from_previous() const {
    if (!previous_) return false;
    if (before_.cues.has(Cue::spread)) return true;
    const bool chained = prior_.role >= Role::holds && prior_.mention == previous_;
    if (!before_.mention && !chained) return false;
    if (!interrupted_) return true;
    if (before_.cues.has({Cue::turn, Cue::with})) return false;
    if (before_.mention && before_.cues.has(Cue::and_word) && !prepositional_) return false;
    return before_.unknown_words <= (prepositional_ ? 2 : 1) || (before_.mention && prepositional_);
  }

  // "Popliteal vein thrombosis", "the popliteal vein contains thrombus"
  [[nodiscard]] bool leads_to_next() const {
    constexpr CueSet breaks{cues::separator, cues::clause_end, cues::site,    Cue::relative,
                            Cue::open,       Cue::probable,    Cue::possible, Cue::query};
    return after_.mention && !after_.cues.has(breaks) &&
           (after_.cues.has({Cue::shows, Cue::verb}) || after_.unknown_words <= 2);
  }

  // What the words right beside the list settle.
  [[nodiscard]] std::optional<Attachment> by_own_words() const {
    const CueSet intro = list_.introducer();
    // "A mass encasing the splenic vein, which is thrombosed"
    if (intro.has(Cue::landmark) && !previous_ && after_.mention &&
        after_.cues.has(Cue::relative) && after_.unknown_words == 0 &&
        !has_own_site(terms_, *after_.mention)) {
      return {{Role::holds, after_.mention}};
    }
    if (intro.has(Cue::landmark) || predicate_ == Role::landmark) return {{Role::landmark}};
    if (intro.has(Cue::spared)) return {{Role::clear}};
    if (predicate_ == Role::excepted || (before_.cues.has(Cue::except) && !leads_to_next())) {
      return as_exception();
    }
    // "Femoral thrombus (-), soleal vein (+)"
    if (predicate_ == Role::reached && previous_ && interrupted_)
      return {{Role::reached, previous_}};

    const bool in_phrase = linked_ && (prepositional_ || (!interrupted_ && !leads_to_next()));
    if (predicate_ == Role::clear && !(in_phrase && before_.cues.has({Cue::in, Cue::spread}))) {
      return {{Role::clear}};
    }
    if (!in_phrase) {
      if (predicate_ == Role::unseen && before_.cues.has(Cue::spread)) return {{Role::clear}};
      if (predicate_ == Role::unseen || intro.has({Cue::unseen, Cue::non_diagnostic}))
        return {{Role::unseen}};
      if (leads_to_next()) return {{Role::holds, after_.mention}};
    }
    // "Patent femoral vein", "Normal flow in the femoral vein"
    const bool called_clear =
        intro.has(Cue::clear) || (before_.cues.has(Cue::clear) && !previous_ && !after_.mention);
    if (called_clear && (!before_.mention || interrupted_)) return {{Role::clear}};
    // "..., not reaching the popliteal vein"
    if (previous_ && before_.cues.has(cues::negation)) return {{Role::clear}};
    return std::nullopt;
  }

  [[nodiscard]] Attachment as_exception() const {
    if (after_.cues.has({Cue::unseen, Cue::non_diagnostic})) return {Role::unseen};
    if (!after_.mention) return {Role::excepted, previous_};
    // "... except the soleal vein, which holds thrombus"; "Except for the soleal vein, no thrombus"
    if (previous_ || after_.cues.has(Cue::relative)) {
      return has_own_site(terms_, *after_.mention) ? Attachment{Role::excepted, previous_}
                                                   : Attachment{Role::holds, after_.mention};
    }
    return {Role::excepted, after_.mention};
  }

  [[nodiscard]] Attachment by_previous_mention() const {
    const bool spreads = before_.cues.has(Cue::spread);
    // "No propagation of the known thrombus into the popliteal vein"
    if (spreads && governors_before(terms_, *previous_).cues.has(Cue::spared)) return {Role::clear};
    if (before_.cues.has(Cue::turn) || (prior_.role == Role::reached && !before_.mention))
      return {Role::reached, previous_};
    const bool hedged = before_.cues.has(Cue::possible) ||
                        (prior_.role == Role::possibly && !before_.mention) ||
                        ((spreads || list_.follower().has(Cue::spread)) && interrupted_ &&
                         after_.cues.has(Cue::possible_after));
    return {hedged ? Role::possibly : Role::holds, previous_};
  }

  Terms terms_;
  const SiteList& list_;
  Attachment prior_;
  Flank before_;
  Flank after_;
  std::optional<std::size_t> previous_;  // The last mention before the list.
  bool interrupted_;
  bool prepositional_;
  bool linked_;
  Role predicate_;
};

}  // namespace

void attach_sites(Terms terms, std::span<const Site> sites, std::vector<Attachment>& attachments) {
  attachments.clear();
  const auto prior = [&] { return attachments.empty() ? Attachment{} : attachments.back(); };
  const auto attach_up_to = [&](std::size_t last) {
    const SiteList list(terms, sites, attachments.size(), last);
    attachments.resize(last, Ties(terms, list, prior()).decide());
  };
  while (attachments.size() < sites.size()) {
    const std::size_t last = SiteList::end_of(terms, sites, attachments.size());
    const SiteList list(terms, sites, attachments.size(), last);
    if (const auto cut = list.find_cut(); cut && Ties(terms, list, prior()).is_torn()) {
      attach_up_to(*cut);
    }
    attach_up_to(last);
  }
}

}  // namespace clotscan::nlp
