#include "tools/workspace/risk_models.h"

#include <filesystem>
#include <fstream>
#include <utility>

#include "corpora/table/byte_stream.h"
#include "models/model_signature.h"
#include "models/risk/calculator/calculator.h"
#include "tools/workspace/demo_mark.h"
#include "tools/workspace/derive.h"
#include "tools/workspace/storage/log_lines.h"

namespace clotscan::workspace {
namespace {

std::vector<StoredRiskModel> select(Database& database, const std::string& rest,
                                    Values values = {}) {
  Rows rows = database.query(
      "SELECT id, name, recipe, fingerprint, created FROM risk_models " + rest, values);
  std::vector<StoredRiskModel> all;
  for (StoredRiskModel m; rows.next(m.id, m.name, m.recipe, m.fingerprint, m.created);) {
    all.push_back(m);
  }
  return all;
}

std::string log_detail(const StoredRiskModel& model) {
  return fmt::format("{} ({})", model.name, model.fingerprint);
}

}  // namespace

bool is_model_file(const std::string& path) {
  std::error_code error;
  if (!std::filesystem::is_regular_file(path, error)) return false;
  std::string start(models::signature_start.size(), '\0');
  std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
  return start == models::signature_start;
}

RiskModelFile::RiskModelFile(std::string name, std::string bytes)
    : name_(std::move(name)), bytes_(std::move(bytes)) {
  if (name_.empty()) throw UsageError("the model needs a name");
  check_text(name_, 300, "the model's name");
  if (bytes_.size() > largest_risk_model) {
    throw InputError("{}: a workspace holds risk models of up to {} MiB; train another learner",
                     name_, largest_risk_model >> 20);
  }
  model_ = risk::RiskModel::from_bytes(bytes_, name_);
  risk::Calculator::of(model_, name_);  // It reads what loading leaves unread.
}

RiskModelFile RiskModelFile::read(const std::string& path) {
  ByteStream file(path);
  std::string bytes;
  while (bytes.size() <= largest_risk_model && file.read(bytes)) {
  }
  RiskModelFile model(std::filesystem::path(path).filename(), std::move(bytes));
  model.model().refuse_demo(model.name());
  return model;
}

RiskModelImport store_risk_model(Workspace& workspace, Actor actor, const RiskModelFile& file) {
  Database& database = workspace.database();
  const risk::RiskModel& model = file.model();
  if (!is_demo(workspace)) {
    model.refuse_demo(file.name());
  } else if (!model.demo_only) {
    throw InputError("{}: the demo holds only its own models; import this one into your workspace",
                     file.name());
  }
  Transaction transaction(database, Access::durable);
  const auto same = select(database, "WHERE fingerprint = ? AND bytes = ?",
                           {model.fingerprint, Blob{file.bytes()}});
  if (!same.empty()) return {same.front()};
  const auto id = database.value<RiskModelId>(
      "INSERT INTO risk_models VALUES (NULL, ?, ?, ?, ?, ?) RETURNING id",
      {file.name(), model.recipe, model.fingerprint, database.now(), Blob{file.bytes()}});
  const StoredRiskModel stored = find_risk_model(workspace, id);
  add_log_line(database, actor, "import_risk_model", log_detail(stored));
  transaction.commit();
  derive_if_possible(workspace);
  return {stored, true};
}

std::vector<StoredRiskModel> list_risk_models(Workspace& workspace) {
  return select(workspace.database(), "ORDER BY id DESC");
}

StoredRiskModel find_risk_model(Workspace& workspace, RiskModelId id) {
  const auto found = select(workspace.database(), "WHERE id = ?", {id});
  if (found.empty()) throw NotFoundError("there is no such risk model; it may have been removed");
  return found.front();
}

risk::RiskModel load_risk_model(Workspace& workspace, RiskModelId id) {
  Database& database = workspace.database();
  const Transaction moment(database, Access::read);
  const std::string name = find_risk_model(workspace, id).name;
  return risk::RiskModel::from_bytes(
      database.value<std::string>("SELECT bytes FROM risk_models WHERE id = ?", {id}), name);
}

void remove_risk_model(Workspace& workspace, Actor actor, RiskModelId id) {
  Database& database = workspace.database();
  Transaction transaction(database, Access::durable);
  add_log_line(database, actor, "remove_risk_model", log_detail(find_risk_model(workspace, id)));
  // A model may hold training rows, which must not linger in freed pages.
  database.run_script("PRAGMA secure_delete = ON");
  database.run("DELETE FROM risk_models WHERE id = ?", {id});
  database.run_script("PRAGMA secure_delete = OFF");
  transaction.commit();
  derive_if_possible(workspace);
}

}  // namespace clotscan::workspace
