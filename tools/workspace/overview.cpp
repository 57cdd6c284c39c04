#include "tools/workspace/overview.h"

#include <algorithm>

#include "tools/workspace/episode_settings.h"
#include "tools/workspace/hospital_clock.h"
#include "tools/workspace/storage/key_set.h"
#include "tools/workspace/storage/report_rows.h"
#include "tools/workspace/worklist.h"

namespace clotscan::workspace {
namespace {

using std::chrono::local_seconds;
using surveillance::Extent;
using surveillance::Month;
using surveillance::Span;

constexpr std::chrono::months usual_period(24);

// A mistyped year must not move the present, so the span ends with the last time that has come.
// Where none has, the dates were shifted on purpose, as those of MIMIC are.
std::optional<Span> read_span(Database& database, std::string_view time, std::string_view table,
                              local_seconds now) {
  const auto first_of = [&](std::string_view order, local_seconds latest) {
    return database.value<std::optional<local_seconds>>(
        fmt::format("SELECT {0} FROM {1} WHERE {0} <= ? ORDER BY {0} {2} LIMIT 1", time, table,
                    order),
        {latest});
  };
  const auto first = first_of("ASC", local_seconds::max());
  if (!first) return std::nullopt;
  const local_seconds present = now + credible_lead;
  return Span{*first, first_of("DESC", *first <= present ? present : local_seconds::max()).value()};
}

Extent read_extent(Workspace& workspace) {
  Database& database = workspace.database();
  const local_seconds now = hospital_now(workspace);
  return {.reports = read_span(database, "time + 0", "current_reports", now),
          .admissions = read_span(database, "admitted", "stays", now),
          .now = now};
}

// The present month, where there are no records.
std::pair<Month, Month> months_of(const Extent& extent) {
  const Span one =
      extent.reports.value_or(extent.admissions.value_or(Span{extent.now, extent.now}));
  const Span other = extent.admissions.value_or(one);
  return {surveillance::month_of(std::min(one.first, other.first)),
          surveillance::month_of(std::max(one.last, other.last))};
}

void fill_months(surveillance::Selection& selection, Month first, Month last) {
  const Month to = selection.to.value_or(std::max(last, selection.from.value_or(last)));
  selection.from = selection.from.value_or(std::min(first, to));
  selection.to = to;
}

surveillance::Rates count_rates(Database& database, const surveillance::Selection& selection,
                                const Extent& extent,
                                const surveillance::EpisodeSettings& settings) {
  surveillance::RateCounter counter(selection, extent, settings);
  const std::string from = surveillance::month_text(selection.from.value());
  const std::string to = surveillance::month_text(selection.to.value());
  std::string_view month;
  surveillance::StayGroup stays;
  for (Rows rows = database.query(
           "SELECT month, ward, has_codes, code_label, code_origin, count(*) FROM stays "
           "INDEXED BY stays_by_kind WHERE +month BETWEEN ? AND ? GROUP BY 2, 1, 3, 4, 5",
           {from, to});
       rows.next(month, stays.ward, stays.has_codes, stays.label, stays.origin, stays.count);) {
    stays.month = surveillance::parse_month(month).value();
    counter.add(stays);
  }
  surveillance::EpisodeFacts one;
  for (Rows rows = database.query("SELECT month, ward, label, origin, coding, counts FROM episodes "
                                  "INDEXED BY episodes_in_order WHERE month BETWEEN ? AND ?",
                                  {from, to});
       rows.next(month, one.ward, one.label, one.origin, one.coding, one.counts);) {
    one.month = surveillance::parse_month(month).value();
    counter.add(one);
  }
  return std::move(counter).finish();
}

Waiting count_waiting(Database& database, Actor viewer) {
  KeySet blind;
  if (viewer) {
    for (const ReportKey key : blind_reports(database, *viewer)) blind.add(key);
  }
  const auto count_seen = [&](std::string_view sql) {
    return static_cast<std::size_t>(std::ranges::count_if(
        database.column<ReportKey>(sql), [&](ReportKey key) { return !blind.has(key); }));
  };
  const auto count = [&](std::string_view rows) {
    return database.value<std::size_t>(fmt::format("SELECT count(*) FROM {}", rows));
  };
  return {.doubted = count_seen(
              "SELECT key FROM classifications INDEXED BY classifications_doubted "
              "CROSS JOIN current_reports AS r ON key = report "
              "WHERE run = (SELECT run FROM state) AND review_reason <> '' AND r.label IS NULL"),
          .flagged = count_seen("SELECT key FROM current_reports WHERE flagged"),
          .disputed = count("current_reports WHERE status = 'disputed'"),
          .doubted_episodes = count("episodes WHERE needs_review"),
          .unplaced_episodes = count("episodes WHERE origin = 'unplaced'")};
}

}  // namespace

surveillance::Rates measure_rates(Workspace& workspace, surveillance::Selection selection) {
  Database& database = workspace.database();
  const Transaction moment(database, Access::read);
  const Extent extent = read_extent(workspace);
  const auto [first, last] = months_of(extent);
  fill_months(selection, first, last);
  return count_rates(database, selection, extent, read_episode_settings(workspace));
}

Choices read_choices(Workspace& workspace) {
  Database& database = workspace.database();
  const Transaction moment(database, Access::read);
  const auto [first, last] = months_of(read_extent(workspace));
  // Each step leaps to the next ward in the index.
  return {first, last, database.column<std::string>(R"(
    WITH RECURSIVE found (ward) AS (
      SELECT min(ward) FROM stays UNION ALL
      SELECT (SELECT min(ward) FROM stays WHERE ward > found.ward) FROM found WHERE ward NOT NULL)
    SELECT ward FROM found WHERE ward NOT NULL)")};
}

bool has_admissions(Workspace& workspace) {
  return workspace.database().value<bool>("SELECT 1 FROM stays LIMIT 1");
}

Overview read_overview(Workspace& workspace, Actor viewer, surveillance::Selection selection) {
  const AuditTotals audited = total_audit(workspace);  // First, since it derives.
  Database& database = workspace.database();
  const Transaction moment(database, Access::read);
  const Extent extent = read_extent(workspace);
  const auto [first_read, last_read] =
      months_of(extent.reports ? Extent{.reports = extent.reports} : extent);
  const Month to = selection.to.value_or(last_read);
  fill_months(selection, std::max(first_read, to - usual_period + std::chrono::months(1)), to);

  Overview overview{.settings = read_episode_settings(workspace),
                    .choices = read_choices(workspace),
                    .has_admissions = extent.admissions.has_value(),
                    .audit_capture = audited.summary.capture,
                    .waiting = count_waiting(database, viewer),
                    .pending = audited.pending};
  overview.rates = count_rates(database, selection, extent, overview.settings);
  overview.waiting.audit_cases = audited.waiting;
  overview.waiting.unjoined = audited.summary.count(audit::Status::unjoined);
  return overview;
}

}  // namespace clotscan::workspace
