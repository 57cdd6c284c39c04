#include "nlp/text/normalized_text.h"

#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <span>

#include "corpora/ascii.h"

namespace clotscan::nlp {
namespace {

std::size_t ascii_prefix(std::string_view text) {
  std::size_t length = 0;
  for (std::uint64_t bytes = 0; length + 8 <= text.size(); length += 8) {
    std::memcpy(&bytes, text.data() + length, 8);
    if ((bytes & 0x8080808080808080) != 0) break;
  }
  while (length < text.size() && is_ascii(text[length])) ++length;
  return length;
}

const icu::Normalizer2& nfkc() {
  UErrorCode status = U_ZERO_ERROR;
  return *icu::Normalizer2::getNFKCInstance(status);
}

// The plain form of a normalised character, or U_SENTINEL when it is to be dropped.
UChar32 plain(UChar32 c) {
  if (c < 0x80 || is_hangul(c)) return c;
  const auto category = U_GET_GC_MASK(c);
  if ((category & U_GC_MN_MASK) != 0) return U_SENTINEL;
  if (u_hasBinaryProperty(c, UCHAR_DEFAULT_IGNORABLE_CODE_POINT) != 0) return U_SENTINEL;
  if ((category & (U_GC_ZL_MASK | U_GC_ZP_MASK)) != 0 || c == 0x85) return '\n';
  if (u_isUWhiteSpace(c) != 0) return ' ';
  if (u_hasBinaryProperty(c, UCHAR_DASH) != 0) return '-';
  if (c == U'‘' || c == U'’') return '\'';
  if (c == U'“' || c == U'”') return '"';
  if (c == U'。') return '.';
  if (c == U'、') return ',';
  if (c == U'【') return '[';
  if (c == U'】') return ']';
  icu::UnicodeString parts;
  const bool accented = (category & U_GC_L_MASK) != 0 && nfkc().getDecomposition(c, parts) != 0;
  return accented ? parts.char32At(0) : c;
}

void append_plain(const icu::UnicodeString& cluster, std::string& out) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::UnicodeString composed = nfkc().normalize(cluster, status);
  icu::UnicodeString result;
  for (std::int32_t i = 0; i < composed.length(); i = composed.moveIndex32(i, 1)) {
    if (const UChar32 c = plain(composed.char32At(i)); c != U_SENTINEL) result.append(c);
  }
  result.toUTF8String(out);
}

struct Markup {
  std::string_view text;  // In lower case.
  char meaning;
};

// What exports leave of a report's layout. "\r\n" precedes its parts, so that it is one break.
constexpr auto layout_markup = std::to_array<Markup>({
    {"\r\n", '\n'},   {"\r", '\n'},    {"\f", '\n'},      {"\v", '\n'},   {"\\r\\n", '\n'},
    {"\\n", '\n'},    {"\\t", '\t'},   {"\\.br\\", '\n'}, {"<br>", '\n'}, {"<br/>", '\n'},
    {"<br />", '\n'}, {"<p>", ' '},    {"</p>", '\n'},    {"<div>", ' '}, {"</div>", '\n'},
    {"<li>", ' '},    {"</li>", '\n'}, {"<b>", ' '},      {"</b>", ' '},  {"&nbsp;", ' '},
    {"&amp;", '&'},   {"&lt;", '<'},   {"&gt;", '>'},
});

// Each replacement is padded with spaces, so that no offset moves.
void replace_layout_markup(std::span<char> text) {
  const std::string_view view(text.data(), text.size());
  for (const char first : {'\r', '\f', '\v', '\\', '<', '&'}) {
    for (auto at = view.find(first); at != std::string_view::npos; at = view.find(first, at + 1)) {
      const auto* markup = std::ranges::find_if(layout_markup, [&](const Markup& candidate) {
        return std::ranges::equal(view.substr(at, candidate.text.size()), candidate.text, {},
                                  to_lower);
      });
      if (markup == layout_markup.end()) continue;
      std::ranges::fill(text.subspan(at, markup->text.size()), ' ');
      text[at + markup->text.size() - 1] = markup->meaning;
    }
  }
}

}  // namespace

void NormalizedText::assign(std::string_view original) {
  edits_.clear();
  ascii_ = ascii_prefix(original) == original.size();
  if (ascii_) {
    text_.assign(original);
  } else {
    text_.clear();
    append_unicode(original);
  }
  replace_layout_markup(text_);
  text_.append(padding, ' ');
}

void NormalizedText::append_unicode(std::string_view original) {
  const auto size = static_cast<std::uint32_t>(original.size());
  const auto next = [&](std::uint32_t& at) {
    UChar32 c = 0;
    U8_NEXT_OR_FFFD(original, at, size, c);
    return c;
  };
  const auto joins_previous = [&](std::uint32_t at) {
    if (at == size || clotscan::is_ascii(original[at])) return false;
    const UChar32 c = next(at);
    return !is_hangul(c) && nfkc().hasBoundaryBefore(c) == 0;
  };

  for (std::uint32_t at = 0; at < size;) {
    const std::uint32_t begin = at;
    if (clotscan::is_ascii(original[at])) {
      at += ascii_prefix(original.substr(at));
      text_.append(original, begin, at - begin);
      continue;
    }
    const UChar32 first = next(at);
    if (is_hangul(first) && !joins_previous(at)) {
      text_.append(original, begin, at - begin);
      continue;
    }
    // ICU reorders marks in quadratic time, and no script stacks as many as this.
    constexpr std::int32_t longest_cluster = 32;
    icu::UnicodeString cluster(first);
    while (cluster.length() < longest_cluster && joins_previous(at)) cluster.append(next(at));
    const auto here = static_cast<std::uint32_t>(text_.size());
    append_plain(cluster, text_);
    edits_.push_back({{here, static_cast<std::uint32_t>(text_.size())}, {begin, at}});
  }
}

Span NormalizedText::original(std::uint32_t begin, std::uint32_t end) const {
  const auto map = [&](std::uint32_t offset, bool is_end) {
    // The last edit that starts before the offset, or that dropped a character right at it.
    const auto after = std::ranges::partition_point(edits_, [&](const Edit& edit) {
      return edit.here.begin < offset || edit.here.end == offset;
    });
    if (after == edits_.begin()) return offset;
    const Edit& edit = *std::prev(after);
    if (offset >= edit.here.end) return edit.original.end + (offset - edit.here.end);
    return is_end ? edit.original.end : edit.original.begin;
  };
  return {map(begin, false), map(end, true)};
}

}  // namespace clotscan::nlp
