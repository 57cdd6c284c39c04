// Tells treatment of a clot from prophylaxis and flushes, and sorts other drugs into groups, by the
// rules of drug_rules.txt.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "corpora/clinical/drug_order.h"

namespace clotscan {

struct DrugUse {
  bool treatment = false;  // Anticoagulation at a dose for VTE.
  bool unclear = false;    // An anticoagulant whose dose cannot be judged.
  bool in_study = false;   // Any heparin, enoxaparin, warfarin or aspirin.
  std::string_view group;  // Such as "antibiotic" or "prophylaxis". Empty for the first two.
};

std::string_view built_in_drug_rules();

// Immutable, so threads share one.
class DrugRules {
 public:
  // An InputError names `source` and the line.
  explicit DrugRules(std::string_view content = built_in_drug_rules(),
                     std::string_view source = "the built-in drug rules");

  [[nodiscard]] DrugUse use_of(const DrugOrder& order) const;

 private:
  struct Rule {
    std::string group;
    std::vector<std::string> units;
    std::optional<double> least_dose;
    std::vector<std::string> routes;
    std::optional<double> least_doses_a_day;

    [[nodiscard]] bool fits(const DrugOrder& order) const;
  };

  std::vector<Rule> rules_;
  std::multimap<std::string, std::size_t, std::less<>> by_word_;
};

}  // namespace clotscan
