// Newton's method, with conjugate gradients in place of the Hessian's inverse.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace clotscan::learners {

class ConvexFunction {
 public:
  virtual ~ConvexFunction() = default;

  [[nodiscard]] virtual std::size_t size() const = 0;
  // Returns the value there. The other calls are about the point last moved to.
  virtual double move_to(std::span<const double> point, std::span<double> gradient) = 0;
  virtual void multiply_hessian(std::span<const double> direction,
                                std::span<double> product) const = 0;
  // About the Hessian's diagonal, and above 0.
  virtual void estimate_curvature(std::span<double> diagonal) const = 0;
};

// Starts at 0, and stops when no slope is steeper than `tolerance`.
std::vector<double> minimise(ConvexFunction& function, double tolerance, std::size_t max_steps);

}  // namespace clotscan::learners
