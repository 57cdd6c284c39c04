// clotscan surveil: a workspace's episodes and rates, as a table or as an HTML file of totals.
#include <algorithm>
#include <array>
#include <utility>

#include "corpora/table/cell_text.h"
#include "corpora/table/table_writer.h"
#include "tools/cli/options.h"
#include "tools/cli/output_paths.h"
#include "tools/cli/progress_bar.h"
#include "tools/surveillance/rates_json.h"
#include "tools/web/report_page.h"
#include "tools/workspace/access_log.h"
#include "tools/workspace/demo_mark.h"
#include "tools/workspace/derive.h"
#include "tools/workspace/episode_settings.h"
#include "tools/workspace/listings.h"
#include "tools/workspace/names.h"
#include "tools/workspace/overview.h"

namespace clotscan::cli {
namespace {

using surveillance::EpisodeSettings;
using workspace::SurveillanceTable;

constexpr auto episode_windows = std::to_array<std::pair<std::string_view, int EpisodeSettings::*>>(
    {{"episode_days", &EpisodeSettings::episode_days},
     {"together_days", &EpisodeSettings::together_days},
     {"onset_hours", &EpisodeSettings::onset_hours},
     {"discharge_days", &EpisodeSettings::discharge_days},
     {"transfer_hours", &EpisodeSettings::transfer_hours}});
constexpr auto episode_switches =
    std::to_array<std::pair<std::string_view, bool EpisodeSettings::*>>(
        {{"count_chronic", &EpisodeSettings::count_chronic},
         {"count_superficial", &EpisodeSettings::count_superficial}});

// As --set takes them.
std::string settings_text(const EpisodeSettings& settings) {
  std::string text;
  for (const auto& [key, member] : episode_windows) {
    text += fmt::format(" {}={}", key, settings.*member);
  }
  for (const auto& [key, member] : episode_switches) {
    text += fmt::format(" {}={}", key, settings.*member);
  }
  return text.substr(1);
}

void change_setting(EpisodeSettings& settings, std::string_view change) {
  const std::string_view given = change.substr(0, change.find('='));
  const std::string_view value = change.substr(std::min(given.size() + 1, change.size()));
  for (const auto& [key, member] : episode_windows) {
    if (key != given) continue;
    const auto number = parse_number<int>(value);
    if (!number) throw UsageError("--set {} needs a whole number", key);
    settings.*member = *number;
    return;
  }
  for (const auto& [key, member] : episode_switches) {
    if (key != given) continue;
    if (value != "true" && value != "false") throw UsageError("--set {} needs true or false", key);
    settings.*member = value == "true";
    return;
  }
  throw UsageError("--set knows no setting '{}'; they are, with their defaults: {}", given,
                   settings_text({}));
}

std::string rate_text(const metrics::Score& rate) {
  if (!rate) return "no rate";
  return fmt::format("{:.1f} per 1,000 (95% CI {:.1f} to {:.1f})", rate->value, rate->low,
                     rate->high);
}

void print_totals(const surveillance::Rates& rates) {
  const surveillance::Selection& selection = rates.selection;
  const surveillance::Counts& total = rates.total;
  fmt::print(stderr, "Admissions from {} to {}: {}\n",
             surveillance::month_text(selection.from.value()),
             surveillance::month_text(selection.to.value()), fmt::group_digits(total.admissions));
  fmt::print(stderr, "Episodes by imaging (origin: {}): {}, {}\n", selection.origins.value().name(),
             fmt::group_digits(total.episodes), rate_text(total.rate()));
  fmt::print(stderr, "Admissions with a VTE code: {}, {}\n", fmt::group_digits(total.by_codes),
             rate_text(total.codes_rate()));
  const auto unread = std::ranges::count_if(rates.months, [](const surveillance::MonthlyRate& one) {
    return one.coverage == surveillance::Coverage::no_reports && one.counts.admissions > 0;
  });
  if (unread == 0) return;
  fmt::print(stderr, "Months with admissions and no reports: {}. The rate by imaging is too low.\n",
             fmt::group_digits(unread));
}

class Surveil final : public Command {
 public:
  Usage usage() override {
    surveillance::SelectionText& selection = filter_.selection;
    return {
        .name = "surveil",
        .summary = "Write a workspace's VTE episodes or monthly rates, or an HTML file of totals",
        .options =
            {{"WORKSPACE", "", "The workspace's file", Text{&path_}},
             {"--what", "TABLE",
              "episodes (default); rates: by month; classes; wards; patients: each one's "
              "first positive report; stays: admissions, with what their codes say",
              Text{.value = &what_,
                   .choices = {"episodes", "rates", "classes", "wards", "patients", "stays"}}},
             format_option(format_),
             output_option(output_),
             {"--report", "FILE",
              "Write an HTML file of totals that names no patient. So does -o FILE.html",
              Text{&report_}},
             {"--smallest-cell", "N",
              "The HTML file hides counts from 1 to below N (default: 5; 1 hides none)",
              Number{&smallest_cell_, 1, 100}},
             {"--set", "NAME=VALUE",
              "First change a window, such as discharge_days=30. The workspace keeps it, "
              "for all its users",
              List{&changes_, ','}},
             threads_option(threads_),
             {"--from", "MONTH", "The first month, such as 2025-01", Text{&selection.from},
              "Filters"},
             {"--to", "MONTH", "The last month", Text{&selection.to}, "Filters"},
             {"--class", "CLASS", "Such as pe_only", Text{&selection.label}, "Filters"},
             {"--ward", "WARD", "As the encounters name it, or (none)", Text{&selection.ward},
              "Filters"},
             {"--origin", "ORIGIN",
              "hospital_onset; hospital_associated; acquired: either; present_on_admission; "
              "admitted: all three, the default for rates; community; chronic; unplaced; any",
              Text{&selection.origins}, "Filters"},
             {"--counts", "BOOL", "Of episodes: true for those that count in rates, or false",
              Text{&filter_.counts}, "Filters"},
             {"--coding", "STATUS",
              "Of episodes: missed; coded; coded_later; mismatch; captured: those three; "
              "no_code_data",
              Text{&filter_.coding}, "Filters"},
             {"--review", "", "Of episodes: those that rest on flagged reports alone",
              Flag{&filter_.needs_review}, "Filters"},
             {"--codes", "WHICH", "Of stays: vte, some or none", Text{&filter_.codes}, "Filters"}},
        .examples =
            "  clotscan surveil site.db -o episodes.csv\n"
            "  clotscan surveil site.db --what rates --origin acquired --from 2025-01\n"
            "  clotscan surveil site.db --report overview.html"};
  }

