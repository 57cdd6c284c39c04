#include "nlp/grammar/sections.h"

#include <algorithm>

#include "corpora/ascii.h"

namespace clotscan::nlp {
namespace {

// Text before a findings heading that is longer than this is more than a title and a reason.
constexpr std::uint32_t longest_preamble = 80;

// What only a sentence that describes the images has.
constexpr CueSet observation{Cue::clear,   Cue::no,     Cue::absent,          Cue::present,
                             Cue::shows,   Cue::sign,   Cue::vessel,          Cue::arrow,
                             Cue::blocked, Cue::unseen, Cue::vessel_adjective};

// The index of the term that heads the sentence, if one does.
std::optional<std::size_t> find_heading(const Document& document, const Sentence& sentence) {
  if (!sentence.cues.has(Cue::heading)) return std::nullopt;
  const Terms terms = document.terms_of(sentence);
  std::uint32_t leading_words = 0;  // "CT findings", "Relevant history"
  for (std::size_t at = 0; at < terms.size() && (leading_words += terms[at].gap) <= 2; ++at) {
    const Term& term = terms[at];
    if (!term.is(Cue::heading)) {
      if (term.is({cues::negation, cues::predicate, cues::named_vessel, Cue::in, Cue::of})) break;
      leading_words += term.is({Cue::open, Cue::colon}) ? 0 : 1;
      continue;
    }
    const bool has_next = at + 1 < terms.size();
    if (has_next && terms[at + 1].gap == 0 && terms[at + 1].is(Cue::heading)) continue;
    if (has_next && terms[at + 1].first == term.last &&
        terms[at + 1].is({Cue::colon, Cue::close})) {
      return at;
    }
    if (leading_words == 0 &&
        (term.meaning->section == Section::addendum || document.is_bare_heading(term)))
      return at;
    const Word& last = document.words[term.last - 1];
    if (term.last == sentence.last_word) {
      const bool has_stop = document.text().substr(last.end, 1) == ".";
      if (leading_words == 0 || (sentence.before >= Break::line && !has_stop)) return at;
    } else if (leading_words == 0 && last.end - last.begin > 6) {
      // "IMPRESSION No embolus": capitals set a heading off as well as a colon does.
      const std::string_view text = document.text();
      const Word& next = document.words[term.last];
      if (is_upper(text[last.end - 1]) && is_upper(text[next.begin]) &&
          is_lower(text[next.end - 1])) {
        return at;
      }
    }
    break;
  }
  return std::nullopt;
}

// Returns the heading's meaning, or null.
const Meaning* take_heading(const Document& document, Sentence& sentence) {
  const auto found = find_heading(document, sentence);
  if (!found) return nullptr;
  const Terms terms = document.terms_of(sentence);
  std::size_t last = *found;
  while (last + 1 < terms.size() && terms[last + 1].first == terms[last].last &&
         terms[last + 1].is({Cue::colon, Cue::close})) {
    ++last;
  }
  sentence.first_word = terms[last].last;
  sentence.first_term += last + 1;
  sentence.cues = cues_of(document.terms_of(sentence));
  return terms[*found].meaning;
}

bool has_label(const Document& document, const Sentence& sentence) {
  return std::ranges::any_of(document.terms_of(sentence), [&](const Term& term) {
    return term.is(Cue::colon) && term.first - sentence.first_word <= 6;
  });
}

class Sectioner {
 public:
  explicit Sectioner(Document& document) : document_(document), sentences_(document.sentences) {
    headings_.reserve(sentences_.size());
    for (std::size_t at = 0; at < sentences_.size(); ++at) {
      const Meaning* heading = headings_.emplace_back(take_heading(document, sentences_[at]));
      if (sentences_[at].before >= Break::line) last_line_ = at;
      if (heading == nullptr || heading->cues.has({Cue::lead_in, Cue::remark})) continue;
      // "Other findings:" follows the main ones.
      if (heading->section == Section::findings && !heading->cues.has(Cue::qualifier))
        last_findings_ = at;
      if (heading->section == Section::findings || heading->section == Section::impression) {
        last_result_ = at;
      }
    }
  }

  void run() {
    for (at_ = 0; at_ < sentences_.size(); ++at_) {
      Sentence& sentence = sentences_[at_];
      if (headings_[at_] != nullptr) {
        enter(*headings_[at_]);
      } else if (has_content_) {
        run_on(sentence);
      }
      if (in_preamble_ && section_ != Section::background && sentence.cues.has(observation)) {
        in_preamble_ = false;
      }
      has_content_ = has_content_ || sentence.first_word < sentence.last_word;
      sentence.section = section_;
      if (advises_ && section_ == Section::background) sentence.cues |= Cue::advice;
      sentence.aside = in_trailer_ || (in_preamble_ && section_ == Section::findings);
      if (!headed_ && at_ < last_findings_ && is_short_preamble()) {
        sentence.section = Section::background;
      }
    }
  }

 private:
  [[nodiscard]] bool is_short_preamble() const {
    return sentences_[last_findings_].first_word <= longest_preamble;
  }

  void enter(const Meaning& heading) {
    Section section = heading.section;
    in_trailer_ = false;
    advises_ = heading.cues.has(Cue::advice);
    if (heading.cues.has(Cue::lead_in) &&
        (at_ < last_result_ || (in_preamble_ && at_ < 3 && at_ < last_line_))) {
      section = Section::background;
    } else if (heading.cues.has(Cue::remark) && (concluded_ || at_ < last_result_)) {
      section = Section::findings;
      in_trailer_ = concluded_;
    }
    // An addendum at the end may have findings and an impression of its own.
    if (amended_ && section != Section::background) section = Section::addendum;
    amended_ = amended_ || (section == Section::addendum && concluded_);
    concluded_ = concluded_ || section == Section::impression;
    if (section != Section::background) in_preamble_ = false;
    headed_ = headed_ || section != Section::background;
    section_ = section;
    has_content_ = false;
  }

  // Sections end without a heading too.
  void run_on(const Sentence& sentence) {
    if (section_ == Section::background) {
      const bool findings_follow = at_ < last_findings_;
      const bool flattened = at_ > last_line_ || last_line_ == 0;
      const bool ends = findings_follow ? sentence.before == Break::paragraph
                                        : sentence.before >= Break::line ||
                                              (flattened && sentence.cues.has(observation));
      if (!ends) return;
      section_ = amended_ ? Section::addendum : Section::findings;
      in_trailer_ = concluded_ && !amended_;
    } else if (section_ == Section::impression && sentence.before == Break::paragraph &&
               has_label(document_, sentence) &&
               !sentence.cues.has({cues::named_vessel, Cue::region, Cue::side})) {
      section_ = Section::findings;
      in_trailer_ = true;
    }
  }

  const Document& document_;
  std::span<Sentence> sentences_;
  std::vector<const Meaning*> headings_;
  std::size_t last_findings_ = 0;  // Sentence indices; 0 serves for none.
  std::size_t last_result_ = 0;
  std::size_t last_line_ = 0;

  std::size_t at_ = 0;
  Section section_ = Section::findings;
  bool has_content_ = false;  // Whether the section has had more than its heading.
  bool in_preamble_ = true;
  bool in_trailer_ = false;
  bool advises_ = false;
  bool headed_ = false;
  bool concluded_ = false;
  bool amended_ = false;
};

}  // namespace

void find_sections(Document& document) { Sectioner(document).run(); }

}  // namespace clotscan::nlp
