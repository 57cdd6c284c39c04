#include "corpora/table/csv_splitter.h"

#include <hwy/highway.h>

#include <bit>
#include <cstring>

#include "corpora/table/table_reader.h"

namespace clotscan {
namespace {

std::size_t skip_spaces(std::string_view text, std::size_t at) {
  while (at < text.size() && text[at] == ' ') ++at;
  return at;
}

bool is_at(std::string_view text, std::size_t at, char wanted) {
  return at < text.size() && text[at] == wanted;
}

// Most rows of a table of numbers are short cells without quotes, where a search for each cell's
// end costs more than the cell. This takes such cells from 64 bytes at a time, and moves `at` past
// them. True if it has taken the row and its line end; otherwise a cell starts at `at`.
bool take_plain_cells(std::string_view text, char delimiter, std::size_t& at,
                      std::vector<std::string_view>& cells) {
  namespace hn = hwy::HWY_NAMESPACE;
  constexpr std::size_t width = 64;
  constexpr std::size_t lanes = 16;
  const hn::FixedTag<std::uint8_t, lanes> tag;
  const char* const data = text.data();
  std::size_t start = 0;
  for (std::size_t block = 0; block + width < text.size() && cells.size() + width < max_columns;
       block += width) {
    std::uint64_t others = 0;
    std::uint64_t delimiters = 0;
    for (std::size_t lane = 0; lane < width; lane += lanes) {
      const auto bytes = hn::LoadU(tag, reinterpret_cast<const std::uint8_t*>(data + block + lane));
      const auto is = [&](char c) { return hn::Eq(bytes, hn::Set(tag, c)); };
      others |= hn::BitsFromMask(tag, hn::Or(is('"'), hn::Or(is('\n'), is('\r')))) << lane;
      delimiters |= hn::BitsFromMask(tag, is(delimiter)) << lane;
    }
    delimiters &= (others - 1) & ~others;
    for (; delimiters != 0; delimiters &= delimiters - 1) {
      const std::size_t stop = block + std::countr_zero(delimiters);
      cells.emplace_back(data + start, stop - start);
      start = stop + 1;
    }
    if (others == 0) continue;
    const std::size_t stop = block + std::countr_zero(others);
    if (data[stop] == '"') break;
    cells.emplace_back(data + start, stop - start);
    at = stop + (data[stop] == '\r' && data[stop + 1] == '\n' ? 2 : 1);
    return true;
  }
  at = start;
  return false;
}

}  // namespace

CsvSplitter::Outcome CsvSplitter::split(std::string_view text, bool ended,
                                        std::vector<std::string_view>& cells) {
  cells.clear();
  std::size_t at = 0;
  if (take_plain_cells(text, stops_[0], at, cells)) {
    length_ = at;
    return Outcome::row;
  }
  return split_rest(text, at, ended, cells);
}

CsvSplitter::Outcome CsvSplitter::split_rest(std::string_view text, std::size_t at, bool ended,
                                             std::vector<std::string_view>& cells) {
  doubled_.clear();
  for (;; ++at) {
    std::string_view cell;
    bool doubled = false;
    if (const std::size_t open = skip_spaces(text, at); is_at(text, open, '"')) {
      std::size_t close = text.find('"', open + 1);
      for (; close != text.npos && is_at(text, close + 1, '"'); close = text.find('"', close + 2)) {
        doubled = true;
      }
      if (close == text.npos) return ended ? Outcome::unclosed_quote : Outcome::needs_more;
      cell = text.substr(open + 1, close - open - 1);
      at = skip_spaces(text, close + 1);
      if (next_stop(text, at) != at) return Outcome::unclosed_quote;
    } else {
      cell = text.substr(at, next_stop(text, at) - at);
      at += cell.size();
    }
    if (cells.size() <= max_columns) {
      if (doubled) doubled_.push_back(cells.size());
      cells.push_back(cell);
    }
    if (at == text.size() || text[at] == '\n' || text[at] == '\r') break;
  }

  // The last byte may be half of a CRLF or of a doubled quote.
  if (at + 1 >= text.size() && !ended) return Outcome::needs_more;
  if (is_at(text, at, '\r')) ++at;
  length_ = is_at(text, at, '\n') ? at + 1 : at;
  undo_doubled_quotes(cells);
  return Outcome::row;
}

std::size_t CsvSplitter::next_stop(std::string_view text, std::size_t from) const {
  for (std::size_t at = from;; ++at) {
    at += std::strcspn(text.data() + at, stops_.data());
    if (at == text.size() || text[at] != '\0') return at;
  }
}

void CsvSplitter::undo_doubled_quotes(std::vector<std::string_view>& cells) {
  if (doubled_.empty()) return;
  if (keeps_ == Keeps::every_row || unescaped_.empty()) unescaped_.emplace_front();
  std::string& unescaped = unescaped_.front();
  unescaped.clear();
  unescaped.reserve(length_);  // So that appending moves no earlier cell.
  for (const std::size_t column : doubled_) {
    const std::size_t start = unescaped.size();
    std::string_view rest = cells[column];
    for (auto quote = rest.find('"'); quote != rest.npos; quote = rest.find('"')) {
      unescaped += rest.substr(0, quote + 1);
      rest.remove_prefix(quote + 2);
    }
    unescaped += rest;
    cells[column] = std::string_view(unescaped).substr(start);
  }
}

}  // namespace clotscan
