// JSON Lines and JSON arrays: each object is a row, and its keys are the columns.
#include <simdjson.h>

#include <deque>
#include <optional>
#include <unordered_map>
#include <utility>

#include "corpora/error.h"
#include "corpora/table/cell_text.h"
#include "corpora/table/header.h"
#include "corpora/table/json_objects.h"
#include "corpora/table/row_source.h"

namespace clotscan {
namespace {

namespace json = simdjson::ondemand;

// The objects that start within so many bytes say which columns there are.
constexpr std::size_t sample_bytes = 8 << 20;
// Each column's name repeats the keys around it, so one long key could fill the memory.
constexpr std::size_t longest_key_path = 4096;

class JsonSource final : public RowSource {
 public:
  JsonSource(TextStream text, const TableOptions& options)
      : text_(std::move(text)), sought_(options) {
    name = text_.bytes().name();
    std::vector<std::string_view> row;
    while (objects_.passed() < sample_bytes && read_object(row)) {
    }
    sampling_ = false;
    objects_.restart();
  }

  bool next(std::vector<std::string_view>& row) override {
    objects_.consume();
    return read_object(row);
  }

  [[nodiscard]] std::string place() const override { return objects_.place(); }

  [[nodiscard]] Progress progress() const override { return text_.bytes().progress(); }

 private:
  bool read_object(std::vector<std::string_view>& row) {
    const std::string_view object = objects_.next();
    if (object.empty()) return false;
    row.assign(columns.size(), {});
    joined_.clear();
    try {
      json::document document =
          parser_.iterate(object.data(), object.size(), object.size() + simdjson::SIMDJSON_PADDING);
      path_.clear();
      read_fields(document.get_object(), row);
    } catch (const simdjson::simdjson_error&) {
      objects_.refuse_syntax();
    }
    return true;
  }

  // The keys of an inner object become columns such as "patient.id".
  void read_fields(json::object object, std::vector<std::string_view>& row) {
    const std::size_t outer = path_.size();
    for (json::field field : object) {
      path_.resize(outer);
      path_ += std::string_view(field.unescaped_key(true));
      if (path_.size() > longest_key_path) {
        throw InputError("{}: a key, with those around it, is longer than {} bytes; shorten it",
                         place(), longest_key_path);
      }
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
      objects_.refuse_syntax();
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

  TextStream text_;
  JsonObjects objects_{text_};
  SoughtNames sought_;
  json::parser parser_;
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
