// Cuts a long report into the windows that BERT reads, and joins their scores again.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "nlp/subwords/encoder.h"

namespace clotscan::models::neural {

struct Windowing {
  std::size_t tokens = 256;  // In a window, with its two marks.
  bool cut = false;          // Only the first window is read, as in the study.
  // The class of a report that says nothing. A report's score for each class is its greatest lead
  // over this one in any window, so that filler cannot outvote a finding.
  std::size_t background = 0;
};

using Window = std::vector<nlp::TokenId>;

// At least one. They are of about equal length, and overlap so that no phrase is only seen cut.
std::vector<Window> split_into_windows(std::string_view text, const nlp::SubwordEncoder& encoder,
                                       const Windowing& windowing);

}  // namespace clotscan::models::neural
