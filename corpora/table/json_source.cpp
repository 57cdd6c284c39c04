// JSON Lines and JSON arrays: each object is a row, and its keys are the columns.
#include <simdjson.h>

#include <cstring>
#include <deque>
#include <optional>
#include <unordered_map>
#include <utility>

#include "corpora/error.h"
#include "corpora/table/cell_text.h"
#include "corpora/table/header.h"
#include "corpora/table/row_source.h"

namespace clotscan {
namespace {

namespace json = simdjson::ondemand;

// The objects that start within so many bytes say which columns there are.
constexpr std::size_t sample_bytes = 8 << 20;
constexpr std::size_t max_depth = 64;

// The position of the quote that closes the string opened at `at`, or npos.
std::size_t end_of_string(std::string_view text, std::size_t at) {
  do {
    at = text.find('"', at + 1);
  } while (at != text.npos && (at - text.find_last_not_of('\\', at - 1)) % 2 == 0);
  return at;
}

class JsonSource final : public RowSource {
 public:
  JsonSource(TextStream text, const TableOptions& options)
      : text_(std::move(text)), sought_(options) {
    name = text_.bytes().name();
    std::vector<std::string_view> row;
    while (at_.end < sample_bytes && read_object(row)) {
    }
    sampling_ = false;
    at_ = {};
  }

  bool next(std::vector<std::string_view>& row) override {
    text_.consume(std::exchange(at_.end, 0));
    return read_object(row);
  }

  [[nodiscard]] std::string place() const override {
    const std::string line = fmt::format("{}, line {}", name, text_.line(at_.start));
    return at_.in_array ? fmt::format("{} (object {})", line, at_.objects) : line;
  }

  [[nodiscard]] Progress progress() const override { return text_.bytes().progress(); }

 private:
  struct Position {
    std::size_t start = 0;  // Of the current object in the pending text.
    std::size_t end = 0;
    std::size_t objects = 0;
    bool in_array = false;
  };

  bool read_object(std::vector<std::string_view>& row) {
    if (!find_start()) return false;
    while (!find_end()) text_.grow();
    row.assign(columns.size(), {});
    joined_.clear();
    const std::size_t length = at_.end - at_.start;
    try {
      json::document document = parser_.iterate(text_.pending().data() + at_.start, length,
                                                length + simdjson::SIMDJSON_PADDING);
      path_.clear();
      read_fields(document.get_object(), row);
    } catch (const simdjson::simdjson_error&) {
      refuse_syntax();
    }
    return true;
  }

  // simdjson streams JSON Lines but not an array, so the objects of both are marked off here.
  bool find_start() {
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

  bool find_end() {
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

  // The keys of an inner object become columns such as "patient.id".
  void read_fields(json::object object, std::vector<std::string_view>& row) {
    const std::size_t outer = path_.size();
    for (json::field field : object) {
      path_.resize(outer);
      path_ += std::string_view(field.unescaped_key(true));
      json::value value = field.value();
      if (value.raw_json_token().starts_with('{')) {
        path_ += '.';
        read_fields(value.get_object(), row);
      } else if (const std::string_view cell = cell_of(value);
                 const auto column = column_of_path()) {
        row.resize(columns.size());
        if (cell.empty()) continue;
        if (!row[*column].empty()) {
          throw InputError("{}: the key \"{}\" comes twice; remove or rename one", place(), path_);
        }
        row[*column] = cell;
      }
    }
  }

  std::string_view cell_of(json::value value) {
    const std::string_view token = trim(value.raw_json_token());
    if (token.starts_with('"')) return value.get_string(true);
    if (token.starts_with('[')) return cell_of_array(value.get_array());
    // Python writes a missing number as NaN.
    if (token == "null" || token == "NaN") return {};
    const bool number = token.find_first_not_of("0123456789+-.eE") == token.npos;
    if (!number && token != "true" && token != "false" && !token.ends_with("Infinity"))
      refuse_syntax();
    return token;
  }

  // Strings are the lines of one text. Any other array stays JSON.
  std::string_view cell_of_array(json::array array) {
    std::string& lines = joined_.emplace_back();
    for (json::value element : array) {
      if (!element.raw_json_token().starts_with('"')) {
        array.reset().value();
        return array.raw_json();
      }
      lines.append(std::string_view(element.get_string(true))) += '\n';
    }
    return std::string_view(lines).substr(0, lines.size() - 1);
  }

  std::optional<std::size_t> column_of_path() {
    if (const auto known = by_spelling_.find(path_); known != by_spelling_.end()) {
      return known->second;
    }
    if (by_spelling_.size() > max_columns) {
      throw InputError("{}: more than {} different keys; give one object for each row", place(),
                       max_columns);
    }
    const auto [entry, is_new] = by_key_.try_emplace(column_key(path_));
    if (is_new && sampling_) {
      entry->second = columns.size();
      columns.push_back(path_);
    } else if (is_new && sought_.rank(path_)) {
      throw InputError(
          "{}: the key \"{}\" is in no object of the first {} MiB; add it to the first "
          "object, as null",
          place(), path_, sample_bytes >> 20);
    }
    return by_spelling_[path_] = entry->second;
  }

  [[noreturn]] void refuse_syntax() const {
    throw InputError(
        "{}: the object is not valid JSON; check its quotes, commas and brackets, and "
        "write a line break in text as \\n",
        place());
  }

  TextStream text_;
  SoughtNames sought_;
  json::parser parser_;
  Position at_;
  bool sampling_ = true;
  std::string path_;
  std::deque<std::string> joined_;
  // A key that is first met after the sample has no column.
  std::unordered_map<std::string, std::optional<std::size_t>> by_spelling_;
  std::unordered_map<std::string, std::optional<std::size_t>> by_key_;
};

}  // namespace

std::unique_ptr<RowSource> open_json(TextStream text, const TableOptions& options) {
  return std::make_unique<JsonSource>(std::move(text), options);
}

}  // namespace clotscan
