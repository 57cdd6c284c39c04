// A value in a FHIR resource. One that is missing, or of another type, reads as empty.
#pragma once

#include <simdjson.h>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "corpora/table/cell_text.h"

namespace clotscan {

class FhirNode {
 public:
  FhirNode() = default;
  explicit FhirNode(simdjson::dom::element element) : element_(element) {}

  explicit operator bool() const { return element_.has_value(); }

  FhirNode operator[](std::string_view key) const {
    simdjson::dom::element field;
    const bool found = element_ && (*element_)[key].get(field) == simdjson::SUCCESS;
    return found ? FhirNode(field) : FhirNode();
  }

  // A value that is no array is a list of one, as older releases of FHIR have some.
  [[nodiscard]] std::vector<FhirNode> items() const {
    if (!element_) return {};
    if (!element_->is_array()) return {*this};
    std::vector<FhirNode> all;
    const simdjson::dom::array array = element_->get_array();
    for (const simdjson::dom::element item : array) all.emplace_back(item);
    return all;
  }

  [[nodiscard]] FhirNode first() const {
    const std::vector<FhirNode> all = items();
    return all.empty() ? FhirNode() : all.front();
  }

  [[nodiscard]] std::string_view text() const {
    return element_ && element_->is_string() ? element_->get_string().value_unsafe() : "";
  }

  // Text, a number or a truth value.
  [[nodiscard]] std::string written() const {
    if (element_ && element_->is_number()) return number_text(element_->get_double().value());
    if (element_ && element_->is_bool()) return element_->get_bool().value() ? "yes" : "no";
    return std::string(text());
  }

  // Of a CodeableConcept.
  [[nodiscard]] std::string_view words() const {
    std::string_view found = (*this)["text"].text();
    for (const FhirNode& coding : (*this)["coding"].items()) {
      if (found.empty()) found = coding["display"].text();
    }
    return found;
  }

  // Of a CodeableConcept or a list of them. With `system`, only its codes.
  [[nodiscard]] std::vector<std::string_view> codes(std::string_view system = "") const {
    std::vector<std::string_view> all;
    for (const FhirNode& one : items()) {
      for (const FhirNode& coding : one["coding"].items()) {
        if (system.empty() || coding["system"].text() == system)
          all.push_back(coding["code"].text());
      }
    }
    return all;
  }

  [[nodiscard]] std::string_view code(std::string_view system = "") const {
    const auto all = codes(system);
    return all.empty() ? "" : all.front();
  }

 private:
  std::optional<simdjson::dom::element> element_;
};

}  // namespace clotscan
