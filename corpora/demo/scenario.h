// The facts of an invented examination, drawn before a word of its report is written.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "corpora/label.h"
#include "corpora/rng.h"

namespace clotscan::demo {

enum class Archive : std::uint8_t {
  clots,    // Every report is about clots, in the class mix of the study: 18.6% are positive.
  general,  // All body parts. A tenth of the reports are about clots, and 1% are positive.
};

struct Exam {
  std::string_view name;
  std::string_view modality;
};

// Side and acuity have the names that `classify` writes.
struct Scenario {
  Label label = Label::no_vte;
  bool about_clots = true;
  Exam exam;
  std::string_view side = "none";
  std::string_view acuity = "none";
  std::string_view style;  // The hospital's house style.
};

// The study's reports, in all and by class.
inline constexpr std::uint64_t study_size = 5839;
std::uint64_t study_count(Label label);

Scenario draw_scenario(Archive archive, Rng& rng);
Scenario draw_scenario(Label label, Rng& rng);

// The facts, as the wording files ask for them.
std::vector<std::string_view> traits_of(const Scenario& scenario);
std::vector<std::string_view> all_traits();

}  // namespace clotscan::demo
