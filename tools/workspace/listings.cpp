#include "tools/workspace/listings.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <ranges>

#include "tools/workspace/derive.h"
#include "tools/workspace/storage/clinical_rows.h"
#include "tools/workspace/storage/listed_rows.h"
#include "tools/workspace/storage/log_lines.h"

namespace clotscan::workspace {
namespace {

using surveillance::Coding;
using surveillance::Origin;

// "origin IN ('a', 'b')", for the enumerators that pass. Their names are the program's own.
template <Named Enum>
std::string has_value_among(std::string_view column, const auto& passes) {
  std::vector<std::string> names;
  for (int value = 0; value <= static_cast<int>(last(Enum{})); ++value) {
    const auto one = static_cast<Enum>(value);
    if (passes(one)) names.push_back(fmt::format("'{}'", name(one)));
  }
  return fmt::format("{} IN ({})", column, fmt::join(names, ", "));
}

std::string has_origin(std::string_view column, surveillance::Origins origins) {
  return has_value_among<Origin>(column, [&](Origin origin) { return origins.has(origin); });
}

// The count and the page come from one pass over an index, which holds all that is filtered by.
template <typename Row>
Listing<Row> list_rows(Workspace& workspace, Actor viewer, const ListFilter& filter, Paging paging,
                       std::string_view action, const auto& select, const auto& read,
                       const auto& log_name) {
  check_paging(paging);
  Database& database = workspace.database();
  Listing<Row> list;
  list.pending = derive(workspace, few_changes);
  {
    const Transaction moment(database, Access::read);
    const std::vector<std::int64_t> ids = select(database, filter);
    list.total = ids.size();
    for (std::size_t i = paging.offset; i < ids.size() && list.items.size() < paging.limit; ++i) {
      list.items.push_back(read(database, ids[ids.size() - 1 - i]));
    }
  }
  if (list.items.empty()) return list;
  log_view(database, viewer, action,
           fmt::format("{}", fmt::join(list.items | std::views::transform(log_name), ", ")));
  return list;
}

}  // namespace

std::string_view name(StayCodes codes) {
  return std::to_array({"vte", "some", "none"}).at(static_cast<std::size_t>(codes));
}

std::string_view name(SurveillanceTable table) {
  return std::to_array({"episodes", "patients", "stays", "rates", "classes", "wards"})
      .at(static_cast<std::size_t>(table));
}

ListFilter parse_list_filter(const ListFilterText& text) {
  ListFilter filter{.selection = parse_selection(text.selection),
                    .needs_review = text.needs_review,
                    .codes = from_name<StayCodes>(text.codes)};
  if (!filter.codes && !text.codes.empty()) throw UsageError("codes must be vte, some or none");
  if (text.counts == "true" || text.counts == "false") {
    filter.counts = text.counts == "true";
  } else if (!text.counts.empty()) {
    throw UsageError("counts must be true or false");
  }
  if (const auto coding = from_name<Coding>(text.coding)) {
    filter.codings = {*coding};
  } else if (text.coding == "captured") {
    filter.codings = {Coding::coded, Coding::coded_later, Coding::mismatch};
  } else if (!text.coding.empty()) {
    throw UsageError(
        "coding must be captured, coded, coded_later, mismatch, missed or no_code_data");
  }
  return filter;
}

std::vector<std::int64_t> select_episodes(Database& database, const ListFilter& filter) {
  const auto& [from, to, label, ward, origins] = filter.selection;
  const auto has_coding = [&](Coding coding) {
    return filter.codings.empty() || std::ranges::count(filter.codings, coding) > 0;
  };
  // An episode without an onset has an empty month, and is in no period.
  const std::string no_start = to ? "0" : "";
  return database.column<std::int64_t>(
      fmt::format("SELECT id FROM episodes INDEXED BY episodes_in_order "
                  "WHERE month BETWEEN ?1 AND ?2 AND (?3 IS NULL OR label = ?3) "
                  "AND (?4 IS NULL OR ward = ?4) AND (?5 IS NULL OR counts = ?5) "
                  "AND needs_review >= ?6 AND {} AND {} ORDER BY month, onset, first_report",
                  has_origin("origin", origins.value_or(surveillance::Origins::any())),
                  has_value_among<Coding>("coding", has_coding)),
      {from ? surveillance::month_text(*from) : no_start,
       to ? surveillance::month_text(*to) : "9999-12", label, ward, filter.counts,
       filter.needs_review});
}

std::vector<std::int64_t> select_stays(Database& database, const ListFilter& filter) {
  using std::chrono::local_seconds;
  const auto& [from, to, label, ward, origins] = filter.selection;
  const auto start = [](surveillance::Month month) {
    return local_seconds(std::chrono::local_days(month / 1));
  };
  constexpr auto by_codes = std::to_array({"code_label NOT NULL", "has_codes", "NOT has_codes"});
  return database.column<std::int64_t>(
      fmt::format("SELECT id FROM stays INDEXED BY stays_in_order "
                  "WHERE admitted >= ?1 AND admitted < ?2 AND (?3 IS NULL OR code_label = ?3) "
                  "AND (?4 IS NULL OR ward = ?4) AND {} AND {} ORDER BY admitted",
                  origins ? has_origin("code_origin", origins->by_codes()) : "TRUE",
                  filter.codes ? by_codes.at(static_cast<std::size_t>(*filter.codes)) : "TRUE"),
      {from ? start(*from) : local_seconds::min(),
       to ? start(*to + std::chrono::months(1)) : local_seconds::max(), label, ward});
}

EpisodeRow read_episode_row(Database& database, std::int64_t id) {
  Rows rows = database.query(R"(
    SELECT e.patient, coalesce(p.patient_id, ''), onset, onset_has_clock, e.label, side, e.origin,
      chronic, superficial, counts, needs_review, coding, coalesce(s.encounter_id, ''), e.ward,
      first_report, r.id, e.reports
    FROM episodes AS e LEFT JOIN patients AS p ON p.id = e.patient
      LEFT JOIN stays AS s ON s.id = e.stay LEFT JOIN reports AS r ON r.key = first_report
    WHERE e.id = ?)",
                             {id});
  EpisodeRow row;
  rows.next(row.patient, row.patient_id);
  row.onset = take_time(rows);
  rows.read(row.label, row.side, row.origin, row.chronic, row.superficial, row.counts,
            row.needs_review, row.coding, row.stay_id, row.ward, row.report, row.report_id,
            row.reports);
  return row;
}

