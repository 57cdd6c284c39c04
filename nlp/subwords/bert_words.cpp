#include "nlp/subwords/bert_words.h"

#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/uniset.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <array>
#include <cstdint>

#include "corpora/ascii.h"
#include "corpora/error.h"

namespace clotscan::nlp {
namespace {

enum class Role : std::uint8_t { letter, space, alone, dropped, not_ascii };

constexpr std::array<Role, 256> byte_roles = [] {
  std::array<Role, 256> roles{};
  for (std::size_t byte = 0; byte < roles.size(); ++byte) {
    const auto c = static_cast<char>(byte);
    if (!is_ascii(c)) {
      roles[byte] = Role::not_ascii;
    } else if (c == ' ' || c == '\t' || c == '\n' || c == '\r') {
      roles[byte] = Role::space;
    } else if (c < ' ' || c > '~') {
      roles[byte] = Role::dropped;
    } else if (!is_upper(c) && !is_lower(c) && !is_digit(c)) {
      roles[byte] = Role::alone;
    }
  }
  return roles;
}();

Role role_of(char c) { return byte_roles[static_cast<unsigned char>(c)]; }

void require_success(UErrorCode status) {
  if (U_FAILURE(status) != 0) throw Error("ICU failed: {}", u_errorName(status));
}

icu::UnicodeSet characters(std::u16string_view pattern) {
  UErrorCode status = U_ZERO_ERROR;
  icu::UnicodeSet set(icu::UnicodeString(pattern), status);
  require_success(status);
  set.freeze();
  return set;
}

const icu::Normalizer2& icu_decomposer() {
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* nfd = icu::Normalizer2::getNFDInstance(status);
  require_success(status);
  return *nfd;
}

// Hugging Face's tables are those of Unicode 8 and 9, so later characters are plain letters to it.
// The characters listed have changed their category since.
struct Tables {
  icu::UnicodeSet dropped = characters(uR"([[[:Cc:][:Cf:][:Co:]\uFFFD]&[:age=8.0:]])");
  icu::UnicodeSet accents =
      characters(uR"([[[:Mn:]&[:age=8.0:]]-[\u1885\u1886\uA9BD\U000111C9][\u1734\U0001171E]])");
  icu::UnicodeSet punctuation =
      characters(uR"([[[:P:]&[:age=8.0:]][!-/\:-@\[-`\{-~]\u166D\U000111C9])");
  icu::UnicodeSet chinese = characters(
      uR"([\u3400-\u4DBF\u4E00-\u9FFF\uF900-\uFAFF\U00020000-\U0002A6DF)"
      uR"(\U0002A700-\U0002B81F\U0002B920-\U0002CEAF\U0002F800-\U0002FA1F])");
  icu::UnicodeSet decomposable = characters(u"[:age=9.0:]");
  icu::FilteredNormalizer2 decomposer{icu_decomposer(), decomposable};
};

void for_each_character(const icu::UnicodeString& text, const auto& visit) {
  for (std::int32_t at = 0; at < text.length(); at = text.moveIndex32(at, 1)) {
    visit(text.char32At(at));
  }
}

// For a stretch without printable ASCII.
void append_unicode(std::string_view stretch, const BertSpelling& spelling, std::string& words) {
  static const Tables tables;
  icu::UnicodeString clean;
  for_each_character(icu::UnicodeString::fromUTF8(stretch), [&](UChar32 c) {
    if (tables.dropped.contains(c) != 0) return;
    if (spelling.split_chinese && tables.chinese.contains(c) != 0) {
      clean.append(u' ').append(c).append(u' ');
    } else {
      clean.append(u_isUWhiteSpace(c) != 0 ? UChar32{' '} : c);
    }
  });
  if (spelling.strip_accents) {
    UErrorCode status = U_ZERO_ERROR;
    tables.decomposer.normalize(icu::UnicodeString(clean), clean, status);
    require_success(status);
  }
  icu::UnicodeString split;
  for_each_character(clean, [&](UChar32 c) {
    if (spelling.strip_accents && tables.accents.contains(c) != 0) return;
    if (tables.punctuation.contains(c) != 0) {
      split.append(u' ').append(c).append(u' ');
    } else if (spelling.lower_case && c == U'İ') {
      split.append(u"i\u0307");  // The one letter whose lower case is two.
    } else {
      split.append(spelling.lower_case ? u_tolower(c) : c);
    }
  });
  split.toUTF8String(words);
}

}  // namespace

std::string bert_words(std::string_view text, const BertSpelling& spelling) {
  std::string words;
  words.reserve(text.size() + text.size() / 4 + 1);
  for (std::size_t at = 0; at < text.size();) {
    const char c = text[at];
    std::size_t end = at + 1;
    switch (role_of(c)) {
      case Role::letter:
        words += spelling.lower_case ? to_lower(c) : c;
        break;
      case Role::space:
        words += ' ';
        break;
      case Role::alone:
        words += {' ', c, ' '};
        break;
      case Role::dropped:
        break;
      case Role::not_ascii:
        while (end < text.size() && role_of(text[end]) >= Role::dropped) ++end;
        append_unicode(text.substr(at, end - at), spelling, words);
    }
    at = end;
  }
  return words += ' ';
}

}  // namespace clotscan::nlp
