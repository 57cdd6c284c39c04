#include "models/learners/newton.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

namespace clotscan::learners {
namespace {

using Vector = std::vector<double>;

constexpr int most_conjugate_steps = 250;
constexpr int most_halvings = 40;
constexpr double residual_left = 0.1;   // Of the gradient's norm, when a direction is good enough.
constexpr double least_descent = 1e-4;  // Of what the gradient promises, for a step to be taken.

double inner(const Vector& a, const Vector& b) {
  return std::transform_reduce(a.begin(), a.end(), b.begin(), 0.0);
}

void add_scaled(double scale, const Vector& from, Vector& to) {
  for (std::size_t j = 0; j < to.size(); ++j) to[j] += scale * from[j];
}

// Solves Hessian x direction = -gradient, roughly.
Vector newton_direction(const ConvexFunction& function, const Vector& gradient) {
  const std::size_t size = gradient.size();
  Vector direction(size), residual(size), scaled(size), search(size), product(size), scales(size);
  function.estimate_curvature(scales);
  for (double& scale : scales) scale = 1 / scale;
  add_scaled(-1, gradient, residual);

  double enough = 0;
  double last_norm = 1;
  for (int step = 0; step < most_conjugate_steps; ++step) {
    std::ranges::transform(residual, scales, scaled.begin(), std::multiplies());
    const double norm = inner(residual, scaled);
    if (step == 0) enough = residual_left * residual_left * norm;
    if (norm <= enough) break;
    const double kept = norm / last_norm;
    for (std::size_t j = 0; j < size; ++j) search[j] = scaled[j] + (kept * search[j]);
    last_norm = norm;

    function.multiply_hessian(search, product);
    const double curvature = inner(search, product);
    if (curvature <= 0) return step == 0 ? search : direction;
    add_scaled(norm / curvature, search, direction);
    add_scaled(-norm / curvature, product, residual);
  }
  return direction;
}

}  // namespace

Vector minimise(ConvexFunction& function, double tolerance, std::size_t max_steps) {
  Vector point(function.size());
  Vector gradient(point.size());
  double value = function.move_to(point, gradient);
  const auto is_flat = [&](double slope) { return std::abs(slope) <= tolerance; };

  for (std::size_t step = 0; step < max_steps && !std::ranges::all_of(gradient, is_flat); ++step) {
    const Vector direction = newton_direction(function, gradient);
    const double promised = inner(gradient, direction);
    for (int halvings = 0;; ++halvings) {
      if (halvings == most_halvings) return point;  // Rounding hides any further descent.
      const double length = std::ldexp(1, -halvings);
      Vector trial = point;
      add_scaled(length, direction, trial);
      const double reached = function.move_to(trial, gradient);
      if (reached < value + (least_descent * length * promised)) {
        point.swap(trial);
        value = reached;
        break;
      }
    }
  }
  return point;
}

}  // namespace clotscan::learners
