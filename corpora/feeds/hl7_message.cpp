#include "corpora/feeds/hl7_message.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "corpora/ascii.h"
#include "corpora/error.h"
#include "corpora/feeds/attachment.h"
#include "corpora/feeds/report_text.h"
#include "corpora/table/cell_text.h"
#include "corpora/table/text_stream.h"

namespace clotscan {
namespace {

constexpr std::size_t most_segments = 1'000'000;
constexpr std::size_t longest_escape = 4096;

// Table 0211, where ICU does not know the name. Senders who say Latin-1 or EUC-KR run Windows,
// whose supersets differ from them only in bytes that would be no text.
constexpr auto charsets = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"ascii", ""},
    {"iso ir6", ""},
    {"unicode", ""},
    {"unicode utf-8", ""},
    {"utf-8", ""},
    {"8859/1", "windows-1252"},
    {"iso ir100", "windows-1252"},
    {"iso ir14", "ISO-2022-JP"},
    {"iso ir87", "ISO-2022-JP"},
    {"iso ir159", "ISO-2022-JP-1"},
    {"gb 18030-2000", "GB18030"},
    {"ks x 1001", "windows-949"},
    {"cns 11643-1992", "EUC-TW"},
    {"big-5", "Big5"},
});

std::string icu_name(std::string_view written) {
  std::string name = lowered(std::string(trim(written)));
  for (const auto& [known, own] : charsets) {
    if (name == known) return std::string(own);
  }
  // Such a message was converted before its header could be read at all.
  if (name.starts_with("unicode utf-")) return {};
  return name.starts_with("8859/") ? "ISO-8859-" + name.substr(5) : name;
}

// `text` lies in a string that a NUL ends.
std::size_t line_length(std::string_view text) {
  std::size_t at = 0;
  while (at < text.size() && text[at] != '\r' && text[at] != '\n') {
    at += std::max<std::size_t>(std::strcspn(&text[at], "\r\n"), 1);
  }
  return std::min(at, text.size());
}

}  // namespace

std::string_view piece(std::string_view text, char separator, std::size_t number) {
  for (; number > 1; --number) {
    const std::size_t at = text.find(separator);
    if (at == text.npos) return {};
    text.remove_prefix(at + 1);
  }
  return text.substr(0, text.find(separator));
}

Hl7Segment::Hl7Segment(std::string_view line, char separator) {
  // MSH-1 is the separator itself.
  const bool is_header = line.starts_with("MSH");
  for (std::size_t field = 0; field < kept_fields; field += field == 0 && is_header ? 2 : 1) {
    // Most fields are empty, or too short to repay a call.
    if (line.starts_with(separator)) {
      line.remove_prefix(1);
      continue;
    }
    std::size_t end = 0;
    while (end < 4 && end < line.size() && line[end] != separator) ++end;
    if (end == 4 || end == line.size()) end = line.find(separator, end);
    // Two quotes say that a field is null.
    if (line.substr(0, end) != "\"\"") fields_[field] = line.substr(0, end);
    if (end == line.npos) break;
    line.remove_prefix(end + 1);
  }
}

void Hl7Message::read(std::string_view bytes, bool is_raw) {
  separator_ = bytes[3];
  header_ = segment(bytes.substr(0, line_length(bytes)));
  // No field holds a separator, so it stands for a delimiter that the message does without.
  const std::string marks = std::string(header_[2].substr(0, 4)).append(4, separator_);
  component_ = marks[0];
  repetition_ = marks[1];
  escape_ = marks[2];
  subcomponent_ = marks[3];
  if (!std::ranges::all_of(marks, is_ascii)) {
    throw InputError("MSH-2 has a delimiter that is not ASCII; it is usually ^~\\&");
  }
  decode(bytes, is_raw);
  split(bytes);
  header_ = segment(lines_.front());
}

// Before any splitting, since the second byte of a character in Big5 or Shift JIS may be a "|".
void Hl7Message::decode(std::string_view& bytes, bool is_raw) {
  charset_.clear();
  for (const std::string_view written : repetitions(header_[18])) {
    if (std::string name = icu_name(written); !name.empty()) charset_ = std::move(name);
  }
  const auto is_plain = [&] {
    return std::ranges::all_of(bytes, [](char c) { return is_ascii(c) && c != '\x1B'; });
  };
  if (!is_raw || (charset_.empty() ? is_utf8(bytes) : is_plain())) return;
  auto text = to_utf8(bytes, charset_);
  if (!text || !text->starts_with(bytes.substr(0, 4))) {
    throw InputError(
        "the bytes are not text in {}; name the file's encoding with --encoding, such as "
        "windows-1252 or cp949",
        charset_.empty() ? "UTF-8" : "the character set that MSH-18 names");
  }
  bytes = decoded_ = *std::move(text);
}

