// The tables of `surveil`: episodes, patients, admissions and rates.
#include <array>
#include <cmath>

#include "tools/workspace/access_log.h"
#include "tools/workspace/demo_mark.h"
#include "tools/workspace/derive.h"
#include "tools/workspace/exporting/table_file.h"
#include "tools/workspace/overview.h"
#include "tools/workspace/storage/listed_rows.h"
#include "tools/workspace/storage/own_files.h"

namespace clotscan::workspace {
namespace {

using surveillance::Counts;
using surveillance::Origin;

std::string_view name_cell(const auto& value) { return value ? name(*value) : ""; }

void write_episode_table(Database& database, const ListFilter& filter, TableFile& file) {
  using enum ColumnType;
  file.start({{"patient_id"},
              {"onset"},
              {"label"},
              {"side"},
              {"origin"},
              {"counts", boolean},
              {"chronic", boolean},
              {"superficial", boolean},
              {"coding"},
              {"encounter_id"},
              {"ward"},
              {"first_report_id"},
              {"reports", integer},
              {"review", boolean}});
  for (const std::int64_t id : select_episodes(database, filter)) {
    const EpisodeRow one = read_episode_row(database, id);
    RowBatch& row = file.row();
    row.text(one.patient_id).text(time_text(one.onset)).text(name(one.label)).text(name(one.side));
    row.text(name(one.origin)).boolean(one.counts).boolean(one.chronic).boolean(one.superficial);
    row.text(name(one.coding)).text(one.stay_id).text(one.ward).text(one.report_id);
    row.integer(static_cast<std::int64_t>(one.reports)).boolean(one.needs_review);
  }
}

// The filter picks among first episodes. It never makes a later one the first.
void write_patient_table(Database& database, const ListFilter& filter, TableFile& file) {
  file.start({{"patient_id"},
              {"report_id"},
              {"encounter_id"},
              {"time"},
              {"label"},
              {"origin"},
              {"episodes", ColumnType::integer}});
  for (const std::int64_t id : select_episodes(database, filter)) {
    Rows rows = database.query(R"(
      SELECT r.encounter_id, coalesce(r.label, c.label, e.label),
        (SELECT count(*) FROM episodes WHERE patient = e.patient)
      FROM episodes AS e CROSS JOIN reports AS r ON r.key = e.first_report
        LEFT JOIN current_classifications AS c ON c.report = r.key
      WHERE e.id = ?1 AND e.id = (SELECT id FROM episodes WHERE patient = e.patient
                                  ORDER BY onset NULLS LAST, first_report, counts DESC LIMIT 1))",
                               {id});
    std::string_view encounter_id;
    std::string_view label;
    std::int64_t episodes = 0;
    if (!rows.next(encounter_id, label, episodes)) continue;
    const EpisodeRow first = read_episode_row(database, id);
    RowBatch& row = file.row();
    row.text(first.patient_id).text(first.report_id).text(encounter_id);
    row.text(time_text(first.onset)).text(label).text(name(first.origin)).integer(episodes);
  }
}

void write_stay_table(Database& database, const ListFilter& filter, TableFile& file) {
  file.start({{"encounter_id"},
              {"patient_id"},
              {"admitted"},
              {"discharged"},
              {"ward"},
              {"has_codes", ColumnType::boolean},
              {"codes_label"},
              {"codes_origin"},
              {"episodes", ColumnType::integer}});
  for (const std::int64_t id : select_stays(database, filter)) {
    const StayRow one = read_stay_row(database, id);
    RowBatch& row = file.row();
    row.text(one.encounter_id).text(one.patient_id).text(time_text(one.admitted));
    row.text(time_text(one.discharged)).text(one.ward).boolean(one.has_codes);
    row.text(name_cell(one.code_label)).text(name_cell(one.code_origin));
    row.integer(static_cast<std::int64_t>(one.episodes));
  }
}

std::vector<Column> rate_columns(std::string group) {
  using enum ColumnType;
  return {{std::move(group)},       {"admissions", integer},   {"episodes", integer},
          {"rate", real},           {"rate_low", real},        {"rate_high", real},
          {"with_codes", integer},  {"by_codes", integer},     {"codes_rate", real},
          {"codes_rate_low", real}, {"codes_rate_high", real}, {"codes"}};
}

RowBatch& add_rate(RowBatch& row, double rate) { return row.real(std::round(rate * 1000) / 1000); }

RowBatch& add_counts(RowBatch& row, const Counts& counts) {
  const auto add = [&](std::uint64_t base, std::uint64_t count, const metrics::Score& rate) {
    row.integer(static_cast<std::int64_t>(base)).integer(static_cast<std::int64_t>(count));
    if (rate) {
      for (const double value : {rate->value, rate->low, rate->high}) add_rate(row, value);
    } else {
      row.null().null().null();
    }
  };
  add(counts.admissions, counts.episodes, counts.rate());
  add(counts.with_codes, counts.by_codes, counts.codes_rate());
  return row.text(name(counts.code_cover()));
}

void write_month_table(const surveillance::Rates& rates, TableFile& file) {
  using enum ColumnType;
  constexpr std::array origins{Origin::hospital_onset, Origin::hospital_associated,
                               Origin::present_on_admission, Origin::community};
  std::vector<Column> columns = rate_columns("month");
  columns.insert(
      columns.end(),
      {{"coverage"}, {"centre", real}, {"lower_limit", real}, {"upper_limit", real}, {"signal"}});
  for (const Origin origin : origins) columns.push_back({std::string(name(origin)), integer});
  file.start(std::move(columns));
  for (const surveillance::MonthlyRate& one : rates.months) {
    RowBatch& row = file.row().text(surveillance::month_text(one.month));
    add_counts(row, one.counts).text(name(one.coverage));
    if (one.limits && rates.centre) {
      for (const double value : {*rates.centre, one.limits->low, one.limits->high}) {
        add_rate(row, value);
      }
      row.text(name(one.signal));
    } else {
      row.null().null().null().null();
    }
    for (const Origin origin : origins) {
      row.integer(static_cast<std::int64_t>(one.by_origin.at(static_cast<std::size_t>(origin))));
    }
  }
}

void write_rate_table(const surveillance::Rates& rates, SurveillanceTable table, TableFile& file) {
  if (table == SurveillanceTable::classes) {
    file.start(rate_columns("label"));
    for (const auto& [label, counts] : rates.classes) {
      add_counts(file.row().text(name(label)), counts);
    }
  } else if (table == SurveillanceTable::wards) {
    file.start(rate_columns("ward"));
    for (const auto& [ward, counts] : rates.wards) add_counts(file.row().text(ward), counts);
  } else {
    write_month_table(rates, file);
  }
}

}  // namespace

std::size_t export_surveillance(Workspace& workspace, Actor actor, const std::string& path,
                                const SurveillanceExport& options) {
  refuse_workspaces(workspace, path);
  // First, since rows that go to a pipe have left even if the export then fails.
  write_log(workspace, actor, "export", fmt::format("surveillance: {}", name(options.table)));

  derive(workspace);
  Database& database = workspace.database();
  const Transaction moment(database, Access::read);
  TableFile file(path, options.format, is_demo(workspace));
  switch (options.table) {
    case SurveillanceTable::episodes:
      write_episode_table(database, options.filter, file);
      break;
    case SurveillanceTable::patients:
      write_patient_table(database, options.filter, file);
      break;
    case SurveillanceTable::stays:
      write_stay_table(database, options.filter, file);
      break;
    default:
      write_rate_table(measure_rates(workspace, options.filter.selection), options.table, file);
  }
  file.finish();
  return file.rows();
}

}  // namespace clotscan::workspace
