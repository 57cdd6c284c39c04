#include "tools/workspace/stored_models.h"

#include <algorithm>

#include "models/reader_classifier.h"
#include "models/trained/trained_classifier.h"
#include "tools/workspace/settings.h"
#include "tools/workspace/storage/log_lines.h"

namespace clotscan::workspace {
namespace {

// SQLite's limit on a row is a little higher.
constexpr std::size_t largest_model = 900'000'000;

std::string model_bytes(Database& database, ModelId id) {
  auto bytes = database.value<std::string>("SELECT bytes FROM models WHERE id = ?", {id});
  if (bytes.empty()) throw NotFoundError("there is no such model");
  return bytes;
}

std::optional<double> part(const metrics::Score& score, double metrics::Estimate::* member) {
  return score ? std::optional((*score).*member) : std::nullopt;
}

metrics::Score take_score(Rows& rows) {
  std::optional<double> value;
  metrics::Estimate estimate;
  rows.read(value, estimate.low, estimate.high);
  estimate.value = value.value_or(0);
  return value ? metrics::Score(estimate) : std::nullopt;
}

}  // namespace

ModelId store_model(Workspace& workspace, Actor actor, std::string_view name, std::int64_t labels,
                    std::string_view bytes) {
  check_text(name, 300, "the model's name");
  if (bytes.size() > largest_model)
    throw InputError("{}: a workspace holds models of up to 900 MB", name);
  const auto model = models::TrainedClassifier::from_bytes(std::string(bytes), std::string(name));
  if (!std::ranges::all_of(model.info().classes,
                           [](const auto& own) { return parse_label(own).has_value(); })) {
    throw InputError("{}: the model has classes of its own, and a workspace holds the seven", name);
  }

  Database& database = workspace.database();
  Transaction transaction(database, Access::durable);
  const auto id = database.value<ModelId>(
      "INSERT INTO models (name, labels, created, bytes) VALUES (?, ?, ?, ?) RETURNING id",
      {name, labels, database.now(), Blob{bytes}});
  database.run(
      "DELETE FROM models WHERE id IN (SELECT id FROM models WHERE NOT EXISTS "
      "(SELECT 1 FROM runs WHERE model = id) ORDER BY id DESC LIMIT -1 OFFSET 3)");
  add_log_line(database, actor, "store_model", name);
  transaction.commit();
  return id;
}

std::vector<StoredModel> list_models(Workspace& workspace) {
  Rows rows = workspace.database().query(
      "SELECT id, name, labels, created, id IS ? FROM models ORDER BY id DESC",
      {applied_model(workspace)});
  std::vector<StoredModel> all;
  for (StoredModel m; rows.next(m.id, m.name, m.labels, m.created, m.applied);) all.push_back(m);
  return all;
}

std::unique_ptr<const models::ReportClassifier> load_classifier(Workspace& workspace,
                                                                std::optional<ModelId> model) {
  if (!model) {
    return std::make_unique<models::ReaderClassifier>(
        nlp::ReaderOptions{.stored_lexicons = site_lexicons(workspace)});
  }
  return std::make_unique<models::TrainedClassifier>(models::TrainedClassifier::from_bytes(
      model_bytes(workspace.database(), *model), "the model in " + workspace.path()));
}

std::optional<ModelId> applied_model(Workspace& workspace) {
  return workspace.database().value<std::optional<ModelId>>(
      "SELECT model FROM runs JOIN state USING (run)");
}

void add_curve_point(Workspace& workspace, const CurvePoint& point) {
  using metrics::Estimate;
  Transaction transaction(workspace.database(), Access::quick);
  workspace.database().run(
      "INSERT INTO curve VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
      {workspace.now(), point.labels, point.validation_labels, point.learner, point.strategy,
       point.changed, part(point.accuracy, &Estimate::value), part(point.accuracy, &Estimate::low),
       part(point.accuracy, &Estimate::high)});
  transaction.commit();
}

std::vector<CurvePoint> read_curve(Workspace& workspace) {
  Rows rows = workspace.database().query(
      "SELECT time, labels, validation_labels, learner, strategy, changed, accuracy, accuracy_low, "
      "accuracy_high FROM curve ORDER BY id");
  std::vector<CurvePoint> curve;
  for (CurvePoint p;
       rows.next(p.time, p.labels, p.validation_labels, p.learner, p.strategy, p.changed);) {
    p.accuracy = take_score(rows);
    curve.push_back(p);
  }
  return curve;
}

}  // namespace clotscan::workspace
