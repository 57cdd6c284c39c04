// The right answer for a report, read from cells as people fill them in.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "nlp/reading.h"

namespace clotscan::models {

struct AnswerCells {
  std::string_view label;
  std::string_view side;
  std::string_view acuity;
  std::string_view review;
};

// What an empty cell leaves unset is not scored.
struct Answer {
  std::optional<std::size_t> label;  // Its place among the classes.
  std::optional<nlp::Side> side;
  std::optional<nlp::Acuity> acuity;
  std::optional<bool> needs_review;
};

// Throws InputError, without a place, for a cell that is none of the values that it may hold.
Answer parse_answer(const AnswerCells& cells, std::span<const std::string> classes);

}  // namespace clotscan::models
