// New texts made of the sentences of real reports, which show a student more of its teacher.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "corpora/report.h"
#include "corpora/rng.h"

namespace clotscan::models {

// It uses only sentences whose every word `min_patients` patients have, so that repeating them
// cannot bring a rare word into a vocabulary.
class VariantMaker {
 public:
  // `reports` must outlive this. Throws InputError, without a place, if no word is common enough.
  VariantMaker(std::span<const Report> reports, std::size_t min_patients, std::size_t threads);

  // Some of the report's sentences, and at times one of another report. It may be empty.
  [[nodiscard]] std::string vary(std::size_t report, Rng& rng) const;

 private:
  std::vector<std::string_view> sentences_;
  std::vector<std::size_t> starts_{0};  // Of each report's sentences, and the end of the last.
};

}  // namespace clotscan::models
