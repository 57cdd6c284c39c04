// Holds the clots that imaging shows against the codes that were recorded.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "tools/audit/audit.h"
#include "tools/audit/shown_clots.h"

namespace clotscan::audit {

struct RecordedCode {
  std::string code;  // With its dot. It may be longer than its entry's.
  const CodeEntry* entry = nullptr;
  Poa poa = Poa::not_given;
};

// Whether the code could be that of such a clot. What the report leaves open contradicts nothing.
bool agrees(const CodeEntry& code, Site site, nlp::Side side, nlp::Acuity acuity);

// The last of `reports` to clear the code's site, if between them they clear each of its sides.
const Examination* find_negative(const CodeEntry& code,
                                 std::span<const Examination* const> reports);

struct Comparison {
  Status status = Status::coded;    // Or missed, or mismatch.
  const ShownClot* clot = nullptr;  // The one that the status is about.
  std::vector<std::string> reasons;
};

// There must be some clots.
Comparison compare(std::span<const ShownClot> clots, std::span<const RecordedCode> codes,
                   std::span<const Examination* const> reports);

// "acute thrombus in the left popliteal vein"
std::string describe(const ShownClot& clot);

}  // namespace clotscan::audit
