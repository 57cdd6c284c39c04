#include "tools/audit/summary.h"

#include <fmt/format.h>

#include <iterator>

#include "corpora/table/row_batch.h"

namespace clotscan::audit {
namespace {

using metrics::Proportion;
using Groups = std::map<std::string, Proportion>;

std::string rate_text(Proportion rate) {
  const metrics::Score score = metrics::wilson(rate);
  if (!score) return "none to count";
  return fmt::format("{:.1f}% ({} of {}; 95% CI {:.1f}% to {:.1f}%)", 100 * score->value,
                     fmt::group_digits(rate.hits), fmt::group_digits(rate.trials), 100 * score->low,
                     100 * score->high);
}

// Without its braces.
std::string rate_json(Proportion rate) {
  const std::string counts = fmt::format(R"("coded":{},"positive":{})", rate.hits, rate.trials);
  const metrics::Score score = metrics::wilson(rate);
  if (!score) return counts + R"(,"rate":null,"low":null,"high":null)";
  return fmt::format(R"({},"rate":{},"low":{},"high":{})", counts, score->value, score->low,
                     score->high);
}

std::string groups_json(const Groups& groups) {
  std::string json;
  for (const auto& [name, rate] : groups) {
    json += json.empty() ? R"({"name":)" : R"(,{"name":)";
    append_json_string(json, name);
    json += fmt::format(",{}}}", rate_json(rate));
  }
  return json;
}

}  // namespace

void Summary::add(const Audit& audit) {
  add(audit.status, audit.label, audit.modality, month_of(audit.time), 1);
}

void Summary::add(Status status, std::optional<Label> label, std::string_view modality,
                  std::string_view month, std::uint64_t count) {
  statuses[static_cast<std::size_t>(status)] += count;
  if (status != Status::missed && status != Status::mismatch && status != Status::coded) return;
  const auto group = [](Groups& groups, std::string_view key) {
    return &groups[std::string(key.empty() ? "unknown" : key)];
  };
  for (Proportion* rate : {&capture, group(by_class, label ? name(*label) : ""),
                           group(by_modality, modality), group(by_month, month)}) {
    rate->hits += status == Status::missed ? 0 : count;
    rate->trials += count;
  }
}

Proportion Summary::lowest_capture() const {
  return {capture.hits, capture.trials + count(Status::no_code_data)};
}

std::string month_of(const std::optional<Time>& time) {
  return time_text(time).substr(0, std::string_view("2025-01").size());
}

std::string summary_text(const Summary& summary) {
  constexpr std::size_t most_lines = 36;
  std::string text = "Encounters:\n";
  const auto out = std::back_inserter(text);
  for (const Status status : all_statuses) {
    if (summary.count(status) == 0) continue;
    fmt::format_to(out, "  {:<20} {:>10}{}\n", name(status),
                   fmt::group_digits(summary.count(status)),
                   status == Status::unjoined ? " (reports)" : "");
  }
  fmt::format_to(out, "Capture rate: {}\n", rate_text(summary.capture));
  if (summary.count(Status::no_code_data) > 0) {
    fmt::format_to(out, "  with no_code_data as not coded: {}\n",
                   rate_text(summary.lowest_capture()));
  }
  const auto list = [&](std::string_view what, const Groups& groups) {
    if (groups.size() == groups.count("unknown")) return;
    if (groups.size() > most_lines) {
      fmt::format_to(out, "By {}: {} groups, which --summary writes\n", what, groups.size());
      return;
    }
    fmt::format_to(out, "By {}:\n", what);
    for (const auto& [name, rate] : groups)
      fmt::format_to(out, "  {:<20} {}\n", name, rate_text(rate));
  };
  list("class", summary.by_class);
  list("modality", summary.by_modality);
  list("month", summary.by_month);
  return text;
}

std::string summary_json(const Summary& summary) {
  std::string statuses;
  for (const Status status : all_statuses) {
    statuses += fmt::format(R"({}"{}":{})", statuses.empty() ? "" : ",", name(status),
                            summary.count(status));
  }
  return fmt::format(R"({{"statuses":{{{}}},"capture":{{{}}},"lowest_capture":{{{}}},)"
                     R"("by_class":[{}],"by_modality":[{}],"by_month":[{}]}})",
                     statuses, rate_json(summary.capture), rate_json(summary.lowest_capture()),
                     groups_json(summary.by_class), groups_json(summary.by_modality),
                     groups_json(summary.by_month));
}

}  // namespace clotscan::audit
