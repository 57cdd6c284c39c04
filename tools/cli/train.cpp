// clotscan train: a model from a site's own labels, with its cross-validated scores.
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

#include "corpora/error.h"
#include "corpora/output_file.h"
#include "models/trained/methods.h"
#include "tools/cli/class_sizes.h"
#include "tools/cli/options.h"
#include "tools/cli/output_paths.h"
#include "tools/cli/report_input.h"
#include "tools/cli/run_record.h"
#include "tools/cli/train_progress.h"
#include "tools/cli/train_settings.h"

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
    std::vector<Option> options = settings_.options_after(
        {{"INPUT", "",
          "A workspace, or tables of labelled reports; rows with no label only help to fit vectors",
          List{&inputs_}},
         {"-o,--output", "FILE", "The model file to write", Text{&output_}},
         {"--folds", "N", "Folds of cross-validation (default: 5, but 0 for bert); 0 skips it",
          Number{.value = &folds_, .highest = 100}},
         {"--json", "", "Write the scores as JSON instead of tables", Flag{&json_}},
         {"--six-classes", "", "Leave out the reports labelled no_vte, as the study did",
          Flag{&six_classes_}},
         {"--resume", "FOLDER", "Keep a net's progress here (default: the output + .checkpoint)",
          Text{&resume_}},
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
                "word2vec\n"
                "  clotscan train labelled.csv -o lstm.model --learner lstm --bidirectional\n"
                "  clotscan train labelled.csv -o bert.model --learner bert --checkpoint "
                "sentence-transformers/all-MiniLM-L6-v2"};
  }

  void run() override {
    if (folds_ == unset) folds_ = settings_.basic.learner == "bert" ? 0 : 5;
    check_call();
    TrainProgress progress(resume_.empty() ? checkpoint_beside(output_) : resume_);
    models::TrainingOptions options =
        settings_.training({.seed = seed_, .threads = threads_}, progress);
    models::SiteReader reader(models::read_lexicons(lexicons_));
    reading_.needs_label = inputs_.size() == 1;
    ReportInput input(inputs_, reading_, Use::train);
    OutputFile output(output_);
    std::vector<Report> reports = input.read_all();
    print_notes(input.notes());
    print_cautions(input);
    try {
      if (six_classes_) models::drop_negatives(reports);
      train(reports, std::move(reader), std::move(options), progress, output);
    } catch (const InputError& error) {
      throw InputError("{}: {}", fmt::join(inputs_, ", "), error.what());
    }
  }

 private:
  static constexpr std::uint64_t unset = ~std::uint64_t{0};

  void check_call() const {
    if (output_.empty() || output_ == "-") throw UsageError("name the model file with -o FILE");
    if (folds_ == 1) throw UsageError("--folds must be 2 or more, or 0 to skip cross-validation");
    if (!resume_.empty() && !models::find_neural_learner(settings_.basic.learner)) {
      throw UsageError("--resume is for --learner lstm, cnn, multi-cnn or bert");
    }
    check_outputs({output_}, inputs_, {settings_.basic.vectors.file});
    check_outputs({output_}, lexicons_);
  }

  void print_cautions(const ReportInput& input) const {
    settings_.print_privacy_notes(input);
    if (six_classes_) {
      print_notes({"with --six-classes the model learns no negatives; give it only positives"});
    }
    if (!settings_.basic.vectors.file.empty() && folds_ > 0) {
      print_notes(
          {"the vectors were fitted outside the folds; if they saw these reports, the "
           "scores are too high"});
    }
  }

  void train(std::span<const Report> reports, models::SiteReader reader,
             models::TrainingOptions options, TrainProgress& progress, OutputFile& output) const {
    const models::Training training(reports, std::move(reader), std::move(options));
    print_counts(training.set());
    progress.expect(folds_ + 1, training.set().classes);
    const auto scores = training.cross_validate(folds_, [&](std::size_t fold) {
      progress.begin_model(fmt::format("Fold {} of {}", fold + 1, folds_));
    });
    progress.begin_model("Final model");
    const models::TrainedClassifier model = training.train();
    output.write(model.save());
    output.commit();
    progress.finish();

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
  std::uint64_t folds_ = unset;
  bool json_ = false;
  bool six_classes_ = false;
  std::string resume_;
  std::vector<std::string> lexicons_;
  std::uint64_t seed_ = 0;
  std::uint64_t threads_ = 1;
  ReportOptions reading_;
  TrainSettings settings_;
};

}  // namespace

std::unique_ptr<Command> train_command() { return std::make_unique<Train>(); }

}  // namespace clotscan::cli
