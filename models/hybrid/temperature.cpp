#include "models/hybrid/temperature.h"

#include <algorithm>
#include <cmath>
#include <numeric>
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
  const auto other_classes = static_cast<double>(std::max<std::size_t>(classes - 1, 1));
  // As in Platt's scaling, each label is doubted a little, as though one more had been wrong.
  const double doubt = 1 / (static_cast<double>(labels.size()) + 20);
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
      const double own = row[labels[i]];
      const double others = (std::reduce(row.begin(), row.end()) - own) / other_classes;
      slope += mean - std::lerp(own, others, doubt);
      curvature += mean_square - mean * mean;
    }
    const double step = std::clamp(-slope / curvature, -fit.scale / 3, fit.scale / 2);
    if (std::abs(step) < 0.005 || steps == most_steps) return fit;
    fit.scale += step;
  }
}

}  // namespace clotscan::hybrid
