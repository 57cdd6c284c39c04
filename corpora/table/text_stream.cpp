#include "corpora/table/text_stream.h"

#include <simdjson.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>
#include <unicode/utf8.h>

#include <cstdint>
#include <utility>

#include "corpora/error.h"

namespace clotscan {
namespace {

std::size_t count_of(char wanted, std::string_view text) {
  std::size_t count = 0;
  constexpr std::size_t stretch = 240;  // Its sum fits a byte, which vectorises best.
  for (std::size_t at = 0; at < text.size(); at += stretch) {
    std::uint8_t part = 0;
    for (const char c : text.substr(at, stretch)) part += c == wanted ? 1 : 0;
    count += part;
  }
  return count;
}

std::size_t first_invalid_utf8(std::string_view text) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  std::size_t valid = 0;
  for (std::size_t next = 0; next < text.size(); valid = next) {
    UChar32 character = 0;
    // NOLINTNEXTLINE(bugprone-inc-dec-in-conditions): inside ICU's macro.
    U8_NEXT(bytes, next, text.size(), character);
    if (character < 0) break;
  }
  return valid;
}

}  // namespace

bool is_utf8(std::string_view bytes) { return simdjson::validate_utf8(bytes); }

TextStream::TextStream(ByteStream bytes, const std::string& encoding, Unnamed unnamed)
    : bytes_(std::move(bytes)),
      encoding_(encoding.empty() ? "UTF-8" : encoding),
      converter_(nullptr, ucnv_close) {
  const std::string& head = bytes_.head();
  UErrorCode status = U_ZERO_ERROR;
  const char* marked = ucnv_detectUnicodeSignature(
      head.data(), static_cast<std::int32_t>(head.size()), nullptr, &status);
  if (marked != nullptr && std::string_view(marked).starts_with("UTF")) encoding_ = marked;
  raw_ = unnamed == Unnamed::raw && encoding.empty() && marked == nullptr;
  if (ucnv_compareNames(encoding_.c_str(), "UTF-8") != 0) {
    converter_.reset(ucnv_open(encoding_.c_str(), &status));
    if (!converter_) {
      throw UsageError("--encoding {} is not known; try windows-1252, cp949 or utf-16le",
                       encoding_);
    }
    ucnv_setToUCallBack(converter_.get(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr,
                        &status);
  }

  constexpr std::string_view mark = "\uFEFF";
  const std::string_view start = fill(mark.size());
  if (start.starts_with(mark)) consume(mark.size());
  // UTF-16 without a mark would pass as UTF-8, with a NUL beside every letter.
  if (count_of('\0', start.substr(0, 16)) > 1) refuse(0);
  if (start.find('\n') == start.npos && start.find('\r') != start.npos) line_end_ = '\r';
}

std::string_view TextStream::fill(std::size_t count) {
  if (ended_ || pending().size() >= count) return pending();
  lines_before_ = line() - 1;
  text_.erase(0, std::exchange(start_, 0));
  while (!ended_ && text_.size() < count) converter_ ? read_converted() : read_utf8();
  text_.reserve(text_.size() + simdjson::SIMDJSON_PADDING);
  return pending();
}

void TextStream::read_utf8() {
  const std::size_t checked = text_.size();
  text_ += undecoded_;
  ended_ = !bytes_.read(text_);
  if (raw_) return;
  // A character that the piece cuts in two waits for the next piece. ICU counts back below zero.
  auto whole = std::ssize(text_);
  if (!ended_) U8_TRUNCATE_IF_INCOMPLETE(text_, static_cast<std::ptrdiff_t>(checked), whole);
  undecoded_.assign(text_, whole);
  text_.resize(whole);
  const std::string_view piece = std::string_view(text_).substr(checked);
  if (!is_utf8(piece)) refuse(checked + first_invalid_utf8(piece));
}

void TextStream::read_converted() {
  undecoded_.clear();
  ended_ = !bytes_.read(undecoded_);
  const char* from = undecoded_.data();
  // No encoding gives more than two UTF-16 units for a byte.
  std::u16string units((2 * undecoded_.size()) + 16, u'\0');
  char16_t* to = units.data();
  UErrorCode status = U_ZERO_ERROR;
  ucnv_toUnicode(converter_.get(), &to, to + units.size(), &from, from + undecoded_.size(), nullptr,
                 static_cast<UBool>(ended_), &status);
  icu::UnicodeString(0, units.data(), static_cast<std::int32_t>(to - units.data()))
      .toUTF8String(text_);
  if (U_FAILURE(status)) refuse(text_.size());
}

std::size_t TextStream::line(std::size_t position) const {
  return lines_before_ + count_of(line_end_, std::string_view(text_).substr(0, start_ + position)) +
         1;
}

void TextStream::refuse(std::size_t position) const {
  throw InputError(
      "{}, line {}: the bytes are not text in {}; name the file's encoding with "
      "--encoding, such as windows-1252, cp949 or utf-16le",
      bytes_.name(), line(position), encoding_);
}

}  // namespace clotscan
