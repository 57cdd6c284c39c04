// clotscan classify: a class for each report, with the sentence that decided it.
#include <fmt/format.h>

#include <map>

#include "corpora/feeds/sending.h"
#include "corpora/table/table_writer.h"
#include "models/prediction_table.h"
#include "tools/cli/classification.h"
#include "tools/cli/options.h"

namespace clotscan::cli {
namespace {

struct Batch : ClassifiedBatch {
  RowBatch rows;
};

class Summary {
 public:
  void add(const models::Prediction& prediction) {
    ++reports_;
    ++labels_[prediction.label];
    if (prediction.needs_review()) ++reasons_[prediction.review_reason];
  }

  void print(const std::vector<std::string>& classes) {
    fmt::print(stderr, "Reports: {}\n", fmt::group_digits(reports_));
    for (const std::string& label : classes) print_count(label, labels_[label]);
    if (labels_.contains("")) print_count("unread (no label)", labels_[""]);
    std::uint64_t flagged = 0;
    for (const auto& [reason, count] : reasons_) flagged += count;
    fmt::print(stderr, "Flagged for review: {}\n", fmt::group_digits(flagged));
    for (const auto& [reason, count] : reasons_) print_count(reason, count);
  }

 private:
  static void print_count(std::string_view name, std::uint64_t count) {
    fmt::print(stderr, "  {:<20} {:>10}\n", name, fmt::group_digits(count));
  }

  std::uint64_t reports_ = 0;
  std::map<std::string_view, std::uint64_t> labels_;
  std::map<std::string_view, std::uint64_t> reasons_;
};

class Classify final : public Command {
 public:
  Usage usage() override {
    return {.name = "classify",
            .summary = "Give each report a class, with the sentence that decided it",
            .options = settings_.options_after(
                {{"INPUT", "",
                  "CSV, TSV, JSON, JSON Lines, Parquet, xlsx, HL7, FHIR, .txt, a folder, or - "
                  "for standard input",
                  List{&settings_.inputs}},
                 {"--keep-columns", "A,B", "Copy these input columns to the output",
                  List{.values = &settings_.reading.columns.kept, .separator = ','}},
                 format_option(format_)}),
            .examples =
                "  clotscan classify reports.csv -o classes.csv\n"
                "  clotscan classify export.xlsx --text-column Body --keep-columns Ward,Age\n"
                "  clotscan classify reports.csv --model site.model\n"
                "  clotscan classify notes/ --format jsonl"};
  }

  void run() override {
    const TableFormat format = output_format(format_, settings_.output);
    settings_.reading.with_status = true;
    Classification job(settings_);
    const bool has_status = job.input().has_feed();
    models::PredictionTable table{.kept = settings_.reading.columns.kept,
                                  .with_probability = job.classifier().gives_probability,
                                  .with_findings = format == TableFormat::jsonl};
    if (has_status) table.kept.emplace_back("status");
    for (const models::ReportField& field : models::identifying_fields) {
      if (job.input().has(field.member)) table.fields.push_back(field);
    }

    TableWriter writer(settings_.output, format, table.columns());
    Summary summary;
    job.run(
        Batch{{}, writer.batch()}, ProgressBar(settings_.output),
        [&](Batch& batch) {
          for (std::size_t i = 0; i < batch.reports.size(); ++i) {
            // It has no text, and so no class.
            if (has_status && batch.reports[i].kept.back() == name(Stage::withdrawn)) {
              batch.predictions[i].review_reason = name(Stage::withdrawn);
            }
            table.add_row(batch.reports[i], batch.predictions[i], batch.rows);
          }
        },
        [&](Batch& batch) {
          writer.append(batch.rows);
          for (const models::Prediction& prediction : batch.predictions) summary.add(prediction);
        });
    writer.finish();
    summary.print(job.classifier().classes);
    job.print_record();
  }

 private:
  ClassificationSettings settings_;
  std::string format_;
};

}  // namespace

std::unique_ptr<Command> classify_command() { return std::make_unique<Classify>(); }

}  // namespace clotscan::cli
