// What a Predictor is made of.
#pragma once

#include <string>

#include "models/risk/steps/estimator.h"
#include "models/risk/steps/preparation.h"

namespace clotscan::risk {

struct Fitted {
  std::string target;
  std::string learner;
  Preparation preparation;
  Estimator estimator;
  Link link;
  double threshold = 0;
  double most_missing_weight = 0;

  // SHAP values for prepared rows, with a column for each input, on the estimator's scale.
  [[nodiscard]] shap::Explanation explain(const Matrix& rows, std::size_t threads) const;
};

}  // namespace clotscan::risk
