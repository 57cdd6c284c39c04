#include "models/trained/comparison.h"

#include <algorithm>
#include <chrono>

namespace clotscan::models {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::size_t timed_in_a_fold = 50;

}  // namespace

std::optional<Standing> standing_of(const Training& training, std::size_t folds,
                                    const std::function<void(std::size_t)>& on_fold) {
  std::chrono::duration<double> spent{};
  double timed = 0;
  const auto time = [&](const TrainedClassifier& model, std::span<const std::size_t> tested) {
    const auto worker = model.worker();
    std::vector<Prediction> predictions;
    const auto classify = [&](std::size_t at) {
      worker->classify(training.set().reports.subspan(tested[at], 1), predictions);
    };
    classify(0);  // The first call allocates.
    const std::size_t count = std::min(tested.size(), timed_in_a_fold);
    const Clock::time_point start = Clock::now();
    for (std::size_t i = 0; i < count; ++i) classify(i * tested.size() / count);
    spent += Clock::now() - start;
    timed += static_cast<double>(count);
  };
  const auto evaluation = training.cross_validate(folds, on_fold, time);
  if (!evaluation) return std::nullopt;
  const auto score = [&](std::string_view key) {
    return std::ranges::find(evaluation->scores, key, &NamedScore::key)->score;
  };
  return Standing{score("accuracy"), score("macro_f1"), spent.count() / timed};
}

}  // namespace clotscan::models
