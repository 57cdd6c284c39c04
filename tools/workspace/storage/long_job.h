// What an import and an application share: they write out of sight, in short transactions.
#pragma once

#include "models/workers.h"
#include "tools/workspace/storage/database.h"

namespace clotscan::workspace {

// While it lasts, no other long job runs. At its start and its end it clears away whatever is out
// of sight: the work of a job that failed or was killed, and whatever was replaced.
class LongJob {
 public:
  explicit LongJob(Database& database);
  LongJob(const LongJob&) = delete;
  LongJob& operator=(const LongJob&) = delete;
  ~LongJob();

 private:
  void clear_away();

  Database& database_;
  Turns::Claim claim_;
};

struct ClassifiedReports {
  std::vector<Report> reports;
  std::vector<models::Prediction> predictions;
  std::vector<std::string> findings;  // Of each prediction, as they are stored.
};

// A classifier with a worker for each thread of a pipeline.
class Workers {
 public:
  Workers(std::unique_ptr<const models::ReportClassifier> classifier, std::size_t threads);

  [[nodiscard]] const models::ClassifierInfo& info() const { return classifier_->info(); }
  [[nodiscard]] std::size_t count() const { return workers_.count(); }
  void classify(ClassifiedReports& batch, std::size_t worker);

 private:
  std::unique_ptr<const models::ReportClassifier> classifier_;
  models::Workers workers_;
};

}  // namespace clotscan::workspace