void Hl7Message::split(std::string_view text) {
  lines_.clear();
  joined_.clear();
  // So that its views stay valid.
  joined_.reserve(text.size());
  bool is_joined = false;  // The last segment is at the end of joined_.
  const auto is_id = [](char c) { return is_upper(c) || is_digit(c); };
  while (!text.empty()) {
    const std::string_view line = text.substr(0, line_length(text));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    const std::string_view bare = trim(line);
    if (bare.empty()) continue;
    const bool is_segment =
        bare.size() > 3 ? bare[3] == separator_ && std::ranges::all_of(bare.substr(0, 3), is_id)
                        : is_among(bare, "PID PD1 PV1 PV2 ORC NTE TQ1 ADD");
    if (lines_.empty() || (is_segment && !bare.starts_with("ADD"))) {
      lines_.push_back(line.substr(bare.data() - line.data()));
      is_joined = false;
      if (lines_.size() <= most_segments) continue;
      throw InputError("more than {} segments; send fewer orders in a message", most_segments);
    }
    // The segment goes on, in an ADD segment or after a line break that was not escaped.
    std::string_view& last = lines_.back();
    const std::size_t start = joined_.size() - (is_joined ? last.size() : 0);
    if (!std::exchange(is_joined, true)) joined_ += last;
    if (!is_segment) joined_.append("\n") += line;
    if (is_segment && bare.size() > 3) joined_ += line.substr(line.find(separator_) + 1);
    last = std::string_view(joined_).substr(start);
  }
}

std::vector<std::string_view> Hl7Message::repetitions(std::string_view field) const {
  std::vector<std::string_view> all;
  while (!field.empty()) {
    all.push_back(piece(field, repetition_, 1));
    field.remove_prefix(std::min(all.back().size() + 1, field.size()));
  }
  return all;
}

std::string_view Hl7Message::component(std::string_view field, std::size_t number) const {
  return piece(piece(field, repetition_, 1), component_, number);
}

std::string_view Hl7Message::subcomponent(std::string_view part, std::size_t number) const {
  return piece(part, subcomponent_, number);
}

std::string Hl7Message::value(std::string_view field, std::size_t number) const {
  if (field.empty()) return {};
  return text(trim(subcomponent(component(field, number), 1)));
}

std::string Hl7Message::text(std::string_view written) const {
  if (written.find(escape_) == written.npos) {
    std::string plain(written);
    if (written.find(repetition_) != written.npos) std::ranges::replace(plain, repetition_, '\n');
    return plain;
  }
  std::string text;
  std::string bytes;  // Of \X..\ escapes in a row, which may each hold a part of a character.
  for (std::size_t at = 0; at < written.size(); ++at) {
    if (written[at] == escape_) {
      const std::string_view rest = written.substr(at + 1, longest_escape);
      const std::size_t end = rest.find(escape_);
      if (end != rest.npos && add_escape(rest.substr(0, end), bytes, text)) {
        at += end + 1;
        continue;
      }
    }
    if (!bytes.empty()) add_bytes(bytes, text);
    text += written[at] == repetition_ ? '\n' : written[at];
  }
  add_bytes(bytes, text);
  return text;
}

// False if it is none, as between the backslashes of a path.
bool Hl7Message::add_escape(std::string_view code, std::string& bytes, std::string& text) const {
  const auto hex = code.size() > 1 && is_among(code.substr(0, 1), "X C M")
                       ? from_hex(code.substr(1))
                       : std::nullopt;
  if (hex && code[0] == 'X') {
    bytes += *hex;
    return true;
  }
  if (hex && code[0] == 'M' && hex->size() > 1) {
    throw InputError("an escape switches to a multi-byte character set; have it sent in UTF-8");
  }
  add_bytes(bytes, text);
  const std::string command = code.starts_with('.') ? lowered(std::string(code.substr(1, 2))) : "";
  const bool is_command = code.find_first_not_of(" +-0123456789", 3) == code.npos;
  if (const std::size_t mark = std::string_view("FSTREP").find(code);
      code.size() == 1 && mark != code.npos) {
    text += std::array{separator_, component_, subcomponent_, repetition_, escape_, '#'}[mark];
  } else if (is_command && is_among(command, "br sp ce")) {
    text += command == "sp" ? "\n\n" : "\n";
  } else if (is_command && command == "sk") {
    text += ' ';
  } else {
    // What only styles the text. A sender's own \Z..\ stays as it is written.
    return is_among(code, "H N") || (is_command && is_among(command, "fi nf in ti")) ||
           (hex && code[0] == 'C' && hex->size() == 2);
  }
  return true;
}

void Hl7Message::add_bytes(std::string& bytes, std::string& text) const {
  if (bytes.empty()) return;
  const auto decoded = to_utf8(bytes, std::ranges::all_of(bytes, is_ascii) ? "" : charset_);
  // The reader flags a report in which this hides a word that matters.
  text += decoded.value_or("\uFFFD");
  bytes.clear();
}

}  // namespace clotscan
