// Models in the workspace, and the history of how they have improved.
#pragma once

#include <string_view>

#include "models/metrics/estimate.h"
#include "models/report_classifier.h"
#include "tools/workspace/workspace.h"

namespace clotscan::workspace {

struct StoredModel {
  ModelId id{};
  std::string name;         // For people, such as "hybrid".
  std::int64_t labels = 0;  // How many it learnt from; 0 if that is not known.
  Moment created;
  bool applied = false;
};

// `bytes` are a model file's, as from TrainedClassifier::save. InputError if they are not, or if
// the model's classes are not among the seven. Of those never applied, the newest three are kept.
ModelId store_model(Workspace& workspace, Actor actor, std::string_view name, std::int64_t labels,
                    std::string_view bytes);
std::vector<StoredModel> list_models(Workspace& workspace);  // The newest first.

// Unset: the reader, with the site's lexicons.
std::unique_ptr<const models::ReportClassifier> load_classifier(Workspace& workspace,
                                                                std::optional<ModelId> model);
std::optional<ModelId> applied_model(Workspace& workspace);

struct CurvePoint {
  Moment time;  // Set in storing.
  std::int64_t labels = 0;
  std::int64_t validation_labels = 0;
  std::string learner;
  std::string strategy;
  metrics::Score accuracy;
  std::optional<double> changed;  // The share of predictions that differ from the last round's.
};

void add_curve_point(Workspace& workspace, const CurvePoint& point);
std::vector<CurvePoint> read_curve(Workspace& workspace);  // Oldest first.

}  // namespace clotscan::workspace
