// clotscan train: a model from a site's own labels, with its cross-validated scores.
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

#include "corpora/error.h"
#include "corpora/output_file.h"
#include "tools/cli/class_sizes.h"
#include "tools/cli/learner_settings.h"
#include "tools/cli/options.h"
#include "tools/cli/progress_bar.h"
#include "tools/cli/report_input.h"
#include "tools/cli/run_record.h"

namespace clotscan::cli {
namespace {

void print_counts(const models::TrainingSet& set) {
  const std::vector<std::size_t> sizes = set.class_sizes();
  const std::size_t taught = std::reduce(sizes.begin(), sizes.end());
  fmt::print(stderr, "Labels learnt from: {}\n", fmt::group_digits(taught));
  print_class_sizes(set.classes, sizes);
  const auto unread =
      static_cast<std::size_t>(std::ranges::count(set.read_as, std::optional<Label>()));
  if (unread > 0) fmt::print(stderr, "Unread, and left out: {}\n", fmt::group_digits(unread));
  if (const std::size_t rest = set.reports.size() - taught - unread; rest > 0) {
    fmt::print(stderr, "Without a label: {}\n", fmt::group_digits(rest));
  }
}

// Linked reports stay in one fold, so a large group leaves that fold's model little to learn from.
void note_uneven_folds(const models::TrainingSet& set) {
  std::vector<std::size_t> sizes(set.reports.size());
  for (std::size_t i = 0; i < sizes.size(); ++i) sizes[set.groups[i]] += set.teaches(i) ? 1 : 0;
  const std::size_t largest = std::ranges::max(sizes);
  if (2 * largest <= std::reduce(sizes.begin(), sizes.end())) return;
  print_notes(
      {fmt::format("{} of the labelled reports are linked by patient, encounter or text, "
                   "too many for even folds; the scores are rough or missing",
                   fmt::group_digits(largest))});
}

class Train final : public Command {
 public:
  Usage usage() override {
    std::vector<Option> options = learner_.options_after(
        {{"INPUT", "",
          "A workspace, or tables of labelled reports; rows with no label only help to fit vectors",
          List{&inputs_}},
         {"-o,--output", "FILE", "The model file to write", Text{&output_}},
         {"--folds", "N", "Folds of cross-validation (default: 5); 0 skips it",
          Number{.value = &folds_, .highest = 100}},
         {"--json", "", "Write the scores as JSON instead of tables", Flag{&json_}},
         lexicon_option(lexicons_),
         seed_option(seed_),
         threads_option(threads_)});
    std::ranges::copy(input_options(reading_), std::back_inserter(options));
    return {.name = "train",
            .summary = "Train a model on your own labels, and cross-validate it",
            .options = std::move(options),
            .examples =
                "  clotscan train labelled.csv -o site.model\n"
                "  clotscan train labelled.csv archive.csv -o w2v.model --learner svm --vectors "
                "word2vec"};
  }

  void run() override {
    check_call();
    models::TrainingOptions options = learner_.training({.seed = seed_, .threads = threads_});
    models::SiteReader reader(models::read_lexicons(lexicons_));
    reading_.needs_label = inputs_.size() == 1;
    ReportInput input(inputs_, reading_, Use::train);
    OutputFile output(output_);
    const std::vector<Report> reports = input.read_all();
    print_notes(input.notes());
    print_cautions(input);
    try {
      train(reports, std::move(reader), std::move(options), output);
    } catch (const InputError& error) {
      throw InputError("{}: {}", fmt::join(inputs_, ", "), error.what());
    }
  }

 private:
  void check_call() const {
    if (output_.empty() || output_ == "-") throw UsageError("name the model file with -o FILE");
    if (folds_ == 1) throw UsageError("--folds must be 2 or more, or 0 to skip cross-validation");
    refuse_to_replace_input(output_, inputs_);
    refuse_to_replace_input(output_, lexicons_);
    refuse_to_replace_input(output_, {&learner_.vectors.file, 1});
  }

  void print_cautions(const ReportInput& input) const {
    if (!input.has(&Report::patient_id)) {
      print_notes(
          {"no patient column, so each report counts as a patient; if some patients have "
           "several, name it with --patient-column to keep the scores fair and their "
           "names out of the model"});
    }
    if (learner_.vectors.min_patients < VectorSettings().min_patients) {
      print_notes({"with so low a --min-patients, the model may hold the hash of a name"});
    }
    if (!learner_.vectors.file.empty() && folds_ > 0) {
      print_notes(
          {"the vectors were fitted outside the folds; if they saw these reports, the "
           "scores are too high"});
    }
  }

  void train(std::span<const Report> reports, models::SiteReader reader,
             models::TrainingOptions options, OutputFile& output) const {
    // A round is one model: each fold's, and then the final one.
    constexpr std::uint64_t steps = 100;
    std::optional<ProgressBar> bar;
    std::uint64_t round = 0;
    const auto show = [&](std::uint64_t done, std::uint64_t total) {
      bar->show(reports.size(), steps * round + steps * done / std::max<std::uint64_t>(total, 1),
                steps * (folds_ + 1));
    };
    const auto begin_round = [&](std::size_t number) {
      round = number;
      show(0, 1);
    };
    if (options.vectors) options.vectors->vectors.on_progress = show;

    const models::Training training(reports, std::move(reader), std::move(options));
    print_counts(training.set());
    bar.emplace(output_);
    const auto scores = training.cross_validate(folds_, begin_round);
    begin_round(folds_);
    const models::TrainedClassifier model = training.train();
    bar.reset();
    output.write(model.save());
    output.commit();

    OutputFile results("-");
    if (scores) {
      results.write(json_ ? to_json(*scores) : to_text(*scores));
    } else if (json_) {
      results.write("{\"folds\": 0}\n");
    }
    results.commit();
    if (folds_ > 0) note_uneven_folds(training.set());
    print_record(model.info());
  }

  std::vector<std::string> inputs_;
  std::string output_;
  std::uint64_t folds_ = 5;
  bool json_ = false;
  std::vector<std::string> lexicons_;
  std::uint64_t seed_ = 0;
  std::uint64_t threads_ = 1;
  ReportOptions reading_;
  LearnerSettings learner_;
};

}  // namespace

std::unique_ptr<Command> train_command() { return std::make_unique<Train>(); }

}  // namespace clotscan::cli
