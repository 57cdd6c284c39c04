#include "tools/audit/query.h"

#include <fmt/format.h>

#include <algorithm>

namespace clotscan::audit {
namespace {

constexpr std::string_view judgement = "In your clinical judgement,";
constexpr std::string_view open_answers = "other (please specify); unable to determine.";

std::string report_name(std::string_view modality, const std::optional<Time>& time) {
  return fmt::format("The {} report{}", modality.empty() ? "imaging" : modality,
                     time ? " of " + to_string({.value = time->value}) : "");
}

std::string quotation(const Audit& audit) {
  const std::string name = report_name(audit.modality, audit.time);
  return audit.evidence.empty() ? fmt::format("Please see t{}.", name.substr(1))
                                : fmt::format("{} says: \"{}\"", name, audit.evidence);
}

std::string about_clot(const Audit& audit, const ShownClot& clot) {
  const bool in_lung = region(clot.site) == Region::lung;
  return fmt::format(
      "{} {} which diagnosis, if any, does this finding represent? Possible answers: {} (please "
      "give the {}, and whether it is acute or chronic); a finding without clinical "
      "significance; {}",
      quotation(audit), judgement, in_lung ? "pulmonary embolism" : "venous thrombosis",
      in_lung ? "type" : "vein and side", open_answers);
}

std::string about_codes(const Audit& audit) {
  return fmt::format(
      "The record has a diagnosis of venous thrombosis or embolism. {} {} what is the status of "
      "this diagnosis in this encounter? Possible answers: confirmed (please give its basis); "
      "ruled out; an earlier condition that is no longer present; {}",
      audit.examination ? quotation(audit) : "No imaging report of its site was found.", judgement,
      open_answers);
}

}  // namespace

std::string draft_query(const Audit& audit, const QueryTopics& topics) {
  std::string query;
  const auto add = [&](const std::string& part) { (query += query.empty() ? "" : " ") += part; };
  if (topics.clot != nullptr) {
    add(about_clot(audit, *topics.clot));
  } else if (audit.imaging != Imaging::positive && !audit.recorded.empty()) {
    add(about_codes(audit));
  } else if (audit.status == Status::indeterminate && !audit.evidence.empty()) {
    add(fmt::format("{} {} which diagnosis, if any, does this represent?", quotation(audit),
                    judgement));
  }
  if (topics.strain != nullptr) {
    add(fmt::format(
        "{} describes right heart strain. {} which diagnosis, if any, does it represent? Possible "
        "answers: acute cor pulmonale; chronic cor pulmonale; a finding without clinical "
        "significance; {}",
        report_name(topics.strain->modality, topics.strain->time), judgement, open_answers));
  }
  if (audit.poa_conflict) {
    add(
        fmt::format("{} was the thrombosis or embolism present at the time of admission? Possible "
                    "answers: yes; no; unable to determine.",
                    judgement));
  }
  return query;
}

}  // namespace clotscan::audit
