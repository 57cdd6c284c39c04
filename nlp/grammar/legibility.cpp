#include "nlp/grammar/legibility.h"

#include <algorithm>
#include <array>

#include "nlp/text/characters.h"

namespace clotscan::nlp {
namespace {

// Endings that mark a word as English although the lexicon does not list it.
constexpr auto english_endings = std::to_array<std::string_view>(
    {"ing", "ed", "ly",  "ous",  "ity",   "phy", "omy",  "thy",  "ness", "ary",
     "ory", "ic", "ism", "tion", "tions", "sis", "itis", "gram", "ive",  "ical"});

bool looks_english(std::string_view word) {
  return std::ranges::any_of(english_endings, [&](std::string_view ending) {
    return word.size() > ending.size() + 2 &&
           std::ranges::equal(word.substr(word.size() - ending.size()), ending, {}, to_lower);
  });
}

struct Census {
  std::size_t latin = 0;  // Words of three letters or more; shorter ones suit any language.
  std::size_t english = 0;
  std::size_t foreign = 0;  // Latin words that are listed as another language's.
  std::size_t syllables = 0;
  std::size_t other_script = 0;  // In bytes.
  std::size_t damaged = 0;
};

Census take_census(const Document& document) {
  Census census;
  for (const Word& word : document.words) {
    const std::size_t length = word.end - word.begin;
    if (word.kind == TokenKind::word) {
      const bool foreign = (word.classes & WordClass::foreign) != 0;
      census.foreign += foreign ? 1 : 0;
      census.latin += length > 2 ? 1 : 0;
      census.english += length > 2 && word.classes != 0 && !foreign ? 1 : 0;
    } else if (word.kind != TokenKind::mark) {
      census.syllables += word.kind == TokenKind::syllable ? 1 : 0;
      // A lone Greek letter is a unit or a name: "μg", "β-hCG".
      census.other_script += word.kind == TokenKind::foreign && length > 2 ? length : 0;
      census.damaged += word.kind == TokenKind::damaged ? 1 : 0;
    }
  }
  return census;
}

// Whether a word of another script, or a lost one, stands next to a clot: it may be the negation.
bool hides_meaning(const Document& document, TokenKind kind) {
  constexpr std::uint32_t reach = 3;
  const std::span<const Word> words = document.words;
  const auto hides = [&](std::uint32_t at) {
    return words[at].kind == kind && words[at].end - words[at].begin > 2 &&
           (kind != TokenKind::damaged || (at > 0 && words[at - 1].kind == kind));
  };
  return std::ranges::any_of(document.terms, [&](const Term& term) {
    if (!term.is(cues::mention)) return false;
    const auto last = std::min<std::size_t>(words.size(), term.last + reach);
    for (std::uint32_t at = term.first - std::min(term.first, reach); at < last; ++at) {
      if (hides(at)) return true;
    }
    return false;
  });
}

// UTF-8 that was read as Windows-1252 and saved again is full of these.
bool is_mojibake(std::string_view text) {
  std::size_t signs = 0;
  for (const std::string_view sign : {"€", "œ", "Œ", "‰", "†", "‡", "„", "¤", "¦", "¬", "¿", "¡"}) {
    for (auto at = text.find(sign); at != std::string_view::npos; at = text.find(sign, at + 1)) {
      ++signs;
    }
  }
  return signs >= 4 && 40 * signs > text.size();
}

}  // namespace

Review check_legibility(const Document& document) {
  const std::string_view text = document.text();
  if (text.find_first_not_of(" \t\n") == std::string_view::npos) return Review::empty_text;
  const std::string_view start = text.substr(text.find_first_not_of(" \t\n"));
  if (start.starts_with("{\\rtf") || start.starts_with("%PDF-")) return Review::unreadable_text;

  Census census = take_census(document);
  if (census.damaged > 0 && (10 * census.damaged > document.words.size() ||
                             hides_meaning(document, TokenKind::damaged))) {
    return Review::unreadable_text;
  }
  if (!document.source.text().is_ascii() && is_mojibake(text)) return Review::unreadable_text;
  // An export that could not encode Hangul leaves a question mark for each syllable.
  if (text.find("?? ??") != std::string_view::npos) return Review::unreadable_text;
  if (census.other_script > 0 &&
      (10 * census.other_script > text.size() || hides_meaning(document, TokenKind::foreign))) {
    return Review::unsupported_language;
  }
  if (census.foreign >= 2 && 12 * census.foreign > census.latin &&
      4 * census.english < 3 * census.latin) {
    return Review::unsupported_language;
  }
  if (census.syllables > census.latin || 2 * census.english > census.latin) return Review::none;
  if (census.latin == 0) {
    return document.cues.has(cues::mention) ? Review::none : Review::unreadable_text;
  }

  for (const Word& word : document.words) {
    if (word.kind == TokenKind::word && word.classes == 0) {
      census.english += looks_english(text.substr(word.begin, word.end - word.begin)) ? 1 : 0;
    }
  }
  const std::size_t understood = census.english + census.syllables;
  if (census.foreign > 0 && 2 * understood <= census.latin) return Review::unsupported_language;
  if (3 * understood >= census.latin) return Review::none;
  return census.latin < 3 ? Review::unreadable_text : Review::unsupported_language;
}

}  // namespace clotscan::nlp
