// Drafts the question that a coder sends to the clinician. It quotes the report, names no code,
// and offers answers in both directions, so that it does not lead.
#pragma once

#include <string>

#include "tools/audit/audit.h"
#include "tools/audit/shown_clots.h"

namespace clotscan::audit {

struct QueryTopics {
  const ShownClot* clot = nullptr;      // One whose diagnosis the codes do not reflect.
  const Examination* strain = nullptr;  // A report of right heart strain.
};

// From the rest of `audit`. Empty if there is nothing to ask.
std::string draft_query(const Audit& audit, const QueryTopics& topics);

}  // namespace clotscan::audit
