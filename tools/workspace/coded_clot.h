// What a diagnosis code says of clots, in the terms of the risk models.
#pragma once

#include "models/risk/warning/stay_reader.h"
#include "tools/audit/code_table.h"

namespace clotscan::workspace {

inline risk::warning::CodedClot clot_of(const audit::CodeTable& codes, const Diagnosis& diagnosis) {
  using audit::Region;
  using risk::warning::CodedClot;
  const std::string& code = diagnosis.code;
  if (code.starts_with("Z8671") || code == "V1251" || code == "V1255") return CodedClot::past;
  const audit::CodeEntry* entry = codes.find(diagnosis);
  if (entry == nullptr || !entry->is_current_vte()) return CodedClot::none;
  const audit::Sites superficial =
      sites_in(Region::superficial_leg) | audit::parse_sites("all_superficial_arm").value();
  const audit::Sites sites = (entry->sites != 0 ? entry->sites : entry->agreeable) & ~superficial;
  if (sites == 0) return CodedClot::none;
  if (entry->acuity == nlp::Acuity::chronic) return CodedClot::past;
  const audit::Sites limbs = sites_in(Region::deep_leg) | sites_in(Region::upper_body);
  return (sites & ~limbs) == 0 ? CodedClot::dvt : CodedClot::other;
}

}  // namespace clotscan::workspace
