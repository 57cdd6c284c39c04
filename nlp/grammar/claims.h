// How the statements of one report bear on each other.
#pragma once

#include <algorithm>
#include <concepts>

#include "nlp/grammar/statement.h"

namespace clotscan::nlp {

// Clots that one sentence of an impression can stand for together.
enum class Group : std::uint8_t { lung, deep_leg, superficial_leg, arm, other };

Group group(const Statement& statement);

// Of one group, and not on opposite sides.
bool is_alike(const Statement& a, const Statement& b);

// Whether what `wide` says applies to the clot of `narrow`.
bool covers(const Statement& wide, const Statement& narrow);

// "No acute DVT" does not contradict a chronic one, nor "no left DVT" a bilateral one.
bool contradicts(const Statement& denial, const Statement& claim);

// A copy of the report's distinct statements. However long the report, there are few of them,
// so each statement can be held against all.
class Claims {
 public:
  explicit Claims(Statements statements);

  [[nodiscard]] bool any(const std::predicate<Statement> auto& test) const {
    return std::ranges::any_of(distinct_, test);
  }

  // Asides have no say.
  [[nodiscard]] bool any_in(Section section, const std::predicate<Statement> auto& test) const {
    return any([&](const Statement& other) {
      return other.finding.section == section && !other.aside && test(other);
    });
  }

 private:
  Statements distinct_;
};

}  // namespace clotscan::nlp
