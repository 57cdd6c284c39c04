// The API sends only the findings that a person changed, at code points. The workspace keeps the
// whole list, at bytes.
#pragma once

#include <span>
#include <vector>

#include "tools/server/http/json.h"
#include "tools/workspace/reports.h"

namespace clotscan::server {

inline constexpr std::size_t most_corrections = 200;

// The report's findings, with these changes. Where several findings share their words, as in "the
// femoral and popliteal veins", the corrections for those words go to them in turn.
std::vector<nlp::Finding> apply_corrections(const workspace::StoredReport& stored,
                                            std::span<const Fields> corrections);

// The reverse: what apply_corrections needs to give `corrected`.
Json corrections_json(const workspace::StoredReport& stored,
                      std::span<const nlp::Finding> corrected);

}  // namespace clotscan::server