StayRow read_stay_row(Database& database, std::int64_t id) {
  Rows rows = database.query(R"(
    SELECT s.patient, p.patient_id, encounter_id, admitted, admitted_has_clock, discharged,
      discharged_has_clock, ward, has_codes, code_label, code_origin,
      (SELECT count(*) FROM episodes AS e
       WHERE e.patient = s.patient AND counts AND (e.stay = s.id OR e.encounter = s.encounter))
    FROM stays AS s CROSS JOIN patients AS p ON p.id = s.patient WHERE s.id = ?)",
                             {id});
  StayRow row;
  rows.next(row.patient, row.patient_id, row.encounter_id);
  row.admitted = take_time(rows);
  row.discharged = take_time(rows);
  rows.read(row.ward, row.has_codes, row.code_label, row.code_origin, row.episodes);
  return row;
}

Listing<EpisodeRow> list_episodes(Workspace& workspace, Actor viewer, const ListFilter& filter,
                                  Paging paging) {
  return list_rows<EpisodeRow>(workspace, viewer, filter, paging, "episode_list", select_episodes,
                               read_episode_row, [](const EpisodeRow& row) {
                                 return row.patient_id.empty() ? "report " + row.report_id
                                                               : "patient " + row.patient_id;
                               });
}

Listing<StayRow> list_stays(Workspace& workspace, Actor viewer, const ListFilter& filter,
                            Paging paging) {
  return list_rows<StayRow>(workspace, viewer, filter, paging, "stay_list", select_stays,
                            read_stay_row,
                            [](const StayRow& row) { return "encounter " + row.encounter_id; });
}

}  // namespace clotscan::workspace