  void run() override {
    if (report_.empty() && output_.ends_with(".html")) report_ = std::exchange(output_, "-");
    const bool wants_table =
        report_.empty() || output_ != "-" || !what_.empty() || !format_.empty();
    const workspace::SurveillanceExport options{
        .table =
            workspace::from_name<SurveillanceTable>(what_).value_or(SurveillanceTable::episodes),
        .format = output_format(format_, output_),
        .filter = parse_list_filter(filter_)};
    refuse_idle_filters(options.table);
    check_outputs({wants_table ? output_ : "", report_}, {});

    workspace::Workspace site(path_);
    const EpisodeSettings settings = bring_up_to_date(site);
    fmt::print(stderr, "Settings: {}\n", settings_text(settings));
    if (wants_table) {
      const std::size_t rows = export_surveillance(site, {}, output_, options);
      fmt::print(stderr, "Rows: {}\n", fmt::group_digits(rows));
    }
    if (report_.empty() && options.table < SurveillanceTable::rates) return;
    const surveillance::Rates rates = measure_rates(site, options.filter.selection);
    if (!report_.empty()) write_page(site, rates, settings);
    print_totals(rates);
  }

 private:
  // A filter that is passed over in silence would pass for one that was applied.
  void refuse_idle_filters(SurveillanceTable table) const {
    const bool of_episodes =
        !filter_.counts.empty() || !filter_.coding.empty() || filter_.needs_review;
    if (of_episodes && (!report_.empty() || table > SurveillanceTable::patients)) {
      throw UsageError("--counts, --coding and --review go only with --what episodes or patients");
    }
    if (!filter_.codes.empty() && (!report_.empty() || table != SurveillanceTable::stays)) {
      throw UsageError("--codes goes only with --what stays");
    }
  }

  EpisodeSettings bring_up_to_date(workspace::Workspace& site) const {
    EpisodeSettings settings = read_episode_settings(site);
    for (const std::string& change : changes_) change_setting(settings, change);
    if (!changes_.empty()) write_episode_settings(site, {}, settings);
    ProgressBar bar(output_);
    derive(site, workspace::all_changes,
           [&](std::size_t done, std::size_t total) { bar.show("Finding episodes", done, total); });
    return settings;
  }

  void write_page(workspace::Workspace& site, const surveillance::Rates& rates,
                  const EpisodeSettings& settings) const {
    write_log(site, {}, "export", "surveillance: totals");
    OutputFile file(report_);
    web::write_report_page(
        fmt::format(R"({{"kind":"surveillance","invented":{},"smallest_cell":{},"rates":{}}})",
                    is_demo(site), smallest_cell_, rates_json(rates, settings, smallest_cell_)),
        file);
    file.commit();
  }

  std::string path_;
  std::string what_;
  std::string format_;
  std::string output_;
  std::string report_;
  std::uint64_t smallest_cell_ = 5;
  std::vector<std::string> changes_;
  workspace::ListFilterText filter_;
  std::uint64_t threads_ = 1;
};

}  // namespace

std::unique_ptr<Command> surveil_command() { return std::make_unique<Surveil>(); }

}  // namespace clotscan::cli
