#include "tools/workspace/storage/search_words.h"

#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/uscript.h>

#include <algorithm>

#include "models/evidence.h"
#include "tools/workspace/search.h"

namespace clotscan::workspace {
namespace {

// Shorter words are mostly abbreviations: PE should not find "pelvis".
constexpr int shortest_prefix = 4;

bool stands_alone(UChar32 c) {
  UErrorCode status = U_ZERO_ERROR;
  const UScriptCode script = uscript_getScript(c, &status);
  return script == USCRIPT_HANGUL || script == USCRIPT_HAN || script == USCRIPT_HIRAGANA ||
         script == USCRIPT_KATAKANA;
}

bool ends_in_long_word(const std::string& term) {
  const auto text = icu::UnicodeString::fromUTF8(term);
  int letters = 0;
  while (letters < text.length() && u_isalpha(text[text.length() - 1 - letters]) != 0) ++letters;
  return letters >= shortest_prefix;
}

}  // namespace

std::string indexed_text(std::string_view text) {
  if (std::ranges::all_of(text, [](char c) { return (c & 0x80) == 0; })) return std::string(text);
  UErrorCode status = U_ZERO_ERROR;
  const icu::UnicodeString normal = icu::Normalizer2::getNFKCInstance(status)->normalize(
      icu::UnicodeString::fromUTF8(text), status);
  icu::UnicodeString spaced;
  for (std::int32_t at = 0; at < normal.length(); at = normal.moveIndex32(at, 1)) {
    const UChar32 c = normal.char32At(at);
    if (c > 0x7f && stands_alone(c)) {
      spaced.append(u' ').append(c).append(u' ');
    } else {
      // A full-width quotation mark has just become a plain one, which would end a query's string.
      spaced.append(c == '"' ? UChar32{' '} : c);
    }
  }
  std::string result;
  return spaced.toUTF8String(result);
}

std::string match_query(std::string_view words) {
  const std::string line = models::fold_white_space(words);
  if (static_cast<std::size_t>(std::ranges::count(line, ' ')) >= most_search_words) {
    throw UsageError("search for up to {} words", most_search_words);
  }
  std::string query;
  bool quoted = false;
  for (std::size_t begin = 0; begin < line.size();) {
    const std::size_t end = std::min(line.find_first_of(quoted ? "\"" : "\" ", begin), line.size());
    const std::string term = indexed_text(std::string_view(line).substr(begin, end - begin));
    if (!term.empty())
      query += fmt::format("\"{}\"{} ", term, !quoted && ends_in_long_word(term) ? "*" : "");
    if (line[end] == '"') quoted = !quoted;
    begin = end + 1;
  }
  return query.empty() ? "\"\"" : query;
}

}  // namespace clotscan::workspace
