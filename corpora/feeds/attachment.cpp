#include "corpora/feeds/attachment.h"

#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include "corpora/ascii.h"
#include "corpora/feeds/report_text.h"
#include "corpora/table/cell_text.h"
#include "corpora/table/text_stream.h"

namespace clotscan {
namespace {

constexpr auto entities = std::to_array<std::pair<std::string_view, UChar32>>({
    {"amp", '&'},     {"lt", '<'},      {"gt", '>'},     {"quot", '"'},   {"apos", '\''},
    {"nbsp", ' '},    {"ndash", u'–'},  {"mdash", u'—'}, {"lsquo", u'‘'}, {"rsquo", u'’'},
    {"ldquo", u'“'},  {"rdquo", u'”'},  {"bull", u'•'},  {"deg", u'°'},   {"times", u'×'},
    {"plusmn", u'±'}, {"micro", u'µ'},  {"le", u'≤'},    {"ge", u'≥'},    {"sup2", u'²'},
    {"eacute", u'é'}, {"hellip", u'…'}, {"ensp", ' '},   {"emsp", ' '},
});
constexpr std::string_view block_tags =
    "br p div tr li ul ol dl dt dd h1 h2 h3 h4 h5 h6 hr table caption section blockquote pre";

// 64 for a byte that is none.
constexpr auto base64_digits = [] {
  constexpr std::string_view alphabet =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::array<std::uint8_t, 256> digits{};
  digits.fill(64);
  for (std::uint8_t digit = 0; const char c : alphabet)
    digits[static_cast<unsigned char>(c)] = digit++;
  return digits;
}();

// Returns how much of `html`, which starts with "&", it has used.
std::size_t add_entity(std::string_view html, std::string& text) {
  const std::size_t end = html.substr(0, 12).find(';');
  const std::string_view name = html.substr(1, end == html.npos ? 0 : end - 1);
  std::optional<UChar32> character;
  if (name.starts_with("#x") || name.starts_with("#X")) {
    character = parse_number<UChar32>(name.substr(2), 16);
  } else if (name.starts_with('#')) {
    character = parse_number<UChar32>(name.substr(1));
  }
  for (const auto& [known, value] : entities) {
    if (known == name) character = value;
  }
  if (!character || *character <= 0 || *character > 0x10FFFF) {
    text += '&';
    return 1;
  }
  icu::UnicodeString(*character).toUTF8String(text);
  return end + 1;
}

// The position after the first `end` from `at`.
std::size_t past(std::string_view text, std::size_t at, std::string_view end) {
  at = text.find(end, at);
  return at == text.npos ? text.size() : at + end.size();
}

void break_line(std::string& text, bool even_if_blank) {
  while (text.ends_with(' ') || text.ends_with('\t')) text.pop_back();
  if (!text.empty() && (even_if_blank || !text.ends_with('\n'))) text += '\n';
}

}  // namespace

// libsodium's decoder runs in constant time, and took a third of the time to classify a FHIR file.
std::optional<std::string> from_base64(std::string_view text) {
  std::string bytes(text.size(), '\0');
  std::size_t size = 0;
  // Whole groups, up to the first padding or line break.
  for (char* const out = bytes.data(); text.size() >= 4; text.remove_prefix(4)) {
    const auto digit = [&](std::size_t at) -> std::uint32_t {
      return base64_digits[static_cast<unsigned char>(text[at])];
    };
    if ((digit(0) | digit(1) | digit(2) | digit(3)) >= 64) break;
    const std::uint32_t group = digit(0) << 18 | digit(1) << 12 | digit(2) << 6 | digit(3);
    for (const int shift : {16, 8, 0}) out[size++] = static_cast<char>(group >> shift);
  }
  std::uint32_t bits = 0;
  int count = 0;
  for (const char c : text) {
    const std::uint8_t digit = base64_digits[static_cast<unsigned char>(c)];
    if (digit < 64) {
      bits = bits << 6 | digit;
      count += 6;
      if (count < 8) continue;
      count -= 8;
      bytes[size++] = static_cast<char>(bits >> count);
    } else if (c == '=') {
      // Padding may also end each of several parts.
      count = 0;
    } else if (!trim({&c, 1}).empty()) {
      return std::nullopt;
    }
  }
  if (count == 6) return std::nullopt;
  bytes.resize(size);
  return bytes;
}

std::optional<std::string> from_hex(std::string_view text) {
  if (text.size() % 2 != 0) return std::nullopt;
  std::string bytes;
  for (std::size_t at = 0; at < text.size(); at += 2) {
    const auto byte = parse_number<unsigned char>(text.substr(at, 2), 16);
    if (!byte) return std::nullopt;
    bytes += static_cast<char>(*byte);
  }
  return bytes;
}

std::optional<std::string> to_utf8(std::string_view bytes, const std::string& charset) {
  if (charset.empty()) return is_utf8(bytes) ? std::optional(std::string(bytes)) : std::nullopt;
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUConverterPointer converter(ucnv_open(charset.c_str(), &status));
  if (U_FAILURE(status)) return std::nullopt;
  ucnv_setToUCallBack(converter.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr,
                      &status);
  const icu::UnicodeString units(bytes.data(), static_cast<std::int32_t>(bytes.size()),
                                 converter.getAlias(), status);
  if (U_FAILURE(status)) return std::nullopt;
  std::string text;
  return units.toUTF8String(text);
}

std::string html_text(std::string_view html) {
  const std::string small = lowered(std::string(html));
  std::string text;
  bool keeps_spaces = false;
  for (std::size_t at = 0; at < html.size();) {
    const char c = html[at];
    const char next = small[at + 1];
    if (c == '&') {
      at += add_entity(html.substr(at), text);
    } else if (c == '<' && html.substr(at).starts_with("<!--")) {
      at = past(html, at, "-->");
    } else if (c == '<' && (is_alphabetic(next) || next == '/' || next == '!' || next == '?')) {
      const std::size_t start = at + (next == '/' ? 2 : 1);
      const std::string tag = small.substr(start, small.find_first_of(" \t\r\n/>", start) - start);
      at = past(html, at, ">");
      if (next != '/' && html[at - 2] != '/' && is_among(tag, "script style title")) {
        at = past(html, past(small, at, "</" + tag), ">");
      }
      if (tag == "pre") keeps_spaces = next != '/';
      if (is_among(tag, block_tags)) break_line(text, tag == "br");
      if (next == '/' && is_among(tag, "td th")) text += '\t';
    } else {
      const bool is_space = !keeps_spaces && trim(html.substr(at, 1)).empty();
      if (!is_space) text += c;
      if (is_space && !text.empty() && !trim({&text.back(), 1}).empty()) text += ' ';
      ++at;
    }
  }
  return std::string(trim(text));
}

bool is_document_file(std::string_view text) {
  constexpr std::array starts{"%PDF-", "JVBERi0", "{\\rtf", "e1xydGY"};
  return std::ranges::any_of(starts,
                             [text = trim(text)](auto start) { return text.starts_with(start); });
}

std::optional<std::string> attachment_text(std::string_view bytes, std::string_view media_type,
                                           std::string charset) {
  std::string type = lowered(std::string(media_type));
  std::erase_if(type, [](char c) { return c == ' ' || c == '"'; });
  const std::string base = type.substr(0, type.find(';'));
  const bool is_html = is_among(base, "text/html application/xhtml+xml");
  if (!is_html && !is_among(base, "text/plain text/markdown")) return std::nullopt;
  if (const std::size_t at = past(type, 0, "charset="); at < type.size()) {
    charset = type.substr(at, type.find(';', at) - at);
  }
  UErrorCode status = U_ZERO_ERROR;
  std::int32_t mark = 0;
  const char* marked = ucnv_detectUnicodeSignature(
      bytes.data(), static_cast<std::int32_t>(bytes.size()), &mark, &status);
  auto text = to_utf8(bytes.substr(mark), marked != nullptr ? marked : charset);
  if (!text || is_document_file(*text) || text->find('\0') != text->npos) return std::nullopt;
  if (is_html) text = html_text(*text);
  return trim(*text).empty() ? std::nullopt : text;
}

}  // namespace clotscan
