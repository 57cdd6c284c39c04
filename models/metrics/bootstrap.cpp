#include "models/metrics/bootstrap.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <unordered_map>
#include <utility>

#include "corpora/parallel.h"
#include "corpora/rng.h"

namespace clotscan::metrics {
namespace {

// Numbered from 0 as they appear.
struct Patients {
  std::size_t count = 0;
  std::vector<std::uint32_t> of_row;
};

Patients number_patients(const Predictions& predictions) {
  if (predictions.patients.empty()) return {predictions.size(), {}};
  std::unordered_map<std::size_t, std::uint32_t> numbers;
  Patients patients;
  for (const std::size_t patient : predictions.patients) {
    patients.of_row.push_back(numbers.try_emplace(patient, numbers.size()).first->second);
  }
  patients.count = numbers.size();
  return patients;
}

class Resampler {
 public:
  Draws draw(const Patients& patients, Rng rng) {
    of_patient_.assign(patients.count, 0);
    // A product in place of Rng::below's division, which would cost more than most statistics.
    for (std::size_t i = 0; i < patients.count; ++i) {
      ++of_patient_[((rng() >> 32) * patients.count) >> 32];
    }
    if (patients.count >= patients.of_row.size()) return of_patient_;
    of_row_.clear();
    for (const std::uint32_t patient : patients.of_row) of_row_.push_back(of_patient_[patient]);
    return of_row_;
  }

 private:
  std::vector<double> of_patient_;
  std::vector<double> of_row_;
};

}  // namespace

std::vector<Score> bootstrap(const Predictions& predictions, const Resampling& resampling,
                             const Statistics& statistics) {
  const Patients patients = number_patients(predictions);
  std::vector<Resampler> resamplers(std::max<std::size_t>(resampling.threads, 1));
  std::vector<std::vector<double>> resampled(resampling.resamples);
  parallel_for(resampled.size(), resampling.threads, [&](std::size_t index, std::size_t worker) {
    resampled[index] = statistics(resamplers[worker].draw(patients, Rng(resampling.seed, index)));
  });

  const std::vector<double> values = statistics(each_row_once(predictions));
  std::vector<Score> scores(values.size());
  for (std::size_t k = 0; k < values.size(); ++k) {
    if (!std::isfinite(values[k])) continue;
    std::vector<double> defined;
    for (const std::vector<double>& sample : resampled) {
      if (std::isfinite(sample[k])) defined.push_back(sample[k]);
    }
    scores[k] = percentile_interval(values[k], std::move(defined));
  }
  return scores;
}

std::vector<double> each_row_once(const Predictions& predictions) {
  return std::vector<double>(predictions.size(), 1);
}

std::optional<double> if_defined(double statistic) {
  return std::isfinite(statistic) ? std::optional(statistic) : std::nullopt;
}

bool has_repeated_patients(const Predictions& predictions) {
  return number_patients(predictions).count < predictions.size();
}

}  // namespace clotscan::metrics
