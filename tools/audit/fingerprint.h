// A number that changes when an encounter's evidence does.
#pragma once

#include <fmt/format.h>

#include <span>

#include "tools/audit/audit.h"

namespace clotscan::audit {

// Workspaces hold these numbers beside decisions, so what goes into one must not change: every
// decision would reopen. It is a sum of FNV-1a hashes, in which order does not count.
inline std::uint64_t fingerprint(const Audit& audit, std::span<const Examination* const> reports) {
  std::uint64_t sum = 0;
  const auto add = [&](std::string_view fact) {
    std::uint64_t hash = 0xcbf29ce484222325;
    for (const char c : fact) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3;
    sum += hash;
  };
  add(fmt::format("{} {}", name(audit.status), name(audit.imaging)));
  for (const Code& code : audit.recorded) add(fmt::format("code {} {}", code.code, name(code.poa)));
  for (const Examination* report : reports) {
    if (report->label == Label::no_vte && report->review_reason.empty()) continue;
    add(fmt::format("report {} {}", report->report_id, report->label ? name(*report->label) : ""));
    for (const Clot& clot : report->clots) {
      add(fmt::format("clot {} {} {} {} {}", report->report_id, name(vessel(clot.site)),
                      name(clot.side), name(clot.acuity), clot.hedged));
    }
  }
  return sum;
}

}  // namespace clotscan::audit
