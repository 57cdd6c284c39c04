#include "nlp/grammar/hard_wraps.h"

#include <algorithm>

#include "corpora/ascii.h"

namespace clotscan::nlp {
namespace {

constexpr std::size_t widest_page = 132;
constexpr auto npos = std::string_view::npos;

// Whether a line has columns. One double space is a slip, and those after a full stop or a colon
// are a typist's habit.
bool is_tabular(std::string_view line) {
  line.remove_prefix(std::min(line.size(), line.find_first_not_of(" \t")));
  line = line.substr(0, line.find_last_not_of(' ') + 1);
  if (line.find('|') != npos || line.find('\t') != npos) return true;
  int spare_spaces = 0;
  for (std::size_t at = line.find("  "); at != npos; at = line.find("  ", at + 1)) {
    spare_spaces += line[at - 1] != '.' && line[at - 1] != ':' ? 1 : 0;
  }
  return spare_spaces >= 2;
}

}  // namespace

HardWraps::HardWraps(std::string_view text) : text_(text), has_stops_(text.find('.') != npos) {
  for (std::size_t begin = 0; begin < text.size() && width_ <= widest_page;) {
    const std::size_t end = std::min(text.size(), text.find('\n', begin));
    width_ = std::max(width_, end - begin);
    begin = end + 1;
  }
}

std::string_view HardWraps::line_at(std::size_t offset, std::size_t reach) const {
  const std::size_t from = offset - std::min(offset, reach);
  const std::size_t begin = from + (text_.substr(from, offset - from).rfind('\n') + 1);
  const std::string_view after = text_.substr(offset, reach);
  return text_.substr(begin, offset - begin + std::min(after.size(), after.find('\n')));
}

bool HardWraps::is_full(const LineEnd& end, std::size_t slack) const {
  if (width_ > widest_page) return false;
  const std::size_t length = line_length(end.offset, widest_page);
  return length >= 30 && length + 1 + (end.next.end - end.next.begin) + slack >= width_;
}

// A bullet, a list's number, a "Label:" or a table's row.
bool HardWraps::starts_item(const LineEnd& end) const {
  const std::string_view line = line_at(end.next.begin, widest_page);
  const std::string_view rest = text_.substr(end.next.end, 2);
  if (end.next.kind == TokenKind::number) {
    return rest.starts_with(')') || (rest.starts_with('.') && !is_digit(rest.back()));
  }
  if (end.next.kind == TokenKind::mark) return text_[end.next.begin] != '(';
  const std::size_t colon = line.find_first_of(":.,");
  const bool labelled = colon < 32 && line[colon] == ':' && !is_lower(text_[end.next.begin]);
  return labelled || is_tabular(line);
}

bool HardWraps::wraps_after_stop(const LineEnd& end) const {
  return !end.blank_line && width_ >= 60 && width_ <= 82 &&
         (end.next_classes & WordClass::opener) == 0 && is_full(end, 0) && !starts_item(end);
}

bool HardWraps::wraps(const LineEnd& end) const {
  const Word& last = end.earlier.back();
  const char last_char = text_[last.begin];
  const bool next_connects = (end.next_classes & WordClass::connective) != 0;
  const bool lower_next =
      is_lower(text_[end.next.begin]) || (end.next.kind == TokenKind::syllable && next_connects);
  // The "No" of "Thrombus: No" is an answer, and leads nowhere.
  const bool is_answer =
      last.before == Break::cell ||
      (end.earlier.size() > 1 &&
       std::string_view(":=-?").find(text_[end.earlier[end.earlier.size() - 2].begin]) != npos);
  const bool unfinished =
      last_char == ',' || ((last.classes & WordClass::connective) != 0 && !is_answer);
  if (end.blank_line) return unfinished && lower_next;
  const bool title_case =
      end.next.kind == TokenKind::word && !lower_next && is_lower(text_[end.next.end - 1]);
  if (last_char == ':' || (title_case && !unfinished) || starts_item(end)) return false;
  if (unfinished) return true;

  const std::string_view line = line_at(end.offset, widest_page);
  if (is_tabular(line)) return false;
  const bool opener = (end.next_classes & WordClass::opener) != 0;
  if (lower_next) {
    if (opener) return width_ >= 60 && is_full(end, 0) && has_stops_;
    return next_connects || is_full(end, width_ / 4);
  }

  // The first line in capitals is a title.
  const bool first_line = line.data() == text_.data() && line.find_first_of(".:,") == npos &&
                          (end.earlier.front().classes & WordClass::opener) == 0;
  return !opener && !first_line && width_ >= 50 && is_full(end, 8) &&
         end.next.kind != TokenKind::syllable && last.kind != TokenKind::syllable &&
         last_char != ')';
}

}  // namespace clotscan::nlp
