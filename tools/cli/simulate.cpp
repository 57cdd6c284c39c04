// clotscan simulate: learning curves of active learning, on reports whose labels are known.
#include <algorithm>

#include "active_learning/simulation/curve_files.h"
#include "active_learning/simulation/simulation.h"
#include "corpora/error.h"
#include "corpora/table/table_writer.h"
#include "models/evidence.h"
#include "tools/cli/class_sizes.h"
#include "tools/cli/options.h"
#include "tools/cli/output_paths.h"
#include "tools/cli/report_input.h"
#include "tools/cli/run_record.h"
#include "tools/cli/simulate_progress.h"
#include "tools/cli/simulate_settings.h"
#include "tools/web/report_page.h"

namespace clotscan::cli {
namespace {

void print_plan(const active::Plan& plan) {
  std::vector<std::size_t> sizes(plan.classes.size());
  for (const auto truth : plan.truths) ++sizes[truth];
  fmt::print(stderr, "Labelled reports: {}\n", fmt::group_digits(plan.truths.size()));
  print_class_sizes(plan.classes, sizes);
  const active::Division& first = plan.divisions.front();
  fmt::print(stderr, "Pool: {}. Test set: {}. Labels: {} to {}. Repeats: {}.\n",
             fmt::group_digits(first.offered.size()), fmt::group_digits(first.test.size()),
             plan.steps.front(), fmt::group_digits(plan.steps.back()),
             plan.experiment.protocol.repeats);
  std::size_t unread = 0;
  for (active::PoolIndex i = 0; i < plan.pool.size(); ++i) unread += plan.pool[i].readable ? 0 : 1;
  std::vector<std::string> notes;
  if (unread > 0) {
    notes.push_back(fmt::format("unread, so never offered, and errors in a test set: {}", unread));
  }
  if (plan.steps.back() < plan.experiment.protocol.budget) {
    notes.emplace_back("the pool is smaller than the budget");
  }
  if (std::ranges::max(sizes) == plan.truths.size()) {
    notes.emplace_back("every label is the same, so the curves say nothing of finding a class");
  }
  print_notes(notes);
}

void print_summary(const active::Plan& plan, const active::Curves& curves) {
  const auto print = [&](std::string_view name, std::size_t labels, const active::AverageF1& f1) {
    fmt::print(stderr, "{:<46} {:>7} {:>9.3f} {:>9.3f}\n", name, fmt::group_digits(labels),
               f1.micro.mean.value, f1.macro.mean.value);
  };
  fmt::print(stderr, "{:<46} {:>7} {:>9} {:>9}\n", "", "labels", "micro-F1", "macro-F1");
  print("always " + plan.classes[curves.commonest], 0, curves.always_commonest);
  if (curves.reader) print("the reader", 0, *curves.reader);
  bool ran_out = false;
  for (const auto& [learner, strategy, points] : curves.curves) {
    print(fmt::format("{}, {}", learner, name(strategy)), plan.steps[points.size() - 1],
          points.back());
    ran_out = ran_out || points.size() < plan.steps.size();
  }
  if (ran_out) print_notes({"auto stopped early, as only duplicates of labelled texts were left"});
}

class Simulate final : public Command {
 public:
  Usage usage() override {
    std::vector<Option> options{
        {"INPUT", "", "A table of labelled reports, or a workspace", Text{&input_}},
        output_option(output_),
        format_option(format_),
        {"--report", "FILE", "Also write the curves as an HTML page", Text{&page_}},
        {"--resume", "FILE", "Keep progress here (default: the output's name + .checkpoint)",
         Text{&checkpoint_}},
        lexicon_option(lexicons_),
        threads_option(threads_)};
    std::ranges::copy(settings_.options(), std::back_inserter(options));
    std::ranges::copy(input_options(reading_), std::back_inserter(options));
    return {.name = "simulate",
            .summary = "Measure how many labels each way of active learning needs",
            .options = std::move(options),
            .examples =
                "  clotscan simulate labelled.csv --strategy auto,random -o curves.csv --report "
                "curves.html\n"
                "  clotscan simulate labelled.csv --protocol study --learner rf,svm,sgd,gbm "
                "--vectors tf --strategy all -o study.csv"};
  }

