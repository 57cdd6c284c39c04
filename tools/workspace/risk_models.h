// The workspace's risk models, which come from `risk train`.
#pragma once

#include "models/risk/risk_model.h"
#include "tools/workspace/workspace.h"

namespace clotscan::workspace {

enum class RiskModelId : std::int64_t {};  // Never used again.

inline constexpr std::size_t largest_risk_model = 256 << 20;

// By its signature, so of any kind. A pipe is not looked at. As with is_workspace, ask before a
// workspace is open, in case the file is that workspace.
bool is_model_file(const std::string& path);

// The bytes of a model that is fit to be stored.
class RiskModelFile {
 public:
  // Both throw an InputError for a model that is damaged, too large or of another kind.
  RiskModelFile(std::string name, std::string bytes);
  static RiskModelFile read(const std::string& path);  // Also for the demo's.

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const std::string& bytes() const { return bytes_; }
  [[nodiscard]] const risk::RiskModel& model() const { return model_; }

 private:
  std::string name_;
  std::string bytes_;
  risk::RiskModel model_;
};

struct StoredRiskModel {
  RiskModelId id{};
  std::string name;  // Its file's. Several may share one.
  std::string recipe;
  std::string fingerprint;
  Moment created;
};

struct RiskModelImport {
  StoredRiskModel model;
  bool added = false;  // False if its bytes were there already, and nothing changed.
};

// InputError unless the model and the workspace are both the demo's, or neither is.
RiskModelImport store_risk_model(Workspace& workspace, Actor actor, const RiskModelFile& file);
std::vector<StoredRiskModel> list_risk_models(Workspace& workspace);  // The newest first.

// Each throws a NotFoundError if there is no such model.
StoredRiskModel find_risk_model(Workspace& workspace, RiskModelId id);
risk::RiskModel load_risk_model(Workspace& workspace, RiskModelId id);
void remove_risk_model(Workspace& workspace, Actor actor, RiskModelId id);

}  // namespace clotscan::workspace
