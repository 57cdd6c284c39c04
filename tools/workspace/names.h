// The names under which enumerators are stored, exported and sent, and the way back from them.
#pragma once

#include <string_view>

#include "tools/workspace/accounts.h"
#include "tools/workspace/export.h"
#include "tools/workspace/file_kind.h"
#include "tools/workspace/search.h"

namespace clotscan::workspace {

// Each is spelt as in the code.
std::string_view name(Role role);
std::string_view name(TokenKind kind);
std::string_view name(Action action);
std::string_view name(Purpose purpose);
std::string_view name(Status status);
std::string_view name(ExportKind kind);
std::string_view name(FileKind kind);
std::string_view name(Outcome outcome);

// The enumerator with the highest value.
constexpr Role last(Role) { return Role::admin; }
constexpr TokenKind last(TokenKind) { return TokenKind::link; }
constexpr Action last(Action) { return Action::import; }
constexpr Purpose last(Purpose) { return Purpose::new_version; }
constexpr Status last(Status) { return Status::adjudicated; }
constexpr ExportKind last(ExportKind) { return ExportKind::audit; }
constexpr Outcome last(Outcome) { return Outcome::queried; }
constexpr FileKind last(FileKind) { return FileKind::drug_orders; }
constexpr Label last(Label) { return all_labels.back(); }
constexpr nlp::Vessel last(nlp::Vessel) { return nlp::Vessel::other_vein; }
constexpr nlp::Side last(nlp::Side) { return nlp::Side::bilateral; }
constexpr nlp::Acuity last(nlp::Acuity) { return nlp::Acuity::acute_on_chronic; }
constexpr nlp::Certainty last(nlp::Certainty) { return nlp::Certainty::definite; }
constexpr nlp::Change last(nlp::Change) { return nlp::Change::resolved; }
constexpr nlp::Section last(nlp::Section) { return nlp::Section::background; }
constexpr nlp::Review last(nlp::Review) { return nlp::Review::no_vein_named; }

template <typename Enum>
concept Named = requires(Enum value) { last(value); };

// from_name<nlp::Side>("left"). The spelling must be exact.
template <Named Enum>
std::optional<Enum> from_name(std::string_view text) {
  for (int value = 0; value <= static_cast<int>(last(Enum{})); ++value) {
    if (name(static_cast<Enum>(value)) == text) return static_cast<Enum>(value);
  }
  return std::nullopt;
}

}  // namespace clotscan::workspace
