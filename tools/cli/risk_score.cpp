// clotscan risk score: a risk or an amount for each row of a table, with its main reasons.
#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>

#include "corpora/error.h"
#include "corpora/table/table_writer.h"
#include "models/risk/reading/column_kinds.h"
#include "models/risk/reading/scoring_table.h"
#include "tools/cli/options.h"
#include "tools/cli/output_paths.h"
#include "tools/cli/progress_bar.h"
#include "tools/cli/risk_run.h"
#include "tools/cli/risk_table.h"
#include "tools/cli/run_record.h"
#include "tools/workspace/watch_list.h"

namespace clotscan::cli {
namespace {

using Carried = std::vector<const risk::TextColumn*>;

std::vector<Column> columns_of(const Carried& carried, const risk::Predictor& predictor) {
  std::vector<Column> results{{"prediction", ColumnType::real}, {"reasons"}, {"note"}};
  if (predictor.threshold()) {
    results.front().name = "risk";
    results.insert(results.begin() + 1, {"high_risk", ColumnType::boolean});
  }
  results.insert(results.begin(), {"row", ColumnType::integer});
  std::vector<Column> columns{results.front()};
  for (const risk::TextColumn* column : carried) {
    const bool is_taken =
        std::ranges::count(results, column_key(column->name),
                           [](const Column& result) { return column_key(result.name); }) > 0;
    columns.push_back({is_taken ? "input_" + column->name : column->name});
  }
  columns.insert(columns.end(), results.begin() + 1, results.end());
  return columns;
}

void refuse_warning_options(RecipeScoring& called, std::string_view recipe) {
  const auto given = given_options(called.options(), warning_scoring()->options());
  if (given.empty()) return;
  throw UsageError("{} is for warning models, and this model's recipe is {}; leave it out",
                   given.front(), recipe);
}

class RiskScore final : public Command {
 public:
  Usage usage() override {
    std::vector<Option> options{
        {"TABLE", "",
         "The patients to score; for a warning model, their encounters. A workspace gives its "
         "watch list",
         Text{&call_.table}},
        {"--model", "FILE", "From risk train", Text{&model_}},
        {"--id", "COLUMN,...", "Copy these columns to the output (default: the first ID column)",
         List{&carried_, ','}},
        {"--reasons", "N", "Features to name for each row (default: 3); 0 is faster",
         Number{.value = &call_.reasons, .highest = 100}},
        output_option(call_.output),
        format_option(call_.format),
        threads_option(call_.threads)};
    input_.add_options(options);
    std::ranges::copy(warning_->options(), std::back_inserter(options));
    options_ = options;
    return {.name = "risk score",
            .summary = "Score patients with a risk model, and say why",
            .options = std::move(options),
            .examples =
                "  clotscan risk score today.csv --model blood.model -o risks.csv\n"
                "  clotscan risk score site.db -o watch-list.csv"};
  }

  void run() override {
    if (workspace::is_workspace(call_.table)) return write_watch_list();
    if (model_.empty()) throw UsageError("name the model file with --model FILE");
    check_outputs({call_.output}, std::array{call_.table, model_});
    const risk::RiskModel model = risk::RiskModel::load(model_);
    model.refuse_demo(model_);
    call_.reading = input_.reading;
    if (model.recipe == "warning") {
      if (!carried_.empty())
        throw UsageError("for a warning model, use --encounter-id-column for --id");
      if (!input_.decimal.empty()) throw UsageError("a warning model takes no --decimal");
      warning_->run(model, call_);
    } else {
      refuse_warning_options(*warning_, model.recipe);
      score(model.parts.front().predictor);
    }
    fmt::print(stderr, "clotscan {}, {} model {}\n", CLOTSCAN_VERSION, model.recipe,
               model.fingerprint);
  }

