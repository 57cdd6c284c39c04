#include "corpora/table/json_objects.h"

#include <cstring>

#include "corpora/error.h"
#include "corpora/table/table_reader.h"

namespace clotscan {
namespace {

constexpr std::size_t max_depth = 64;

// The position of the quote that closes the string opened at `at`, or npos.
std::size_t end_of_string(std::string_view text, std::size_t at) {
  do {
    at = text.find('"', at + 1);
  } while (at != text.npos && (at - text.find_last_not_of('\\', at - 1)) % 2 == 0);
  return at;
}

}  // namespace

std::string_view JsonObjects::next() {
  if (!find_start()) return {};
  while (!find_end()) text_.grow();
  return text_.pending().substr(at_.start, at_.end - at_.start);
}

std::string JsonObjects::place() const {
  const std::string line = fmt::format("{}, line {}", text_.bytes().name(), text_.line(at_.start));
  return at_.in_array ? fmt::format("{} (object {})", line, at_.objects) : line;
}

bool JsonObjects::find_start() {
  ++at_.objects;
  for (at_.start = at_.end; at_.start < text_.fill(at_.start + 1).size(); ++at_.start) {
    const char c = text_.pending()[at_.start];
    if (c == '{') return true;
    if (c == (at_.in_array ? ']' : '[')) {
      at_.in_array = !at_.in_array;
    } else if (std::string_view(" \t\r\n,").find(c) == std::string_view::npos ||
               at_.start - at_.end > max_row_bytes) {
      throw InputError(
          "{}: not a JSON object; give one object for each row, on lines of their "
          "own or in one array",
          place());
    }
  }
  if (at_.in_array) throw InputError("{}: the array is cut short; copy the file again", place());
  return false;
}

bool JsonObjects::find_end() {
  const std::string_view text = text_.pending();
  std::size_t depth = 0;
  for (std::size_t at = at_.start; at < text.size(); ++at) {
    at += std::strcspn(text.data() + at, "\"{}[]");
    if (at == text.size() || at - at_.start > max_row_bytes) break;
    if (text[at] == '"') {
      at = end_of_string(text, at);
      if (at == text.npos) break;
    } else if (text[at] == '{' || text[at] == '[') {
      if (++depth > max_depth) {
        throw InputError("{}: nested more than {} deep; look for a bracket that is not closed",
                         place(), max_depth);
      }
    } else if (--depth == 0) {
      at_.end = at + 1;
      return true;
    }
  }
  if (text.size() - at_.start > max_row_bytes) {
    throw InputError(
        "{}: the object is longer than {} MiB; give one object for each row, and "
        "close its quotes and brackets",
        place(), max_row_bytes >> 20);
  }
  if (text_.ended()) refuse_syntax();
  return false;
}

void JsonObjects::refuse_syntax() const {
  throw InputError(
      "{}: the object is not valid JSON; check its quotes, commas and brackets, and "
      "write a line break in text as \\n",
      place());
}

}  // namespace clotscan
