#include "models/distillation/distillation.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "corpora/splits.h"
#include "models/class_names.h"
#include "models/distillation/variants.h"
#include "models/neural/training/fit.h"
#include "models/trained/neural_trainer.h"

namespace clotscan::models {
namespace {

enum Stream : std::uint8_t { split_stream = 1, variant_stream };

}  // namespace

Distillation::Distillation(const ReportClassifier& teacher, std::vector<Report> reports,
                           DistillationOptions options)
    : teacher_(teacher), options_(std::move(options)), class_sizes_(teacher.info().classes.size()) {
  if (const auto& neural = options_.student.neural) {
    background_ = neural->background_among(teacher.info().classes);
  }
  const learners::Run run = options_.student.run;
  const Opinions opinions = consult(teacher, reports, run.threads, options_.on_teaching);
  const std::vector<std::uint32_t> all_groups = link_reports(reports);
  std::vector<std::size_t> places;
  std::vector<std::uint32_t> labels;
  std::vector<std::uint32_t> groups;
  for (std::size_t i = 0; i < reports.size(); ++i) {
    if (const auto choice = opinions.choice(i)) {
      places.push_back(i);
      labels.push_back(*choice);
      groups.push_back(all_groups[i]);
    }
  }
  if (places.empty()) {
    throw InputError(
        "no report can be read; 'clotscan classify' gives each one's reason, and --text-column "
        "names another column");
  }
  unread_ = reports.size() - places.size();
  teacher_speed_ = static_cast<double>(places.size()) / opinions.seconds;

  Rng rng(run.seed, split_stream);
  const Split split = train_test_split(labels, groups, options_.held_out_share, rng);
  if (split.train.empty() || split.test.empty()) {
    throw InputError("too few reports, or patients, to hold some out; give more");
  }
  const auto take = [&](Taught& to, std::size_t i) {
    add(to, std::move(reports[places[i]]), groups[i], opinions.probabilities.row(places[i]));
  };
  for (const std::size_t i : split.test) take(held_out_, i);
  for (const std::size_t i : split.train) {
    take(lessons_, i);
    ++class_sizes_[labels[i]];
  }
  originals_ = split.train.size();
  if (std::ranges::max(class_sizes_) == originals_) {
    throw InputError("the teacher gives every report the same class; give more varied reports");
  }
  if (options_.variants > 0 && options_.student.neural) add_variants();
}

void Distillation::add(Taught& to, Report report, std::uint32_t group,
                       std::span<const double> target) const {
  report.label = teacher_.info().classes[learners::most_probable(target)];
  to.reports.push_back(std::move(report));
  to.groups.push_back(group);
  to.targets.class_count = target.size();
  to.targets.values.insert(to.targets.values.end(), target.begin(), target.end());
}

void Distillation::add_variants() {
  const learners::Run run = options_.student.run;
  std::vector<Report> variants(originals_ * options_.variants);
  const VariantMaker maker(lessons_.reports, options_.student.neural->method.min_patients,
                           run.threads);
  Rng rng(run.seed, variant_stream);
  for (std::size_t i = 0; i < variants.size(); ++i) {
    variants[i].text = maker.vary(i % originals_, rng);
  }
  const Opinions opinions = consult(teacher_, variants, run.threads, options_.on_teaching);
  for (std::size_t i = 0; i < variants.size(); ++i) {
    if (!opinions.choice(i)) continue;
    add(lessons_, std::move(variants[i]), lessons_.groups[i % originals_],
        opinions.probabilities.row(i));
  }
}

TrainedClassifier Distillation::train_neural(const SiteReader& reader) const {
  const std::vector<std::string>& classes = teacher_.info().classes;
  const TrainingOptions& student = options_.student;
  const NeuralTraining& training = *student.neural;
  std::vector<std::size_t> all(lessons_.reports.size());
  std::iota(all.begin(), all.end(), 0);
  std::vector<double> weights;
  if (student.balance_classes) {
    std::vector<learners::ClassIndex> labels(all.size());
    for (const std::size_t i : all) labels[i] = learners::most_probable(lessons_.targets.row(i));
    weights = learners::balanced_weights(all, labels, classes.size());
  }
  const neural::Lessons lessons{.reports = lessons_.reports,
                                .groups = lessons_.groups,
                                .taught = all,
                                .targets = lessons_.targets,
                                .class_weights = weights,
                                .background = background_};
  return {student.method, classes, reader,
          fit_neural(lessons, training.method, student.run,
                     training.next_watch ? training.next_watch() : neural::Watch())};
}

Distilled Distillation::train(const SiteReader& reader) const {
  TrainedClassifier student = options_.student.neural
                                  ? train_neural(reader)
                                  : Training(lessons_.reports, reader, options_.student).train();
  const std::size_t threads = options_.student.run.threads;
  const std::vector<std::string>& classes = teacher_.info().classes;
  const Opinions answers = consult(student, held_out_.reports, threads);
  metrics::ConfusionMatrix held_out(classes);
  for (std::size_t i = 0; i < held_out_.reports.size(); ++i) {
    const auto choice = answers.choice(i);
    held_out.add(learners::most_probable(held_out_.targets.row(i)),
                 choice ? find_class(student.info().classes[*choice], classes) : std::nullopt);
  }
  const double seconds =
      answers.seconds +
      consult(student, std::span(lessons_.reports).first(originals_), threads).seconds;
  const double speed = static_cast<double>(originals_ + held_out_.reports.size()) / seconds;
  return {std::move(student), {std::move(held_out), teacher_speed_, speed}};
}

}  // namespace clotscan::models
