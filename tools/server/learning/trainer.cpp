#include "tools/server/learning/trainer.h"

#include <sys/resource.h>
#include <unistd.h>

#include <future>
#include <utility>

#include "tools/workspace/apply.h"
#include "tools/workspace/stored_models.h"

namespace clotscan::server {
namespace {

// A thread cannot get its priority back, hence one for each piece of work. It must not write to
// the workspace: it would hold the lock that annotators wait for, while it waited for a core.
auto at_low_priority(const auto& work) {
  constexpr int niceness = 10;
  const auto lowered = [&] {
    setpriority(PRIO_PROCESS, gettid(), getpriority(PRIO_PROCESS, gettid()) + niceness);
    return work();
  };
  return std::async(std::launch::async, lowered).get();
}

}  // namespace

Trainer::Trainer(const std::string& workspace_path) : workspace_(workspace_path) {
  follow_applied_model();
  const std::vector<workspace::CurvePoint> curve = read_curve(workspace_);
  if (!curve.empty()) labels_on_curve_ = curve.back().labels + curve.back().validation_labels;
  thread_ = std::jthread([this](const std::stop_token& stop) { run(stop); });
}

TrainerState Trainer::state() const {
  const std::scoped_lock lock(mutex_);
  TrainerState state = state_;
  if (is_noticed_ && state.activity != Activity::starting) state.activity = Activity::training;
  if (applier_) state.activity = Activity::applying;
  return state;
}

void Trainer::notice(std::size_t changed_labels) {
  const std::scoped_lock lock(mutex_);
  state_.pending += changed_labels;
  is_noticed_ = true;
  wake_.notify_one();
}

void Trainer::apply(workspace::UserId user) {
  const std::scoped_lock lock(mutex_);
  if (applier_) throw workspace::ConflictError("the model is already being applied");
  applier_ = user;
  wake_.notify_one();
}

void Trainer::run(const std::stop_token& stop) {
  Course course(workspace_, stop);
  std::unique_lock lock(mutex_);
  while (!stop.stop_requested()) {
    const std::optional<workspace::UserId> applier = applier_;
    const bool is_noticed = std::exchange(is_noticed_, false);
    const std::size_t pending = state_.pending;
    // What failed is tried again at the next change, and not every second.
    const bool is_retry = state_.activity == Activity::failed && (is_noticed || applier);
    if (is_noticed && state_.activity != Activity::starting) state_.activity = Activity::training;
    if (is_retry) state_.error.clear();
    lock.unlock();

    std::optional<std::string> error;
    try {
      follow_applied_model();
      catch_up(course, is_retry);
      if (applier) apply_now(*applier, stop);
    } catch (const Error& known) {
      error = known.what();
    } catch (const std::exception&) {
      error = "training ran out of memory, or met an internal fault; try another learner";
    }

    lock.lock();
    if (error) state_.error = *error;
    state_.activity = state_.error.empty() ? Activity::idle : Activity::failed;
    state_.pending -= pending;
    if (applier) applier_.reset();
    wake_.wait_for(lock, stop, std::chrono::seconds(1), [&] { return is_noticed_ || applier_; });
  }
}

void Trainer::follow_applied_model() {
  const std::int64_t applications = count_applications(workspace_);
  if (std::exchange(applications_, applications) == applications) return;
  applied_ = load_classifier(workspace_, applied_model(workspace_));
  const std::scoped_lock lock(mutex_);
  if (!state_.lesson->model) state_.classifier = applied_;
}

void Trainer::catch_up(Course& course, bool is_forced) {
  const std::pair now(read_revision(workspace_), read_settings(workspace_));
  if (now == learnt_ && !is_forced) return;
  learnt_ = now;
  const auto change_state = [&](const auto& change) {
    const std::scoped_lock lock(mutex_);
    change();
  };
  change_state([&] {
    if (state_.activity != Activity::starting) state_.activity = Activity::training;
    state_.error.clear();
  });

  auto archive = at_low_priority([&] { return course.refresh_archive(); });
  // By swapping, so that the old one is not freed under the lock.
  change_state([&] { state_.archive.swap(archive); });
  archive.reset();

  const auto lesson = std::make_shared<const Lesson>(
      at_low_priority([&] { return course.next_lesson(now.second); }));
  change_state([&] {
    state_.lesson = lesson;
    state_.classifier = lesson->model ? lesson->model : applied_;
  });
  record_curve(*lesson, now.second);
}

void Trainer::record_curve(const Lesson& lesson, const workspace::Settings& settings) {
  // A point for each 2% more labels keeps the curve to a few hundred.
  const auto labels = static_cast<std::int64_t>(lesson.labels + lesson.validation_labels);
  if (labels <= labels_on_curve_ + labels_on_curve_ / 50) return;
  add_curve_point(workspace_, curve_point(lesson, settings));
  labels_on_curve_ = labels;
}

void Trainer::apply_now(workspace::UserId user, const std::stop_token& stop) {
  const std::shared_ptr<const Lesson> lesson = state().lesson;
  std::optional<workspace::ModelId> model = applied_model(workspace_);
  if (lesson->model) {
    model = store_model(workspace_, user, lesson->model->info().model,
                        static_cast<std::int64_t>(lesson->labels), lesson->model->save());
  }
  apply_model(workspace_, user, model, {.on_progress = [&](std::size_t, std::size_t) {
                if (stop.stop_requested()) throw Error("the server is stopping");
              }});
}

}  // namespace clotscan::server
