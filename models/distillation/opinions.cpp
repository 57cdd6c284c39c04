#include "models/distillation/opinions.h"

#include <algorithm>
#include <chrono>
#include <mutex>

#include "corpora/parallel.h"
#include "models/workers.h"

namespace clotscan::models {

std::optional<std::size_t> Opinions::choice(std::size_t report) const {
  const std::span<const double> row = probabilities.row(report);
  const std::size_t best = learners::most_probable(row);
  return row[best] > 0 ? std::optional(best) : std::nullopt;
}

Opinions consult(const ReportClassifier& classifier, std::span<const Report> reports,
                 std::size_t threads, const OnReports& on_progress) {
  const auto start = std::chrono::steady_clock::now();
  const std::vector<std::string>& classes = classifier.info().classes;
  std::vector<double> rows(reports.size() * classes.size());
  Workers workers(classifier, threads);
  const std::size_t batch_size = 32 * std::max<std::size_t>(threads / workers.count(), 1);
  std::mutex progress;
  std::size_t done = 0;

  const auto classify = [&](std::size_t batch, std::size_t worker) {
    const std::size_t first = batch * batch_size;
    const std::size_t count = std::min(batch_size, reports.size() - first);
    std::vector<Prediction> predictions;
    workers.classify(worker, reports.subspan(first, count), predictions);
    for (std::size_t i = 0; i < count; ++i) {
      const Prediction& prediction = predictions[i];
      double* const row = &rows[(first + i) * classes.size()];
      if (prediction.probability) {
        std::ranges::copy(prediction.probabilities, row);
      } else if (!prediction.label.empty()) {
        row[std::ranges::find(classes, prediction.label) - classes.begin()] = 1;
      }
    }
    const std::scoped_lock lock(progress);
    if (on_progress) on_progress(done += count, reports.size());
  };
  parallel_for((reports.size() + batch_size - 1) / batch_size, workers.count(), classify);

  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
  return {{classes.size(), std::move(rows)}, taken.count()};
}

}  // namespace clotscan::models
