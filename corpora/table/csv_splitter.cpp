#include "corpora/table/csv_splitter.h"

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

}  // namespace

CsvSplitter::Outcome CsvSplitter::split(std::string_view text, bool ended,
                                        std::vector<std::string_view>& cells) {
  cells.clear();
  doubled_.clear();
  std::size_t at = 0;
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
  unescaped_.clear();
  unescaped_.reserve(length_);  // So that appending moves no earlier cell.
  for (const std::size_t column : doubled_) {
    const std::size_t start = unescaped_.size();
    std::string_view rest = cells[column];
    for (auto quote = rest.find('"'); quote != rest.npos; quote = rest.find('"')) {
      unescaped_ += rest.substr(0, quote + 1);
      rest.remove_prefix(quote + 2);
    }
    unescaped_ += rest;
    cells[column] = std::string_view(unescaped_).substr(start);
  }
}

}  // namespace clotscan
