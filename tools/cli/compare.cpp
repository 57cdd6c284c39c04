// clotscan compare: several learners on the same folds, in one table like the study's.
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "corpora/error.h"
#include "corpora/table/table_writer.h"
#include "models/class_names.h"
#include "models/trained/comparison.h"
#include "tools/cli/options.h"
#include "tools/cli/output_paths.h"
#include "tools/cli/report_input.h"
#include "tools/cli/run_record.h"
#include "tools/cli/train_settings.h"

namespace clotscan::cli {
namespace {

using models::Standing;

struct Entry {
  std::string name;
  models::TrainingOptions options;
  Standing all;
  Standing positives;  // With no scores, if there is no six-class setting.
};

// "bert=FOLDER" and "multi-cnn=glove.txt" give a learner a file of its own.
TrainSettings settings_of(const std::string& entry, TrainSettings settings) {
  const std::size_t mark = entry.find('=');
  const std::string& learner = settings.basic.learner = entry.substr(0, mark);
  if (const auto known = all_learner_names(); std::ranges::count(known, learner) == 0) {
    throw UsageError("unknown learner '{}'; choose from {}", learner, fmt::join(known, ", "));
  }
  if (mark != std::string::npos) {
    if (learner == "hybrid") throw UsageError("hybrid takes no file; leave out the =");
    (learner == "bert" ? settings.neural.checkpoint : settings.basic.vectors.file) =
        entry.substr(mark + 1);
  }
  return settings;
}

std::string to_text(const metrics::Score& score) {
  return score ? fmt::format("{:.3f} ({:.3f}-{:.3f})", score->value, score->low, score->high) : "-";
}

std::string to_text(const std::vector<Entry>& entries, std::size_t classes) {
  std::size_t width = std::string_view("Learner").size();
  for (const Entry& entry : entries) width = std::max(width, entry.name.size());
  const auto line = [&](const auto&... cells) {
    return fmt::format("{1:{0}}  {2:19}  {3:19}  {4:19}  {5:>11}\n", width, cells...);
  };
  std::string text = line("Learner", fmt::format("{}-class F1", classes), "Macro-F1",
                          "Six-class F1", "ms a report");
  for (const Entry& entry : entries) {
    text += line(entry.name, to_text(entry.all.micro_f1), to_text(entry.all.macro_f1),
                 to_text(entry.positives.micro_f1),
                 fmt::format("{:.3f}", 1000 * entry.all.seconds_per_report));
  }
  return text;
}

std::vector<Column> columns() {
  std::vector<Column> all{{"learner"}};
  for (const char* score : {"micro_f1", "macro_f1", "six_class_micro_f1", "six_class_macro_f1"}) {
    for (const char* end : {"", "_low", "_high"}) {
      all.push_back({fmt::format("{}{}", score, end), ColumnType::real});
    }
  }
  all.push_back({"seconds_per_report", ColumnType::real});
  return all;
}

void write(const std::vector<Entry>& entries, TableWriter& table) {
  RowBatch rows = table.batch();
  for (const auto& [name, options, all, positives] : entries) {
    rows.text(name);
    for (const auto& score : {all.micro_f1, all.macro_f1, positives.micro_f1, positives.macro_f1}) {
      const auto [value, low, high] = score.value_or(metrics::Estimate{NAN, NAN, NAN});
      rows.real(value).real(low).real(high);
    }
    rows.real(all.seconds_per_report);
  }
  table.append(rows);
  table.finish();
}

class Compare final : public Command {
 public:
  Usage usage() override {
    std::vector<Option> options = settings_.options_after(
        {{"INPUT", "", "A workspace, or tables of labelled reports", List{&inputs_}},
         {"-o,--output", "FILE", "Write the table as CSV, JSON Lines or Parquet; - for CSV here",
          Text{&output_}},
         {"--folds", "N", "Folds of cross-validation (default: 5)", Number{&folds_, 2, 100}},
         {"--resume", "FOLDER", "Keep the nets' progress here, and go on from it", Text{&resume_}},
         lexicon_option(lexicons_),
         seed_option(seed_),
         threads_option(threads_)});
    *std::ranges::find(options, "--learner", &Option::names) = {
        "--learner", "NAME,...",
        "Any of train's (default: hybrid,svm,lstm,cnn,multi-cnn); NAME=FILE gives one its own "
        "vectors or checkpoint",
        List{&learners_, ','}, "Learner"};
    std::ranges::copy(input_options(reading_), std::back_inserter(options));
    return {.name = "compare",
            .summary = "Cross-validate several learners on the same folds, and time them",
            .options = std::move(options),
            .examples =
                "  clotscan compare labelled.csv\n"
                "  clotscan compare labelled.csv --learner lstm,multi-cnn=glove.txt,bert=./biobert "
                "--resume progress"};
  }

