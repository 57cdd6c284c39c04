// clotscan distill: a small model from a large one, or from the reader, on unlabelled reports.
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>
#include <optional>

#include "corpora/error.h"
#include "corpora/output_file.h"
#include "models/distillation/distillation.h"
#include "models/reader_classifier.h"
#include "tools/cli/options.h"
#include "tools/cli/output_paths.h"
#include "tools/cli/report_input.h"
#include "tools/cli/run_record.h"
#include "tools/cli/train_settings.h"

namespace clotscan::cli {
namespace {

void print_counts(const models::Distillation& distillation, std::span<const std::string> classes) {
  const std::vector<std::size_t>& sizes = distillation.class_sizes();
  fmt::print(stderr, "Reports learnt from, by the teacher's class: {}\n",
             fmt::group_digits(std::reduce(sizes.begin(), sizes.end())));
  for (std::size_t i = 0; i < sizes.size(); ++i) {
    fmt::print(stderr, "  {:<20} {:>10}\n", classes[i], fmt::group_digits(sizes[i]));
  }
  if (distillation.unread() > 0) {
    fmt::print(stderr, "Unread, and left out: {}\n", fmt::group_digits(distillation.unread()));
  }
  if (std::ranges::min(sizes) == 0) {
    print_notes({"the student cannot learn a class that has no report; give it more reports"});
  }
}

class Distill final : public Command {
 public:
  Usage usage() override {
    settings_.basic.learner = "cnn";
    std::vector<Option> options = settings_.options_after(
        {{"INPUT", "", "A workspace, or tables of reports; their labels are ignored",
          List{&inputs_}},
         {"-o,--output", "FILE", "The model file to write", Text{&output_}},
         {"--teacher", "FILE", "The model to imitate (default: the reader alone)", Text{&teacher_}},
         {"--variants", "N", "Also learn from N texts remixed from each report (default: 0)",
          Number{.value = &variants_, .highest = 100}},
         {"--held-out", "X", "The share of reports kept to measure agreement (default: 0.1)",
          Decimal{&held_out_, 0.01, 0.5}},
         {"--json", "", "Write the agreement and speeds as JSON", Flag{&json_}},
         {"--resume", "FOLDER", "Keep a net's progress here (default: the output + .checkpoint)",
          Text{&resume_}},
         lexicon_option(lexicons_),
         seed_option(seed_),
         threads_option(threads_)});
    std::ranges::find(options, "--learner", &Option::names)->help =
        "The student: cnn (default), multi-cnn, lstm, or any other learner of train";
    std::ranges::copy(input_options(reading_), std::back_inserter(options));
    return {.name = "distill",
            .summary = "Train a small, fast model to imitate a large one, with no labels",
            .options = std::move(options),
            .examples =
                "  clotscan distill archive.csv --teacher bert.model -o fast.model\n"
                "  clotscan distill archive.csv --learner lstm -o from-reader.model"};
  }

  void run() override {
    check_call();
    TrainProgress progress(resume_.empty() ? checkpoint_beside(output_) : resume_);
    models::DistillationOptions options{
        .student = settings_.training({.seed = seed_, .threads = threads_}, progress),
        .held_out_share = held_out_,
        .variants = variants_};
    if (!options.student.neural && (variants_ > 0 || !resume_.empty())) {
      throw UsageError("--variants and --resume are for --learner lstm, cnn, multi-cnn or bert");
    }
    options.student.method += ", distilled";

    const std::vector<std::string> lexicons = models::read_lexicons(lexicons_);
    if (teacher_.empty()) {
      const models::ReaderClassifier reader({.lexicons = {lexicons_.begin(), lexicons_.end()}});
      distil(reader, models::SiteReader(lexicons), std::move(options), progress);
    } else {
      const auto model = models::TrainedClassifier::load(teacher_, lexicons);
      distil(model, model.reader(), std::move(options), progress);
    }
  }

 private:
  void check_call() const {
    if (output_.empty() || output_ == "-") throw UsageError("name the model file with -o FILE");
    check_outputs({output_}, inputs_, {teacher_, settings_.basic.vectors.file});
    check_outputs({output_}, lexicons_);
  }

  void distil(const models::ReportClassifier& teacher, const models::SiteReader& reader,
              models::DistillationOptions options, TrainProgress& progress) const {
    ReportInput input(inputs_, reading_, Use::distill);
    OutputFile output(output_);
    std::vector<Report> reports = input.read_all();
    print_notes(input.notes());
    settings_.print_privacy_notes(input);
    print_notes(teacher.info().notes);
    std::optional<ProgressBar> bar(std::in_place, output_);
    options.on_teaching = [&](std::size_t done, std::size_t total) {
      bar->show("Asking the teacher", done, total);
    };
    try {
      const models::Distillation distillation(teacher, std::move(reports), std::move(options));
      bar.reset();
      print_counts(distillation, teacher.info().classes);
      progress.expect(1, teacher.info().classes);
      progress.begin_model("Student");
      const auto [student, likeness] = distillation.train(reader);
      output.write(student.save());
      output.commit();
      progress.finish();

      OutputFile results("-");
      results.write(json_ ? to_json(likeness) : to_text(likeness));
      results.commit();
      fmt::print(stderr, "Teacher: {}\n", teacher.info().model);
      print_record(student.info());
    } catch (const InputError& error) {
      throw InputError("{}: {}", fmt::join(inputs_, ", "), error.what());
    }
  }

  std::vector<std::string> inputs_;
  std::string output_;
  std::string teacher_;
  std::uint64_t variants_ = 0;
  double held_out_ = models::DistillationOptions().held_out_share;
  bool json_ = false;
  std::string resume_;
  std::vector<std::string> lexicons_;
  std::uint64_t seed_ = 0;
  std::uint64_t threads_ = 1;
  ReportOptions reading_;
  TrainSettings settings_;
};

}  // namespace

std::unique_ptr<Command> distill_command() { return std::make_unique<Distill>(); }

}  // namespace clotscan::cli