  void run() override {
    active::Experiment experiment = settings_.experiment();
    const TableFormat format = output_format(format_, output_);
    if (checkpoint_.empty()) checkpoint_ = checkpoint_beside(output_);
    if (checkpoint_.empty()) checkpoint_ = checkpoint_beside(page_);
    check_paths();
    const models::SiteReader reader(models::read_lexicons(lexicons_));
    const std::vector<Report> reports = read_labelled();
    const active::Plan plan = naming_input(
        [&] { return active::Plan(reports, reader.reader(), std::move(experiment), threads_); });
    print_plan(plan);

    const std::string versions =
        fmt::format("clotscan {}, lexicon {}", CLOTSCAN_VERSION, reader.reader().lexicon_version());
    std::optional<active::Checkpoint> checkpoint;
    if (!checkpoint_.empty())
      checkpoint.emplace(checkpoint_, plan, versions + settings_.spell_out());
    auto earlier = checkpoint ? checkpoint->load() : std::vector<active::RunRecord>();
    // A place that cannot be written to fails now, and not after hours.
    TableWriter table(output_, format, active::curve_columns());
    std::optional<OutputFile> page;
    if (!page_.empty()) page.emplace(page_);

    const active::Curves curves = average_runs(plan, finish(plan, checkpoint, std::move(earlier)));
    RowBatch rows = table.batch();
    add_rows(plan, curves, rows);
    table.append(rows);
    table.finish();
    if (page) {
      web::write_report_page(to_page_json(plan, curves), *page);
      page->commit();
    }
    if (checkpoint) checkpoint->remove();
    print_summary(plan, curves);
    fmt::print(stderr, "{}\n", versions);
  }

 private:
  std::vector<Report> read_labelled() {
    reading_.needs_label = true;
    ReportInput input({input_}, reading_, Use::simulate);
    std::vector<Report> reports = input.read_all();
    print_notes(input.notes());
    const std::size_t unlabelled = std::erase_if(reports, [](const Report& report) {
      return models::fold_white_space(report.label).empty();
    });
    if (unlabelled > 0) print_notes({fmt::format("left out, with no label: {}", unlabelled)});
    return reports;
  }

  void check_paths() const {
    if (checkpoint_ == "-") throw UsageError("--resume needs the name of a file");
    if (output_.ends_with(".html")) {
      throw UsageError("-o is for the table of curves; write the page with --report {}", output_);
    }
    check_outputs({output_, page_, checkpoint_}, lexicons_, {input_, settings_.vectors_file()});
  }

  template <typename Work>
  std::invoke_result_t<Work> naming_input(Work work) const {
    try {
      return work();
    } catch (const InputError& error) {
      throw InputError("{}: {}", input_ == "-" ? "standard input" : input_, error.what());
    }
  }

  [[nodiscard]] std::vector<active::RunRecord> finish(
      const active::Plan& plan, const std::optional<active::Checkpoint>& checkpoint,
      std::vector<active::RunRecord> earlier) const {
    const double resumed = share_done(plan, earlier);
    if (!earlier.empty()) {
      fmt::print(stderr, "Resuming from {}: {:.0f}% is done.\n", checkpoint_, 100 * resumed);
    } else if (checkpoint) {
      fmt::print(stderr, "If interrupted, the same command resumes from {}.\n", checkpoint_);
    }
    SimulateProgress progress(plan, checkpoint, resumed);
    return naming_input([&] {
      return simulate(plan, threads_, std::move(earlier),
                      [&](auto runs) { progress.on_step(runs); });
    });
  }

  std::string input_;
  std::string output_;
  std::string format_;
  std::string page_;
  std::string checkpoint_;
  std::vector<std::string> lexicons_;
  std::uint64_t threads_ = 1;
  ReportOptions reading_;
  SimulateSettings settings_;
};

}  // namespace

std::unique_ptr<Command> simulate_command() { return std::make_unique<Simulate>(); }

}  // namespace clotscan::cli