  void run() override {
    check_outputs({output_}, inputs_, lexicons_);
    TrainProgress progress(resume_);
    std::vector<Entry> entries = choose_entries(progress);
    const models::SiteReader reader(models::read_lexicons(lexicons_));
    reading_.needs_label = inputs_.size() == 1;
    ReportInput input(inputs_, reading_, Use::train);
    std::optional<TableWriter> table;
    if (!output_.empty()) table.emplace(output_, output_format("", output_), columns());
    const std::vector<Report> reports = input.read_all();
    print_notes(input.notes());
    if (!input.has(&Report::patient_id)) {
      print_notes(
          {"no patient column, so one patient's reports may be in several folds; name it "
           "with --patient-column to keep the scores fair"});
    }

    std::vector<std::string> classes;
    try {
      classes = models::choose_classes(reports);
      for (Entry& entry : entries) {
        entry.all = score(entry, "", reports, reader, progress);
        if (classes != models::seven_classes()) continue;
        entry.positives = score_positives(entry, reports, reader, progress);
      }
    } catch (const InputError& error) {
      throw InputError("{}: {}", fmt::join(inputs_, ", "), error.what());
    }
    if (table) write(entries, *table);
    progress.finish();
    if (output_ == "-") return;
    OutputFile results("-");
    results.write(to_text(entries, classes.size()));
    results.commit();
  }

 private:
  // An option is for those of the learners that take it, and is refused only if none does.
  std::vector<Entry> choose_entries(TrainProgress& progress) {
    if (learners_.empty()) {
      learners_ = {"hybrid", "svm", "lstm", "cnn", "multi-cnn"};
      if (!settings_.neural.checkpoint.empty()) learners_.emplace_back("bert");
    }
    std::vector<TrainSettings> all;
    std::map<std::string_view, std::size_t> idle_for;
    for (const std::string& name : learners_) {
      all.push_back(settings_of(name, settings_));
      check_outputs({output_}, {&all.back().basic.vectors.file, 1});
      for (const std::string_view option : all.back().drop_idle_options()) {
        if (++idle_for[option] < learners_.size()) continue;
        throw UsageError("{} applies to none of these learners; leave it out", option);
      }
    }
    std::vector<Entry> entries;
    entries.reserve(all.size());
    for (std::size_t i = 0; i < all.size(); ++i) {
      entries.push_back(
          {learners_[i], all[i].training({.seed = seed_, .threads = threads_}, progress)});
    }
    return entries;
  }

  // Too few positives must not cost the scores that the other reports have earned.
  Standing score_positives(const Entry& entry, std::vector<Report> reports,
                           const models::SiteReader& reader, TrainProgress& progress) const {
    try {
      models::drop_negatives(reports);
      return score(entry, " on the positives", reports, reader, progress);
    } catch (const InputError& error) {
      progress.print(fmt::format("Note: {} has no six-class scores: {}", entry.name, error.what()));
      return {};
    }
  }

  Standing score(const Entry& entry, std::string_view part, std::span<const Report> reports,
                 const models::SiteReader& reader, TrainProgress& progress) const {
    const models::Training training(reports, reader, entry.options);
    progress.expect(folds_, training.set().classes);
    const auto standing = standing_of(training, folds_, [&](std::size_t fold) {
      progress.begin_model(fmt::format("{}{}, fold {} of {}", entry.name, part, fold + 1, folds_));
    });
    if (!standing) {
      throw InputError(
          "the labelled reports are all linked by patient, encounter or text, so none "
          "can be held out; add those of other patients");
    }
    return *standing;
  }

  std::vector<std::string> inputs_;
  std::string output_;
  std::uint64_t folds_ = 5;
  std::string resume_;
  std::vector<std::string> learners_;
  std::vector<std::string> lexicons_;
  std::uint64_t seed_ = 0;
  std::uint64_t threads_ = 1;
  ReportOptions reading_;
  TrainSettings settings_;
};

}  // namespace

std::unique_ptr<Command> compare_command() { return std::make_unique<Compare>(); }

}  // namespace clotscan::cli
