#include "tools/workspace/names.h"

#include <initializer_list>

namespace clotscan::workspace {
namespace {

std::string_view pick(auto value, std::initializer_list<std::string_view> names) {
  return names.begin()[static_cast<std::size_t>(value)];
}

}  // namespace

std::string_view name(Role role) { return pick(role, {"annotator", "coder", "admin"}); }

std::string_view name(TokenKind kind) { return pick(kind, {"session", "script", "link"}); }

std::string_view name(Action action) {
  return pick(action, {"label", "skip", "remark", "adjudicate", "undo", "import"});
}

std::string_view name(Purpose purpose) {
  return pick(purpose, {"browsing", "training", "validation", "second_reading", "new_version"});
}

std::string_view name(Status status) {
  return pick(status, {"unlabelled", "outdated", "disputed", "imported", "single", "agreed",
                       "adjudicated"});
}

std::string_view name(ExportKind kind) {
  return pick(kind, {"classes", "labels", "predictions", "findings", "history", "log", "audit"});
}

std::string_view name(FileKind kind) {
  return pick(kind, {"reports", "encounters", "diagnoses", "encounters_and_diagnoses",
                     "measurements", "drug_orders"});
}

std::string_view name(Outcome outcome) {
  return pick(outcome, {"open", "confirmed", "dismissed", "queried"});
}

}  // namespace clotscan::workspace
