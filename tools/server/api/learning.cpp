// The model: its settings, how far it has come, and applying it to the archive.
#include "active_learning/methods.h"
#include "embeddings/vector_options.h"
#include "tools/server/api/routes.h"
#include "tools/server/api/views.h"
#include "tools/workspace/apply.h"
#include "tools/workspace/counts.h"
#include "tools/workspace/stored_models.h"
#include "tools/workspace/validation.h"

namespace clotscan::server {
namespace {

using workspace::Role;

std::string_view explain(active::Stability stability) {
  switch (stability) {
    case active::Stability::too_few_labels:
      return "There are too few labels to judge the model.";
    case active::Stability::one_class:
      return "Every label so far is of one class.";
    case active::Stability::changing:
      return "New labels still change the predictions.";
    case active::Stability::settled:
      return "The predictions have stopped changing.";
  }
  return {};
}

std::string_view explain(active::Misses misses) {
  switch (misses) {
    case active::Misses::unmeasured:
      return "Nothing yet measures how many positives are missed.";
    case active::Misses::uncertain:
      return "The validation sample is too small to show that few positives are missed.";
    case active::Misses::too_many:
      return "The validation sample shows too many missed positives.";
    case active::Misses::few:
      return "The validation sample shows few missed positives.";
  }
  return {};
}

Json stopping_json(const Lesson& lesson) {
  const active::Advice& advice = lesson.advice;
  return Json::object(
      {{"stop", advice.stop()},
       {"stable", advice.stability == active::Stability::settled},
       {"missed", estimate_json(lesson.estimates.missed)},
       {"advice", fmt::format("{} {}", explain(advice.stability), explain(advice.misses))}});
}

Json point_json(const workspace::CurvePoint& point) {
  return Json::object({{"labels", point.labels},
                       {"time", workspace::to_iso(point.time)},
                       {"accuracy", estimate_json(point.accuracy)},
                       {"changed", point.changed}});
}

Response get_training(Call& call) {
  return json_response(training_json(call.services.trainer.state()));
}

Response get_progress(Call& call) {
  // Where the labels came in a file, nobody need ever have opened the queue.
  if (extend_validation_sample(call.workspace())) call.services.trainer.notice();
  const TrainerState training = call.services.trainer.state();
  const active::Estimates& estimates = training.lesson->estimates;
  const workspace::Counts counts = count_reports(call.workspace());
  std::size_t labelled = 0;
  for (const std::size_t count : counts.labelled) labelled += count;
  const auto class_json = [&](Label label) {
    const auto i = static_cast<std::size_t>(label);
    const bool has_share = i < estimates.class_shares.size();
    return Json::object(
        {{"label", name(label)},
         {"labelled", counts.labelled[i]},
         {"predicted", counts.predicted[i]},
         {"prevalence", has_share ? estimate_json(estimates.class_shares[i]) : Json()}});
  };
  const auto annotator_json = [](const workspace::UserCounts& user) {
    return Json::object({{"name", user.name}, {"labelled", user.labelled}});
  };
  return json_response(
      Json::object({{"reports", counts.reports},
                    {"labelled", labelled},
                    {"validation", training.lesson->validation_labels},
                    {"flagged", counts.flagged},
                    {"classes", Json::array(all_labels, class_json)},
                    {"accuracy", estimate_json(estimates.accuracy)},
                    {"prevalence", estimate_json(estimates.prevalence)},
                    {"curve", Json::array(read_curve(call.workspace()), point_json)},
                    {"stopping", stopping_json(*training.lesson)},
                    {"annotators", Json::array(count_by_user(call.workspace()), annotator_json)},
                    {"training", training_json(training)}}));
}

Response start_application(Call& call) {
  call.services.trainer.apply(call.user());
  return json_response(training_json(call.services.trainer.state()), Status::accepted);
}

Response get_application(Call& call) {
  const auto applied = last_application(call.workspace());
  const auto changes = list_class_changes(call.workspace(), call.user(), call.paging());
  const auto change_json = [](const workspace::ClassChange& change) {
    return Json::object({{"report", row_json(change.report)},
                         {"before", label_json(change.before)},
                         {"after", label_json(change.after)}});
  };
  return json_response(
      Json::object({{"model", Json::maybe(applied, &workspace::Application::name)},
                    {"time", applied ? Json(workspace::to_iso(applied->time)) : Json()},
                    {"total", changes.total},
                    {"items", Json::array(changes.items, change_json)}}));
}

Response get_settings(Call& call) {
  const workspace::Settings settings = read_settings(call.workspace());
  const Json chosen = Json::object({{"learner", settings.learner},
                                    {"vectors", settings.vectors},
                                    {"strategy", settings.strategy},
                                    {"validation_share", settings.validation_share},
                                    {"double_share", settings.double_reading_share}});
  return json_response(Json::object({{"settings", chosen},
                                     {"learners", Json::array(active::learner_names)},
                                     {"vectors", Json::array(embeddings::vector_kind_names)},
                                     {"strategies", Json::array(active::strategy_names)}}));
}

Response put_settings(Call& call) {
  const Fields body(call.request);
  workspace::Settings settings = read_settings(call.workspace());
  settings.learner = body.text("learner");
  settings.strategy = body.text("strategy");
  if (body.has("vectors"))
    settings.vectors = name(embeddings::parse_vector_kind(body.text("vectors")));
  settings.validation_share = body.share("validation_share");
  settings.double_reading_share = body.share("double_share");
  loop_options(settings);  // Refuses what the trainer could not run.
  write_settings(call.workspace(), call.user(), settings);
  call.services.trainer.notice();
  return get_settings(call);
}

}  // namespace

std::vector<Route> learning_routes() {
  return {{"GET", "/api/training", Role::annotator, get_training},
          {"GET", "/api/progress", Role::annotator, get_progress},
          {"GET", "/api/application", Role::annotator, get_application},
          {"POST", "/api/application", Role::admin, start_application},
          {"GET", "/api/settings", Role::annotator, get_settings},
          {"PUT", "/api/settings", Role::admin, put_settings}};
}

}  // namespace clotscan::server
