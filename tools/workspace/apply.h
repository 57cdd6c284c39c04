// Classifies the whole archive anew, and keeps the list of reports that changed class.
#pragma once

#include "tools/workspace/reports.h"

namespace clotscan::workspace {

struct ApplyOptions {
  std::size_t threads = 1;
  // Called one at a time. An exception from it stops the work, and nothing changes.
  std::function<void(std::size_t done, std::size_t total)> on_progress;
};

struct Application {
  std::optional<ModelId> model;  // Unset: the reader.
  std::string name;
  Moment time;
  std::size_t reports = 0;
  std::size_t changed = 0;
};

// Labelling goes on meanwhile, and the new classes appear all at once. Later imports use the same
// model. ConflictError while an import or another application runs.
Application apply_model(Workspace& workspace, Actor actor, std::optional<ModelId> model,
                        const ApplyOptions& options = {});

// It grows with each. Cheap enough to ask every second.
std::int64_t count_applications(Workspace& workspace);

// Unset if nothing was ever applied.
std::optional<Application> last_application(Workspace& workspace);

struct ClassChange {
  ReportSummary report;
  std::optional<Label> before;  // Both unset where the report is blind.
  std::optional<Label> after;
};

// Of the last application.
Page<ClassChange> list_class_changes(Workspace& workspace, Actor viewer, Paging paging);

}  // namespace clotscan::workspace
