// Tells from an encounter's own codes which edition its suggestions are to be in.
#pragma once

#include <algorithm>
#include <optional>

#include "corpora/clinical/diagnosis.h"

namespace clotscan::audit {

class EditionPoll {
 public:
  // Tables that give each diagnosis in two editions get the later. Codes in E and V exist in
  // ICD-9-CM and in ICD-10, so theirs may be a guess, and counts only where there is no other.
  void add(const Diagnosis& diagnosis) {
    const bool is_shared = diagnosis.code.starts_with('E') || diagnosis.code.starts_with('V');
    std::optional<Edition>& latest = is_shared ? guessed_ : sure_;
    latest = std::min(latest.value_or(diagnosis.edition), diagnosis.edition);
  }

  // Unset without any code.
  [[nodiscard]] std::optional<Edition> result() const { return sure_ ? sure_ : guessed_; }

 private:
  std::optional<Edition> sure_, guessed_;
};

}  // namespace clotscan::audit
