// The clots of one positive report, from its findings and its class.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tools/audit/examination.h"

namespace clotscan::audit {

// Findings that the label contradicts are left out. A clot that only the label asserts takes
// `evidence` as its sentence.
std::vector<Clot> find_clots(Label label, std::span<const nlp::Finding> findings,
                             std::string_view text, const std::string& evidence);

}  // namespace clotscan::audit
