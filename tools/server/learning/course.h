// Rounds of active learning on a workspace: from its labels to a model, a queue and estimates.
#pragma once

#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "active_learning/loop.h"
#include "active_learning/stopping/advice.h"
#include "tools/server/learning/archive.h"
#include "tools/workspace/settings.h"
#include "tools/workspace/stored_models.h"
#include "tools/workspace/validation.h"

namespace clotscan::server {

// What one round gave.
struct Lesson {
  std::shared_ptr<const models::TrainedClassifier> model;  // Null before the first label.
  std::size_t labels = 0;                                  // That it learnt from.
  std::size_t validation_labels = 0;
  std::vector<workspace::ReportKey> ranked;  // The most wanted first.
  std::optional<double> changed;             // The share of predictions that the last labels moved.
  active::Estimates estimates;
  active::Advice advice;
  workspace::Moment time;
};

workspace::CurvePoint curve_point(const Lesson& lesson, const workspace::Settings& settings);

// A learner, vectors or strategy that does not exist is a UsageError.
active::LoopOptions loop_options(const workspace::Settings& settings);

// For one thread at a time. It only reads the workspace.
class Course {
 public:
  // A request to stop ends the reading of the archive with an Error.
  Course(workspace::Workspace& workspace, std::stop_token stop)
      : workspace_(workspace), stop_(std::move(stop)) {}

  // Reads the archive again if its reports have changed.
  std::shared_ptr<const Archive> refresh_archive();
  // On the archive that refresh_archive() last gave.
  Lesson next_lesson(const workspace::Settings& settings);

 private:
  [[nodiscard]] active::ReportSource source(std::vector<workspace::ReportKey> keys) const;
  [[nodiscard]] active::Request read_request() const;
  void assess(const active::Round& round, const workspace::ValidationSample& sample,
              Lesson& lesson) const;

  workspace::Workspace& workspace_;
  std::stop_token stop_;
  std::int64_t reports_revision_ = 0;
  std::shared_ptr<const Archive> archive_;
  std::string loop_choices_;
  std::optional<active::Loop> loop_;
};

}  // namespace clotscan::server
