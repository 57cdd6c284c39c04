// The value, unit and range of a FHIR Observation, or of one of its components.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "corpora/feeds/fhir_node.h"

namespace clotscan {

inline std::string value_of(FhirNode node) {
  const FhirNode quantity = node["valueQuantity"];
  if (quantity["value"]) return quantity["comparator"].written() + quantity["value"].written();
  for (const std::string_view key : {"valueString", "valueInteger", "valueBoolean"}) {
    if (node[key]) return node[key].written();
  }
  return std::string(node["valueCodeableConcept"].words());
}

inline std::string_view unit_of(FhirNode node) {
  const FhirNode quantity = node["valueQuantity"];
  const bool is_ucum = quantity["system"].text() == "http://unitsofmeasure.org";
  return quantity[(is_ucum && quantity["code"]) || !quantity["unit"] ? "code" : "unit"].text();
}

inline std::string range_of(FhirNode node) {
  const FhirNode range = node["referenceRange"].first();
  const std::string low = range["low"]["value"].written();
  const std::string high = range["high"]["value"].written();
  if (low.empty()) return high.empty() ? range["text"].written() : '<' + high;
  return high.empty() ? '>' + low : low + '-' + high;
}

inline std::vector<FhirNode> with_components(FhirNode observation) {
  std::vector<FhirNode> parts = observation["component"].items();
  parts.insert(parts.begin(), observation);
  return parts;
}

}  // namespace clotscan
