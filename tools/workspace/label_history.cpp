#include "tools/workspace/label_history.h"

#include <algorithm>
#include <ranges>

namespace clotscan::workspace {
namespace {

const Event* latest(std::span<const Event> history, auto fits) {
  for (const Event& event : std::views::reverse(history)) {
    if (!event.undone && fits(event)) return &event;
  }
  return nullptr;
}

const Event* latest_of(std::span<const Event> history, Action action) {
  return latest(history, [&](const Event& event) { return event.action == action; });
}

Standing settle_label(std::span<const Event> history, Status before) {
  if (const Event* ruling = latest_of(history, Action::adjudicate)) {
    return {Status::adjudicated, ruling->label};
  }
  if (const auto read = readings(history); !read.empty()) {
    const auto agrees = [&](const Event* reading) { return reading->label == read[0]->label; };
    if (!std::ranges::all_of(read, agrees)) return {Status::disputed};
    return {read.size() == 1 ? Status::single : Status::agreed, read[0]->label};
  }
  // A file's label may replace a file's, but what a person said must be looked at by a person.
  const Event* imported = latest_of(history, Action::import);
  if (imported != nullptr && (before == Status::unlabelled || before == Status::imported)) {
    return {Status::imported, imported->label};
  }
  return {before == Status::unlabelled ? Status::unlabelled : Status::outdated};
}

}  // namespace

Standing settle(std::span<const Event> history, Status before) {
  Standing standing = settle_label(history, before);
  const Event* flag = latest(history, [](const Event& event) { return event.flag.has_value(); });
  standing.flagged = flag != nullptr && *flag->flag;
  return standing;
}

std::vector<const Event*> readings(std::span<const Event> history) {
  std::vector<const Event*> found;
  for (const Event& event : history) {
    if (event.action != Action::label || event.undone) continue;
    std::erase_if(found, [&](const Event* earlier) { return earlier->user == event.user; });
    found.push_back(&event);
  }
  return found;
}

std::optional<std::vector<nlp::Finding>> corrected_findings(std::span<const Event> history,
                                                            const Standing& standing) {
  if (!standing.label) return std::nullopt;
  const Event* correction = latest(history, [&](const Event& event) {
    return event.findings && (event.label == standing.label || event.action == Action::remark);
  });
  return correction != nullptr ? correction->findings : std::nullopt;
}

}  // namespace clotscan::workspace