 private:
  void write_watch_list() {
    if (!model_.empty()) {
      throw UsageError(
          "a workspace scores with its own newest models; add this one with clotscan import");
    }
    refuse_with_workspace(given_options(options_, RiskScore().usage().options),
                          "TABLE -o,--output --format --threads");
    workspace::Workspace site(call_.table);
    const workspace::WatchList list =
        export_inpatients(site, {}, {}, call_.output, output_format(call_.format, call_.output));
    const auto [all, high, not_scored, clot, silent] = list.counts;
    fmt::print(stderr, "{} in hospital: {} at high risk, {} with a clot, {} not scored\n", all,
               high, clot, not_scored);
    if (silent > 0) {
      print_notes({fmt::format("Left out {} stay(s) with no discharge, and no record for {} days.",
                               silent, workspace::silence.count())});
    }
    if (list.feed.out_of_date) {
      print_notes({fmt::format("These are not today's risks: the latest record is of {}.",
                               to_string(Time{list.feed.as_of.value(), true}))});
    }
  }

  [[nodiscard]] Carried carried_from(const risk::TextTable& table) const {
    Carried carried;
    for (const std::string& name : carried_) carried.push_back(&table.require(name, "--id"));
    if (!carried.empty()) return carried;
    const auto first = std::ranges::find_if(table.columns, [](const risk::TextColumn& column) {
      return !column.name.empty() && risk::names_an_id(column.name);
    });
    if (first != table.columns.end()) carried.push_back(&*first);
    return carried;
  }

  void score(const risk::Predictor& predictor) {
    const TableFormat format = output_format(call_.format, call_.output);
    for (const risk::Input& input : predictor.inputs())
      call_.reading.needed.push_back(input.feature.name);
    const risk::TextTable text =
        risk::read_text_table(call_.table, call_.reading, input_.decimal_mark());
    const risk::ScoringTable table = risk::make_scoring_table(text, predictor.inputs());
    const Carried carried = carried_from(text);
    TableWriter writer(call_.output, format, columns_of(carried, predictor));
    const std::size_t unscored = write_rows(predictor, table, carried, writer);
    writer.finish();
    print_notes(table.notes);
    if (unscored > 0) {
      print_notes({fmt::format("{} of {} rows got no result; the note column says why", unscored,
                               text.rows())});
    }
  }

  // Returns the number of rows that got no result.
  std::size_t write_rows(const risk::Predictor& predictor, const risk::ScoringTable& table,
                         const Carried& carried, TableWriter& writer) const {
    constexpr std::size_t batch_rows = 4096;
    ProgressBar bar(call_.output);
    RowBatch out = writer.batch();
    std::size_t unscored = 0;
    for (std::size_t first = 0; first < table.rows.rows(); first += batch_rows) {
      Matrix rows = Matrix::dense(table.rows.columns());
      for (std::size_t row = first; row < std::min(first + batch_rows, table.rows.rows()); ++row) {
        rows.append(table.rows.row(row));
      }
      const auto predictions =
          predictor.predict(rows, {.explain = call_.reasons > 0, .threads = call_.threads});
      for (std::size_t i = 0; i < predictions.size(); ++i) {
        const risk::Prediction& made = predictions[i];
        const std::size_t row = first + i;
        const bool is_scored = made.doubt == risk::Doubt::none;
        unscored += is_scored ? 0 : 1;
        out.integer(static_cast<std::int64_t>(row + 1));
        for (const risk::TextColumn* column : carried) out.text((*column)[row]);
        out.real(std::round(made.value * 1e6) / 1e6);
        if (const auto threshold = predictor.threshold()) {
          is_scored ? out.boolean(made.value >= *threshold) : out.null();
        }
        out.text(predictor.reasons(rows.row(i), made, call_.reasons));
        const std::string& cells = table.row_notes[row];
        out.text(fmt::format("{}{}{}", predictor.doubt(made),
                             is_scored || cells.empty() ? "" : "; ", cells));
      }
      writer.append(out);
      bar.show("Scoring", first + rows.rows(), table.rows.rows());
    }
    return unscored;
  }

  std::vector<Option> options_;
  std::string model_;
  std::vector<std::string> carried_;
  RiskScoreCall call_;
  RiskTableSettings input_;
  std::unique_ptr<RecipeScoring> warning_ = warning_scoring();
};

}  // namespace

std::unique_ptr<Command> risk_score_command() { return std::make_unique<RiskScore>(); }

}  // namespace clotscan::cli
