#include "tools/audit/audit_table.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>

namespace clotscan::audit {
namespace {

std::string joined(const auto& items, auto part, std::string_view between = ";") {
  return fmt::to_string(fmt::join(items | std::views::transform(part), between));
}

}  // namespace

std::vector<Column> audit_columns() {
  using enum ColumnType;
  return {{"encounter_id"},
          {"patient_id"},
          {"status"},
          {"label"},
          {"suggested_codes"},
          {"recorded_codes"},
          {"evidence"},
          {"evidence_time"},
          {"report_id"},
          {"modality"},
          {"certainty"},
          {"hedged", boolean},
          {"labelled_by_person", boolean},
          {"imaging"},
          {"poa"},
          {"poa_conflict", boolean},
          {"priority", integer},
          {"reason"},
          {"suggested_titles"},
          {"related_codes"},
          {"setting"},
          {"admitted"},
          {"discharged"},
          {"reports", integer},
          {"query"}};
}

void add_audit_row(const Case& known, const Audit& audit, RowBatch& rows) {
  const Encounter& encounter = known.encounter;
  const bool has_flags =
      std::ranges::any_of(audit.recorded, [](auto& code) { return code.poa != Poa::not_given; });
  const bool has_finding = audit.examination && audit.label && !audit.evidence.empty();
  rows.text(encounter.id)
      .text(encounter.patient_id)
      .text(name(audit.status))
      .text(audit.label ? name(*audit.label) : "")
      .text(joined(audit.suggested, &Code::code))
      .text(joined(audit.recorded, &Code::code))
      .text(audit.evidence)
      .text(time_text(audit.time))
      .text(audit.examination ? std::string_view(known.examinations[*audit.examination].report_id)
                              : "")
      .text(audit.modality)
      .text(has_finding ? name(audit.certainty) : "")
      .boolean(audit.hedged)
      .boolean(audit.by_person)
      .text(name(audit.imaging))
      .text(has_flags ? joined(audit.recorded, [](auto& code) { return name(code.poa); }) : "")
      .boolean(audit.poa_conflict)
      .integer(audit.priority)
      .text(fmt::to_string(fmt::join(audit.reasons, " ")))
      .text(joined(audit.suggested, &Code::title, "; "))
      .text(joined(audit.related, &Code::code))
      .text(name(encounter.setting))
      .text(time_text(encounter.admitted))
      .text(time_text(encounter.discharged))
      .integer(std::ssize(known.examinations))
      .text(audit.query);
}

}  // namespace clotscan::audit
