// Keeps a model up to date with the workspace, on a thread of its own. No call waits for it.
#pragma once

#include <condition_variable>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

#include "tools/server/learning/course.h"
#include "tools/workspace/training_data.h"

namespace clotscan::server {

enum class Activity : std::uint8_t { starting, idle, training, applying, failed };

struct TrainerState {
  Activity activity = Activity::starting;
  std::size_t pending = 0;  // Changes of label that `lesson` has not seen.
  std::string error;
  std::shared_ptr<const Archive> archive;  // Null until it has been read.
  std::shared_ptr<const Lesson> lesson = std::make_shared<const Lesson>();
  // The lesson's model. Without one, what the archive was classified with.
  std::shared_ptr<const models::ReportClassifier> classifier;
};

// Any thread may make any call.
class Trainer {
 public:
  explicit Trainer(const std::string& workspace_path);

  [[nodiscard]] TrainerState state() const;

  // The workspace has changed. Changes that come during a round share the next one. What other
  // programs change is noticed within a second, without this call.
  void notice(std::size_t changed_labels = 0);

  // Has the model catch up with the labels, and then classify the whole archive.
  void apply(workspace::UserId user);

 private:
  void run(const std::stop_token& stop);
  void follow_applied_model();
  void catch_up(Course& course, bool is_forced);
  void record_curve(const Lesson& lesson, const workspace::Settings& settings);
  void apply_now(workspace::UserId user, const std::stop_token& stop);

  // For the trainer's thread alone.
  workspace::Workspace workspace_;
  std::shared_ptr<const models::ReportClassifier> applied_;
  std::optional<std::int64_t> applications_;  // When `applied_` was loaded.
  std::optional<std::pair<workspace::Revision, workspace::Settings>> learnt_;
  std::int64_t labels_on_curve_ = 0;

  mutable std::mutex mutex_;
  std::condition_variable_any wake_;
  TrainerState state_;
  bool is_noticed_ = true;
  std::optional<workspace::UserId> applier_;
  std::jthread thread_;  // Last, so that it ends before what it uses.
};

}  // namespace clotscan::server
