// clotscan evaluate: scores the classes against the input's own labels.
#include <filesystem>

#include "corpora/error.h"
#include "corpora/output_file.h"
#include "corpora/report_layout.h"
#include "models/evaluation/evaluation.h"
#include "tools/cli/classification.h"
#include "tools/cli/options.h"
#include "tools/web/report_page.h"
#include "tools/workspace/workspace.h"

namespace clotscan::cli {
namespace {

constexpr std::size_t texts_on_page = 1000;

// A column of right answers beside the label, which is scored where the input has it.
struct AnswerColumn {
  std::string_view models::AnswerCells::* cell;
  std::vector<std::string_view> usual_names;
  std::string name;  // The user's choice, until the input has been looked at.
};

class Evaluate final : public Command {
 public:
  Usage usage() override {
    return {.name = "evaluate",
            .summary = "Score the classes against the input's label column",
            .options = settings_.options_after(
                {{"INPUT", "", "A table of labelled reports, a workspace, or - for standard input",
                  Text{&input_}},
                 {"--json", "", "Write JSON instead of tables", Flag{&json_}},
                 {"--report", "FILE", "Also write an HTML page, with the text of each error",
                  Text{&page_}},
                 {"--side-column", "NAME", "The true side, or none", Text{&answers_[0].name}},
                 {"--acuity-column", "NAME", "The true acuity, or none", Text{&answers_[1].name}},
                 {"--review-column", "NAME", "Whether the report needs review, or none",
                  Text{&answers_[2].name}},
                 seed_option(seed_)}),
            .examples =
                "  clotscan evaluate labelled.csv\n"
                "  clotscan evaluate unseen.csv --model site.model --report scores.html\n"
                "  clotscan evaluate labelled.xlsx --label-column Class --json -o scores.json"};
  }

  void run() override {
    settings_.inputs = {input_};
    settings_.reading.needs_label = true;
    keep_answer_columns();
    settings_.check_paths(page_);
    Classification job(settings_);
    OutputFile output(settings_.output);
    std::optional<OutputFile> page;
    if (!page_.empty()) page.emplace(page_);

    models::Evaluator evaluator(job.classifier(), page ? texts_on_page : 0);
    std::uint64_t number = 0;
    job.run(
        ClassifiedBatch{}, ProgressBar(/*results=*/""), [](const ClassifiedBatch&) {},
        [&](const ClassifiedBatch& batch) {
          for (std::size_t i = 0; i < batch.reports.size(); ++i) {
            const Report& report = batch.reports[i];
            evaluator.add(report, answer(report, ++number, job.classifier()), batch.predictions[i]);
          }
        });
    models::Evaluation evaluation = std::move(evaluator).finish(seed_);
    for (models::NamedScore& score : evaluation.scores) {
      if (score.key == "accuracy" && job.input().is_validation_sample()) {
        // Nobody should take it for the progress page's weighted estimate.
        score.title = "Accuracy in the sample, not the archive";
      }
    }
    if (evaluation.matrix.total() == 0) {
      throw InputError("{}: no report has a label; name the column of labels with --label-column",
                       input_name());
    }
    if (page) {
      web::write_report_page(to_page_json(evaluation), *page);
      page->commit();
    }
    output.write(json_ ? to_json(evaluation) : to_text(evaluation));
    output.commit();
    job.print_record();
  }

 private:
  [[nodiscard]] std::string input_name() const { return input_ == "-" ? "standard input" : input_; }

  // Leaves in answers_ the columns that will be read, in the order of Report::kept.
  void keep_answer_columns() {
    // A pipe can be read only once, so its header cannot be looked at beforehand.
    if (std::error_code error; input_ != "-" && std::filesystem::is_regular_file(input_, error) &&
                               !workspace::is_workspace(input_)) {
      TableOptions options{.encoding = settings_.reading.encoding,
                           .sheet = settings_.reading.sheet};
      add_report_names(settings_.reading.columns, options);
      const TableReader table(input_, options);
      for (AnswerColumn& column : answers_) {
        for (const std::string_view name : column.usual_names) {
          if (column.name.empty() && table.find(name)) column.name = name;
        }
      }
    }
    std::erase_if(answers_, [](const AnswerColumn& column) {
      return column.name.empty() || column.name == "none";
    });
    for (const AnswerColumn& column : answers_)
      settings_.reading.columns.kept.push_back(column.name);
  }

  [[nodiscard]] models::Answer answer(const Report& report, std::uint64_t number,
                                      const models::ClassifierInfo& classifier) const {
    models::AnswerCells cells{.label = report.label};
    for (std::size_t i = 0; i < report.kept.size(); ++i) cells.*answers_[i].cell = report.kept[i];
    try {
      return parse_answer(cells, classifier.classes);
    } catch (const InputError& error) {
      throw InputError("{}, report {}: {}", input_name(), number, error.what());
    }
  }

  ClassificationSettings settings_;
  std::string input_;
  std::string page_;
  bool json_ = false;
  std::uint64_t seed_ = 0;
  std::vector<AnswerColumn> answers_{{&models::AnswerCells::side, {"side", "laterality"}},
                                     {&models::AnswerCells::acuity, {"acuity"}},
                                     {&models::AnswerCells::review, {"review", "needs_review"}}};
};

}  // namespace

std::unique_ptr<Command> evaluate_command() { return std::make_unique<Evaluate>(); }

}  // namespace clotscan::cli
