#include "corpora/feeds/report_text.h"

#include <algorithm>
#include <array>
#include <functional>
#include <utility>

#include "corpora/ascii.h"
#include "corpora/feeds/feed_file.h"
#include "corpora/feeds/incomplete.h"
#include "corpora/table/cell_text.h"

namespace clotscan {
namespace {

// Beside an attachment, a text of up to so many bytes may be only its cover note.
constexpr std::size_t longest_cover_note = 300;
constexpr std::size_t longest_addendum_note = 80;
constexpr std::string_view pointing_words =
    "see refer attached attachment pdf link scanned document viewer pacs view available enclosed "
    "http https 첨부 참조";

struct Section {
  std::string_view heading;
  std::string_view codes;  // HL7's suffixes and LOINC.
  std::string_view words;  // Of names. The first section that fits is taken.
};

constexpr auto sections = std::to_array<Section>({
    {addendum_heading, "ADT ADD 55107-7", "addendum addenda"},
    {"", "GDT 18748-4 18782-3 59776-5", "findings narrative"},
    {impression_heading, "IMP 19005-8 55110-1", "impression impressions conclusion conclusions"},
    {"INDICATION", "55752-0 18785-6 11329-0", "indication indications history reason"},
    {"COMPARISON", "18834-2", "comparison"},
    {"TECHNIQUE", "", "technique"},
    {"RECOMMENDATION", "REC 18783-1", "recommendation recommendations"},
    {"", "", "report interpretation"},
    {"INDICATION", "", "clinical"},
    {"", "", "text"},
});

// Whether its first word, after any stars or dashes, is `heading` in any case.
bool opens_with(std::string_view text, std::string_view heading) {
  text.remove_prefix(std::ranges::find_if(text, is_alphanumeric) - text.begin());
  return std::ranges::equal(text.substr(0, heading.size()), heading, {}, to_upper);
}

std::string without_spaces(std::string_view text) {
  std::string rest(text);
  std::erase_if(rest, [](char c) { return c == ' ' || (c >= '\t' && c <= '\r'); });
  return rest;
}

}  // namespace

bool has_word(std::string_view text, std::string_view words) {
  std::string word;
  for (const char c : text) {
    if (is_alphanumeric(c) || !is_ascii(c)) {
      word += to_lower(c);
    } else if (is_among(word, words)) {
      return true;
    } else {
      word.clear();
    }
  }
  return is_among(word, words);
}

bool has_words_of(std::string_view text, std::string_view part) {
  if (text.empty()) return trim(part).empty();
  const std::string all = without_spaces(text);
  const std::string sought = without_spaces(part);
  return std::search(all.begin(), all.end(),
                     std::boyer_moore_searcher(sought.begin(), sought.end())) != all.end();
}

std::optional<std::string_view> section_heading(std::string_view code, std::string_view name) {
  for (const Section& section : sections) {
    if (is_among(code, section.codes)) return section.heading;
  }
  // "Report with comparison" holds the findings too.
  if (has_word(name, "report interpretation") && has_word(name, "with and")) return "";
  for (const Section& section : sections) {
    if (has_word(name.empty() ? code : name, section.words)) return section.heading;
  }
  return std::nullopt;
}

void ReportText::add(std::string_view heading, std::string_view lines, bool is_prose) {
  if (trim(lines).empty()) {
    if (!text_.empty()) text_ += '\n';
    return;
  }
  if (std::exchange(heading_, heading) != heading) {
    const std::string_view shown = heading.empty() ? "FINDINGS" : heading;
    if (!text_.empty() && !text_.ends_with("\n\n")) text_ += '\n';
    if (!opens_with(lines, shown)) text_.append(shown) += ":\n";
  }
  text_.append(lines) += '\n';
  has_prose_ = has_prose_ || (is_prose && (heading.empty() || heading == impression_heading ||
                                           heading == addendum_heading));
  has_other_than_addenda_ = has_other_than_addenda_ || heading != addendum_heading;
}

// Some systems put an addendum above the report that it amends.
bool ReportText::is_addendum() const {
  if (!opens_with(text_, addendum_heading)) return false;
  if (!has_other_than_addenda_) return true;
  const std::string small = lowered(text_);
  const auto has_heading = [&](const std::string& word) {
    return small.find(word + ':') != small.npos || small.find(word + '\n') != small.npos;
  };
  return !has_heading("findings") || !(has_heading("impression") || has_heading("conclusion"));
}

void ReportText::finish(FeedRecord& report) {
  text_.erase(text_.find_last_not_of(" \t\r\n") + 1);
  report.is_addendum = is_addendum();
  const std::size_t longest = report.is_addendum ? longest_addendum_note : longest_cover_note;
  if (has_unread_ &&
      (!has_prose_ || (text_.size() <= longest && has_word(text_, pointing_words)))) {
    const std::string line = incomplete_line(attachment_cause);
    text_ = text_.empty() ? line : line + "\n\n" + text_;
  }
  report.text = std::move(text_);
}

}  // namespace clotscan
