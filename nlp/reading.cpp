#include "nlp/reading.h"

#include <initializer_list>

namespace clotscan::nlp {
namespace {

template <typename Enum>
std::string_view pick(Enum value, std::initializer_list<std::string_view> names) {
  return names.begin()[static_cast<std::size_t>(value)];
}

}  // namespace

std::string_view name(Side side) { return pick(side, {"none", "left", "right", "bilateral"}); }

std::string_view name(Acuity acuity) {
  return pick(acuity, {"none", "unspecified", "acute", "chronic", "acute_on_chronic"});
}

std::string_view name(Certainty certainty) {
  return pick(certainty, {"absent", "possible", "probable", "definite"});
}

std::string_view name(Change change) {
  return pick(change, {"none", "new", "increased", "unchanged", "decreased", "resolved"});
}

std::string_view name(Section section) {
  return pick(section, {"findings", "impression", "addendum", "background"});
}

std::string_view name(Review review) {
  return pick(review, {"", "empty_text", "unreadable_text", "unsupported_language", "contradiction",
                       "equivocal", "non_diagnostic", "chronic_signs", "no_vein_named"});
}

}  // namespace clotscan::nlp
