// Streams a command's inputs through a classifier: the part that `classify` and `evaluate` share.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "corpora/batch_pipeline.h"
#include "models/workers.h"
#include "nlp/reader.h"
#include "tools/cli/command.h"
#include "tools/cli/progress_bar.h"
#include "tools/cli/report_input.h"

namespace clotscan::cli {

struct ClassificationSettings {
  std::vector<std::string> inputs;
  std::string output;
  ReportOptions reading;
  std::string model;
  std::vector<std::string> lexicons;
  std::uint64_t threads = 1;

  // A command's own options, followed by those that fill these settings.
  std::vector<Option> options_after(std::vector<Option> own);
  // check_outputs() on the files of these settings, and on a command's own.
  void check_paths(const std::string& second_output = {},
                   std::vector<std::string> more_inputs = {}) const;
};

// The model that the settings name, or the reader. It checks the output first.
std::unique_ptr<const models::ReportClassifier> open_classifier(
    const ClassificationSettings& settings);

struct ClassifiedBatch {
  std::vector<Report> reports;
  std::vector<models::Prediction> predictions;
};

class Classification {
 public:
  // Fails before any work if the output would replace an input, or if an input is wrong.
  explicit Classification(const ClassificationSettings& settings);

  [[nodiscard]] const models::ClassifierInfo& classifier() const { return classifier_->info(); }
  [[nodiscard]] const nlp::Reader& reader() const;
  [[nodiscard]] const ReportInput& input() const { return input_; }

  // Classifies every report into copies of `blank`, which extends ClassifiedBatch. Then calls
  // `prepare(batch)` on the same thread, and `collect(batch)` one at a time in input order.
  template <typename Batch>
  void run(const Batch& blank, ProgressBar bar, auto prepare, auto collect) {
    models::Workers workers(*classifier_, threads_);
    std::uint64_t reports = 0;
    run_pipeline(
        workers.count(), blank,
        [&](Batch& batch) {
          if (!input_.read(batch.reports)) return false;
          const Progress progress = input_.progress();
          bar.show(reports += batch.reports.size(), progress.bytes_done, progress.bytes_total);
          return true;
        },
        [&](Batch& batch, std::size_t worker) {
          workers.classify(worker, batch.reports, batch.predictions);
          prepare(batch);
        },
        collect);
  }

  // Tells standard error how the inputs were read, and by which versions.
  void print_record() const;

 private:
  std::size_t threads_;
  std::unique_ptr<const models::ReportClassifier> classifier_;
  ReportInput input_;
};

}  // namespace clotscan::cli
