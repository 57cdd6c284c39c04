#include "models/evaluation/answer.h"

#include <fmt/ranges.h>

#include <utility>

#include "corpora/error.h"
#include "corpora/table/table_reader.h"
#include "models/class_names.h"
#include "models/evidence.h"

namespace clotscan::models {
namespace {

using nlp::Acuity;
using nlp::Side;

template <typename Value>
using Spelling = std::pair<std::string_view, Value>;

constexpr Spelling<Side> sides[]{
    {"left", Side::left}, {"right", Side::right},     {"bilateral", Side::bilateral},
    {"none", Side::none}, {"l", Side::left},          {"lt", Side::left},
    {"r", Side::right},   {"rt", Side::right},        {"both", Side::bilateral},
    {"n/a", Side::none},  {"unspecified", Side::none}};
constexpr Spelling<Acuity> acuities[]{{"acute", Acuity::acute},
                                      {"chronic", Acuity::chronic},
                                      {"acute_on_chronic", Acuity::acute_on_chronic},
                                      {"unspecified", Acuity::unspecified},
                                      {"none", Acuity::none},
                                      {"n/a", Acuity::none}};
constexpr Spelling<bool> flags[]{{"true", true}, {"false", false}, {"yes", true}, {"no", false},
                                 {"y", true},    {"n", false},     {"1", true},   {"0", false}};

// The messages never quote a cell: in the wrong column, it could be a patient's text.
template <typename Value>
std::optional<Value> parse_cell(std::string_view column, std::string_view cell,
                                std::span<const Spelling<Value>> spellings) {
  if (fold_white_space(cell).empty()) return std::nullopt;
  const std::string key = column_key(cell);
  for (const auto& [spelling, value] : spellings) {
    if (column_key(spelling) == key) return value;
  }
  std::vector<std::string_view> known;
  for (const auto& spelling : spellings) known.push_back(spelling.first);
  throw InputError("the {0} cell is none of {1}; correct it, or pass --{0}-column none", column,
                   fmt::join(known, ", "));
}

std::optional<std::size_t> parse_class(std::string_view cell,
                                       std::span<const std::string> classes) {
  const std::string label = fold_white_space(cell);
  if (label.empty()) return std::nullopt;
  const std::optional<std::size_t> found = find_class(label, classes);
  if (!found) {
    throw InputError("the label is none of {}; correct it, or name another column with {}",
                     fmt::join(classes, ", "), "--label-column");
  }
  return found;
}

}  // namespace

Answer parse_answer(const AnswerCells& cells, std::span<const std::string> classes) {
  return {.label = parse_class(cells.label, classes),
          .side = parse_cell<Side>("side", cells.side, sides),
          .acuity = parse_cell<Acuity>("acuity", cells.acuity, acuities),
          .needs_review = parse_cell<bool>("review", cells.review, flags)};
}

}  // namespace clotscan::models
