#include "nlp/grammar/discourse.h"

#include <algorithm>
#include <utility>

namespace clotscan::nlp {
namespace {

constexpr int oldest_topic = 3;

}  // namespace

void Discourse::enter(Terms terms, const Sentence& sentence) {
  const bool new_section = sentence.section != section_;
  const Break level = new_section ? Break::paragraph : sentence.before;
  section_ = sentence.section;
  if (level >= (label_heads_ ? Break::paragraph : Break::line)) label_.clear();
  if (level == Break::paragraph || ++topic_age_ > oldest_topic) topic_.clear();
  if (new_section || (!side_heads_ && level >= Break::line)) side_ = Side::none;

  constexpr CueSet statement{cues::predicate, cues::clause_end, Cue::colon, Cue::side,
                             Cue::probable};
  denied_item_ = (opens_denials_ || (denied_item_ && level < Break::paragraph)) && !new_section &&
                 !sentence.cues.has(statement);
  opens_denials_ = terms.size() >= 2 && terms.back().is(Cue::colon) && terms.back().gap == 0 &&
                   terms.back().last == sentence.last_word && terms[terms.size() - 2].is(Cue::no);
}

void Discourse::note_label(Terms terms, std::span<const Site> sites, const Sentence& sentence) {
  constexpr CueSet in_label{cues::site, cues::conjunction, Cue::side, Cue::ignore,  Cue::exam,
                            Cue::open,  Cue::close,        Cue::in,   Cue::article, Cue::qualifier};
  const auto end = std::ranges::find_if(terms, [&](const Term& term) {
    return !term.is(in_label) || term.gap > 2 || (term.is(Cue::comma) && terms[0].is(Cue::in));
  });
  const bool alone = end == terms.end() && sentence.last_word - sentence.first_word <= 5;
  const bool has_colon = end != terms.end() && end->is(Cue::colon);
  const bool leads = !terms.empty() && terms[0].gap == 0 && terms[0].is(Cue::in) &&
                     terms[0].is(Cue::side);  // "On the left, ..."
  if (!alone && !has_colon && !leads) return;
  const bool heads = alone || (has_colon && end->last == sentence.last_word);

  Side side = Side::none;
  if (!leads) {
    label_.clear();
    topic_.clear();
    label_heads_ = heads;
  }
  for (const Site& site : sites) {
    if (site.first >= static_cast<std::size_t>(end - terms.begin())) break;
    side = combine(side, site.side);
    if (site.is_place() && !leads) label_.push_back(site);
  }
  // The side of "Left femoral vein:" is that vein's alone.
  const bool of_one_vessel = std::ranges::count(label_, SiteKind::vessel, &Site::kind) > 0;
  if (side != Side::none && (leads || !of_one_vessel)) {
    side_ = side;
    side_heads_ = heads;
  }
}

void Discourse::note_topic(std::span<const Site> sites, std::span<const Attachment> attachments) {
  bool replaced = false;
  for (std::size_t at = 0; at < sites.size(); ++at) {
    const Role role = attachments[at].role;
    if (!sites[at].is_place() || role == Role::landmark) continue;
    if (!std::exchange(replaced, true)) topic_.clear();
    topic_age_ = 0;
    if (role != Role::clear && role != Role::unseen) topic_.push_back(sites[at]);
  }
}

}  // namespace clotscan::nlp
