// What the reader makes of a report: its findings, and the verdict that follows from them.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "corpora/label.h"
#include "nlp/text/span.h"
#include "nlp/vessel.h"

namespace clotscan::nlp {

enum class Side : std::uint8_t { none = 0, left = 1, right = 2, bilateral = 3 };
enum class Acuity : std::uint8_t { none, unspecified, acute, chronic, acute_on_chronic };
enum class Certainty : std::uint8_t { absent, possible, probable, definite };
enum class Change : std::uint8_t { none, new_onset, increased, unchanged, decreased, resolved };
enum class Section : std::uint8_t { findings, impression, addendum, background };

// Left and right make bilateral; acute and chronic make acute on chronic.
constexpr Side combine(Side a, Side b) {
  return static_cast<Side>(static_cast<int>(a) | static_cast<int>(b));
}
constexpr bool are_opposite(Side a, Side b) {
  return a != Side::bilateral && b != Side::bilateral && combine(a, b) == Side::bilateral;
}
constexpr Acuity combine(Acuity a, Acuity b) {
  if (a <= Acuity::unspecified || b <= Acuity::unspecified) return a > b ? a : b;
  return a == b ? a : Acuity::acute_on_chronic;
}

// Why a person should look at a report, the weightiest reason first.
enum class Review : std::uint8_t {
  none,
  empty_text,
  unreadable_text,
  unsupported_language,
  contradiction,
  equivocal,
  non_diagnostic,
  chronic_signs,
  no_vein_named,
};

// One statement about thrombus in one vessel, in this examination.
struct Finding {
  Vessel vessel = Vessel::leg;
  Side side = Side::none;
  Acuity acuity = Acuity::unspecified;
  Certainty certainty = Certainty::definite;
  Change change = Change::none;
  Section section = Section::findings;
  Review review = Review::none;
  bool saddle = false;
  bool catheter_related = false;
  bool right_heart_strain = false;
  bool overruled = false;  // By the impression or by an addendum.
  Span span;               // The words that say so.
  Span sentence;

  // Whether this is thrombus that decides the class.
  [[nodiscard]] bool counts() const {
    return certainty >= Certainty::probable && change != Change::resolved && !overruled;
  }
  bool operator==(const Finding&) const = default;
};

struct Verdict {
  std::optional<Label> label;  // Unset when the text could not be read.
  Side side = Side::none;
  Acuity acuity = Acuity::none;
  Review review = Review::none;
  Span evidence;  // The sentence that decided. Empty when the report says nothing about clots.

  bool operator==(const Verdict&) const = default;
};

struct Reading {
  Verdict verdict;
  std::vector<Finding> findings;  // In the order of the text.

  bool operator==(const Reading&) const = default;
};

// The names that output files use. Review::none is the empty string.
std::string_view name(Side side);
std::string_view name(Acuity acuity);
std::string_view name(Certainty certainty);
std::string_view name(Change change);
std::string_view name(Section section);
std::string_view name(Review review);

}  // namespace clotscan::nlp
