#include "nlp/grammar/legibility.h"

#include <algorithm>
#include <array>

#include "corpora/ascii.h"
#include "corpora/feeds/incomplete.h"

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
  std::uint32_t latin = 0;  // Words of three letters or more; shorter ones suit any language.
  std::uint32_t english = 0;
  std::uint32_t foreign = 0;  // Latin words that are listed as another language's.
  std::uint32_t syllables = 0;
  std::uint32_t other_script = 0;   // A lone Greek letter is a unit or a name, and is not counted.
  std::uint32_t foreign_clots = 0;  // Words for a clot, in other scripts.
  std::uint32_t damaged = 0;
};

Census take_census(const Document& document, const Lexicon& lexicon) {
  // Every token of every report passes here, so they are only sorted into bins.
  enum Bin : std::uint8_t {
    listed_english = WordClass::english,
    listed_foreign = WordClass::foreign,
    is_long = 4
  };
  std::array<std::array<std::uint32_t, 8>, static_cast<std::size_t>(TokenKind::damaged) + 1> bins{};
  const Lexicon::Node* node = document.token_nodes.data();
  for (const Token& token : document.source.tokens()) {
    const unsigned language = lexicon.classes(*node++) & (listed_english | listed_foreign);
    ++bins[static_cast<std::size_t>(token.kind)]
          [language | (is_long * (token.end - token.begin > 2))];
  }
  const auto count = [&](TokenKind kind, unsigned with, unsigned without = 0) {
    std::uint32_t total = 0;
    for (unsigned bin = 0; bin < 8; ++bin) {
      if ((bin & with) == with && (bin & without) == 0)
        total += bins[static_cast<std::size_t>(kind)][bin];
    }
    return total;
  };
  return {.latin = count(TokenKind::word, is_long),
          .english = count(TokenKind::word, is_long | listed_english, listed_foreign),
          .foreign = count(TokenKind::word, listed_foreign),
          .syllables = count(TokenKind::syllable, 0),
          .other_script = count(TokenKind::foreign, is_long),
          .foreign_clots = count(TokenKind::foreign, listed_foreign),
          .damaged = count(TokenKind::damaged, 0)};
}

bool names_clot(const Lexicon& lexicon, Lexicon::Node word) {
  const Meaning* meaning = lexicon.meaning(word);
  return meaning != nullptr && meaning->cues.has({Cue::thrombus, Cue::embolus});
}

// Whether a word of another script, or a lost one, stands by a word for a clot: it may deny it.
bool hides_meaning(const Document& document, const Lexicon& lexicon, TokenKind kind) {
  constexpr std::size_t reach = 4;
  const std::span<const Token> tokens = document.source.tokens();
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (tokens[at].kind != kind || tokens[at].end - tokens[at].begin <= 2) continue;
    // A single damaged character was a degree sign or a quote, far more often than a word.
    if (kind == TokenKind::damaged && (at == 0 || tokens[at - 1].kind != kind)) continue;
    for (const int step : {-1, 1}) {
      std::size_t near = at + step;
      for (std::size_t count = 0;
           count < reach && near < tokens.size() && tokens[near].kind != TokenKind::newline;
           ++count, near += step) {
        if (names_clot(lexicon, document.token_nodes[near])) return true;
      }
    }
  }
  return false;
}

std::size_t count_english_endings(const Document& document) {
  const std::span<const Token> tokens = document.source.tokens();
  std::size_t count = 0;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (document.token_nodes[at] == 0 && looks_english(document.source.spelling(tokens[at])))
      ++count;
  }
  return count;
}

// UTF-8 that was read as Windows-1252 and saved again is full of these.
bool is_mojibake(const Document& document) {
  constexpr std::string_view signs = "€‰†‡„¤¦¬¿¡§¶";
  const std::span<const Token> tokens = document.source.tokens();
  const auto count =
      static_cast<std::size_t>(std::ranges::count_if(tokens, [&](const Token& token) {
        return token.kind == TokenKind::mark && token.end - token.begin > 1 &&
               signs.find(document.source.spelling(token)) != std::string_view::npos;
      }));
  return count >= 4 && 25 * count > tokens.size();
}

}  // namespace

Review check_legibility(const Document& document, const Lexicon& lexicon) {
  const std::string_view text = document.text();
  if (text.find_first_not_of(" \t\n") == std::string_view::npos) return Review::empty_text;
  const std::string_view start = text.substr(text.find_first_not_of(" \t\n"));
  if (start.starts_with("{\\rtf") || start.starts_with("%PDF-") ||
      start.starts_with(incomplete_mark))
    return Review::unreadable_text;

  Census census = take_census(document, lexicon);
  if (census.damaged > 0 && (census.damaged > document.token_nodes.size() / 10 ||
                             hides_meaning(document, lexicon, TokenKind::damaged))) {
    return Review::unreadable_text;
  }
  if (census.syllables == 0 && !document.source.text().is_ascii() && is_mojibake(document))
    return Review::unreadable_text;
  // An export that could not encode Hangul leaves a question mark for each syllable.
  if (text.find("?? ??") != std::string_view::npos) return Review::unreadable_text;
  if (census.other_script > 0 &&
      (2 * census.other_script > census.latin + census.syllables || census.foreign_clots > 0 ||
       hides_meaning(document, lexicon, TokenKind::foreign))) {
    return Review::unsupported_language;
  }
  if (census.foreign >= 2 && 12 * census.foreign > census.latin &&
      4 * census.english < 3 * census.latin) {
    return Review::unsupported_language;
  }
  if (census.syllables > census.latin || 2 * census.english > census.latin) return Review::none;
  if (census.latin == 0) {  // "No PE"
    const bool about_clot = std::ranges::any_of(
        document.token_nodes, [&](Lexicon::Node node) { return names_clot(lexicon, node); });
    return about_clot ? Review::none : Review::unreadable_text;
  }

  census.english += count_english_endings(document);
  const std::size_t understood = census.english + census.syllables;
  if (census.foreign > 0 && 2 * understood <= census.latin) return Review::unsupported_language;
  if (3 * understood >= census.latin) return Review::none;
  return census.latin < 3 ? Review::unreadable_text : Review::unsupported_language;
}

}  // namespace clotscan::nlp
