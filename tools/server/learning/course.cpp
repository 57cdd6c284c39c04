#include "tools/server/learning/course.h"

#include <numeric>

#include "active_learning/methods.h"
#include "models/class_names.h"

namespace clotscan::server {
namespace {

// Enough for a team to go on with while the next round trains.
constexpr std::size_t queue_length = 100;

std::vector<active::PoolIndex> places(const Archive& archive,
                                      std::span<const workspace::ReportKey> keys) {
  std::vector<active::PoolIndex> found;
  for (const workspace::ReportKey key : keys) {
    if (const auto place = archive.find(key)) found.push_back(*place);
  }
  return found;
}

std::vector<active::Labelled> placed(const Archive& archive,
                                     std::span<const workspace::KeyedLabel> labels) {
  std::vector<active::Labelled> found;
  for (const auto& [key, label] : labels) {
    if (const auto place = archive.find(key)) {
      found.push_back({*place, static_cast<active::ClassIndex>(label)});
    }
  }
  return found;
}

}  // namespace

workspace::CurvePoint curve_point(const Lesson& lesson, const workspace::Settings& settings) {
  return {.labels = static_cast<std::int64_t>(lesson.labels),
          .validation_labels = static_cast<std::int64_t>(lesson.validation_labels),
          .learner = settings.learner,
          .strategy = settings.strategy,
          .accuracy = lesson.estimates.accuracy,
          .changed = lesson.changed};
}

active::LoopOptions loop_options(const workspace::Settings& settings) {
  const bool makes_own_vectors = settings.learner == "hybrid";
  return {.classes = models::seven_classes(),
          .training =
              active::parse_learner(settings.learner, makes_own_vectors ? "" : settings.vectors),
          .strategy = active::parse_strategy(settings.strategy)};
}

std::shared_ptr<const Archive> Course::refresh_archive() {
  const std::int64_t revision = read_revision(workspace_).reports;
  if (archive_ && revision == reports_revision_) return archive_;
  loop_.reset();
  const auto keys = select_reports(workspace_, workspace::Selection::all);
  archive_ = std::make_shared<const Archive>(keys, source(keys), site_lexicons(workspace_));
  reports_revision_ = revision;
  return archive_;
}

Lesson Course::next_lesson(const workspace::Settings& settings) {
  if (archive_->keys().empty()) return {};
  const active::LoopOptions options = loop_options(settings);
  const std::string choices = fmt::format("{} {}", options.training.method, settings.strategy);
  if (!loop_ || choices != loop_choices_) {
    const auto keys = archive_->keys();
    loop_.emplace(archive_->pool(), source({keys.begin(), keys.end()}), options);
    loop_choices_ = choices;
  }
  // Before the labels: a draw during the round may take reports that the round learns from.
  const workspace::ValidationSample sample = read_validation_sample(workspace_);
  const active::Round round = loop_->step(read_request());

  Lesson lesson{.labels = std::reduce(round.class_counts.begin(), round.class_counts.end()),
                .time = workspace_.now()};
  if (lesson.labels > 0) {
    lesson.model = std::make_shared<const models::TrainedClassifier>(
        options.training.method, options.classes, models::SiteReader(archive_->reader().lexicons()),
        round.model->scorer());
  }
  for (const active::PoolIndex place : round.next) lesson.ranked.push_back(archive_->keys()[place]);
  if (round.change && round.change->compared > 0) {
    lesson.changed =
        static_cast<double>(round.change->changed) / static_cast<double>(round.change->compared);
  }
  assess(round, sample, lesson);
  return lesson;
}

active::ReportSource Course::source(std::vector<workspace::ReportKey> keys) const {
  return [this, keys = std::move(keys)](const active::BatchVisitor& visit) {
    visit_reports(workspace_, keys, [&](std::span<const Report> batch) {
      if (stop_.stop_requested()) throw Error("the server is stopping");
      visit(batch);
    });
  };
}

active::Request Course::read_request() const {
  const workspace::TrainingLabels known = read_training_labels(workspace_);
  return {.labels = placed(*archive_, known.labels),
          .held_out = places(*archive_, known.held_out),
          .excluded = places(*archive_, known.skipped),
          .count = queue_length};
}

void Course::assess(const active::Round& round, const workspace::ValidationSample& sample,
                    Lesson& lesson) const {
  // An import came meanwhile. The next round has its reports, and gives the estimates.
  if (!std::ranges::equal(sample.keys, archive_->keys())) return;
  const std::vector<active::Labelled> labelled = placed(*archive_, sample.labelled);
  lesson.validation_labels = labelled.size();
  lesson.estimates = active::estimate({.strata = sample.strata,
                                       .predicted = round.predictions.classes,
                                       .sample = labelled,
                                       .class_count = all_labels.size(),
                                       .negative = static_cast<active::ClassIndex>(Label::no_vte)});
  lesson.advice = active::advise(round.class_counts, round.change, lesson.estimates);
}

}  // namespace clotscan::server
