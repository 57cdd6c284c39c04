#include "models/hybrid/temperature.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "models/learners/classifier.h"

namespace clotscan::hybrid {

// Newton's method: the loss is convex in the scale.
Temperature fit_temperature(std::span<const double> logits, std::span<const std::uint32_t> labels) {
  constexpr double prior_precision = 16;
  constexpr int most_steps = 20;
  Temperature fit;
  if (labels.empty()) return fit;
  const std::size_t classes = logits.size() / labels.size();
  std::vector<double> probabilities(classes);
  for (int steps = 1;; ++steps) {
    double slope = prior_precision * (fit.scale - 1);
    double curvature = prior_precision;
    fit.loss = slope * (fit.scale - 1) / 2;
    for (std::size_t i = 0; i < labels.size(); ++i) {
      const std::span<const double> row = logits.subspan(i * classes, classes);
      for (std::size_t k = 0; k < classes; ++k) probabilities[k] = fit.scale * row[k];
      learners::softmax(probabilities);
      double mean = 0;
      double mean_square = 0;
      for (std::size_t k = 0; k < classes; ++k) {
        mean += probabilities[k] * row[k];
        mean_square += probabilities[k] * row[k] * row[k];
      }
      fit.loss -= std::log(std::max(probabilities[labels[i]], 1e-12));
      slope += mean - row[labels[i]];
      curvature += mean_square - mean * mean;
    }
    const double step = std::clamp(-slope / curvature, -fit.scale / 3, fit.scale / 2);
    if (std::abs(step) < 0.005 || steps == most_steps) return fit;
    fit.scale += step;
  }
}

}  // namespace clotscan::hybrid
