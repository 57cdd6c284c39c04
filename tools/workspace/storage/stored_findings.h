// Findings as they are stored: one a line, with names, so that enumerators may be reordered.
//
//   vessel side acuity certainty change section review marks begin end begin end
//
// Marks add 1 for saddle, 2 for catheter, 4 for right heart strain and 8 for overruled. The spans,
// in bytes, are those of the words and of their sentence.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "nlp/reading.h"

namespace clotscan::workspace {

std::string encode_findings(std::span<const nlp::Finding> findings);
std::vector<nlp::Finding> decode_findings(std::string_view text);

}  // namespace clotscan::workspace
