// The distinct clots that an encounter's reports show, and the codes that they support.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "tools/audit/code_table.h"
#include "tools/audit/examination.h"

namespace clotscan::audit {

// On one side and of one acuity: a bilateral or an acute on chronic clot is two.
struct ShownClot {
  Site site = Site::any_deep_vein;
  nlp::Side side = nlp::Side::none;
  nlp::Acuity acuity = nlp::Acuity::unspecified;
  bool hedged = false;
  const Examination* report = nullptr;  // The first that shows it so,
  const Clot* source = nullptr;         // and where.

  [[nodiscard]] bool is_superficial() const { return nlp::is_superficial(vessel(site)); }
  [[nodiscard]] bool is_chronic() const { return acuity == nlp::Acuity::chronic; }
};

// Leaves out each mention that another tells more exactly. The gravest and surest come first.
// `reports` are in order of time.
std::vector<ShownClot> merge_clots(std::span<const Examination* const> reports, bool with_hedged);

std::vector<const CodeEntry*> suggest_codes(std::span<const ShownClot> clots, Edition edition,
                                            std::optional<std::chrono::local_days> day,
                                            const CodeTable& codes);

}  // namespace clotscan::audit
