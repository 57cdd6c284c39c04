// Puts a classifier to work on the threads of a pipeline.
#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <vector>

#include "models/report_classifier.h"

namespace clotscan::models {

// A slow classifier gets one worker with all the threads, so that even a short file uses them.
class Workers {
 public:
  // `classifier` must outlive this.
  Workers(const ReportClassifier& classifier, std::size_t threads) {
    const std::size_t all = std::max<std::size_t>(threads, 1);
    const std::size_t each = classifier.info().splits_batches ? all : 1;
    while (workers_.size() < all / each) {
      workers_.emplace_back(classifier.worker())->set_threads(each);
    }
  }

  // The threads that the pipeline should have.
  [[nodiscard]] std::size_t count() const { return workers_.size(); }
  void classify(std::size_t worker, std::span<const Report> reports,
                std::vector<Prediction>& predictions) {
    workers_[worker]->classify(reports, predictions);
  }

 private:
  std::vector<std::unique_ptr<ReportClassifier::Worker>> workers_;
};

}  // namespace clotscan::models
