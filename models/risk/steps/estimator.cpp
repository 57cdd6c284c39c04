#include "models/risk/steps/estimator.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>
#include <utility>
#include <variant>

#include "models/learners/logistic.h"
#include "models/learners/svm/kernel_svm.h"

namespace clotscan::risk {
namespace {

bool stops_early(const Trial& trial) {
  const auto has_patience = [](const auto& options) {
    if constexpr (requires { options.patience; }) return options.patience.has_value();
    return false;
  };
  return std::visit([&](const auto& any) { return std::visit(has_patience, any); }, trial.options);
}

// SMOTE's rows lie between real ones, so their class spreads less in every column. A forest learns
// that, which says nothing of patients.
std::vector<std::size_t> examples_for(const Design& design, const Trial& trial, bool validates) {
  std::vector<std::size_t> rows = validates ? design.examples_beside_validation : design.examples;
  const auto* options = std::get_if<learners::LearnerOptions>(&trial.options);
  if (options != nullptr && std::holds_alternative<learners::ForestOptions>(*options)) {
    std::erase_if(rows, [&](std::size_t row) { return row >= design.sources.size(); });
    // Real rows are numbered in random order, so the first ones are a fair sample.
    std::ranges::sort(rows);
  }
  return rows;
}

double softened_log_odds(double probability, double softening) {
  return metrics::log_odds(softening + (probability * (1 - (2 * softening))));
}

// The intercept with which the risks add up to the events.
double matching_intercept(std::span<const float> log_odds, double slope, double events) {
  double low = -200;
  double high = 200;
  while (high - low > 1e-9) {
    const double middle = std::midpoint(low, high);
    double expected = 0;
    for (const float x : log_odds) expected += metrics::logistic(middle + (slope * x));
    (expected > events ? high : low) = middle;
  }
  return low;
}

}  // namespace

Estimator::Estimator(const Design& design, const Trial& trial, std::optional<std::size_t> most_rows,
                     std::uint64_t seed) {
  const bool validates = stops_early(trial) && !design.examples_beside_validation.empty();
  std::vector<std::size_t> rows = examples_for(design, trial, validates);
  rows.resize(std::min(rows.size(), most_rows.value_or(rows.size())));
  std::span<const std::size_t> validation;
  if (validates) validation = design.validation;
  if (const auto* options = std::get_if<learners::LearnerOptions>(&trial.options)) {
    const learners::Examples examples{.matrix = design.matrix,
                                      .rows = rows,
                                      .classes = design.classes,
                                      .class_count = 2,
                                      .validation = validation};
    // An SVM's own calibration takes five more fits, on folds that would share synthetic rows. The
    // link calibrates it anyway.
    const auto* svm = std::get_if<learners::KernelSvmOptions>(options);
    classifier_ =
        svm != nullptr
            ? std::make_unique<learners::KernelModel>(fit_uncalibrated_kernel_svm(examples, *svm))
            : learners::fit_classifier(examples, *options, {.seed = seed});
  } else {
    regressor_ = learners::fit_regressor({.matrix = design.matrix,
                                          .rows = rows,
                                          .targets = design.amounts,
                                          .validation = validation},
                                         std::get<learners::RegressorOptions>(trial.options),
                                         {.seed = seed});
  }
}

Estimator Estimator::load(ArchiveReader& in, std::size_t columns) {
  Estimator loaded;
  if (in.choice(Outcome::amount) == Outcome::event) {
    loaded.classifier_ = learners::load_classifier(in);
    in.require(loaded.classifier_->class_count() == 2 && loaded.classifier_->columns() == columns,
               "a learner of the wrong size");
  } else {
    loaded.regressor_ = learners::load_regressor(in);
    in.require(loaded.regressor_->columns() == columns, "a learner of the wrong size");
  }
  return loaded;
}

void Estimator::save(ArchiveWriter& out) const {
  out.choice(outcome());
  classifier_ ? classifier_->save(out) : regressor_->save(out);
}

bool Estimator::stores_training_rows() const {
  return classifier_ ? classifier_->stores_training_rows() : regressor_->stores_training_rows();
}

std::vector<double> Estimator::outputs(const Matrix& rows, std::size_t threads) const {
  const std::vector<std::size_t> all = learners::all_rows(rows);
  if (regressor_) return regressor_->predict(rows, all, threads);
  const learners::Probabilities both = classifier_->predict(rows, all, threads);
  std::vector<double> events(rows.rows());
  for (std::size_t row = 0; row < events.size(); ++row) events[row] = both.row(row)[1];
  return events;
}

shap::Explanation Estimator::explain(const Matrix& rows, const Matrix& background,
                                     std::size_t threads) const {
  const std::vector<std::size_t> all = learners::all_rows(rows);
  const std::vector<std::size_t> behind = learners::all_rows(background);
  // With one row to compare with, samples differ only in the order of the columns.
  const shap::Options options{.samples = 4, .threads = threads};
  return classifier_ ? shap::explain(*classifier_, {rows, all}, {background, behind}, options)
                     : shap::explain(*regressor_, {rows, all}, {background, behind}, options);
}

Link Link::calibrate(const metrics::Predictions& outputs, bool were_balanced) {
  Link link{.softening = were_balanced ? 0.01 : 1e-5};
  Matrix log_odds = Matrix::dense(1);
  std::vector<learners::ClassIndex> classes;
  for (std::size_t row = 0; row < outputs.size(); ++row) {
    const auto x = static_cast<float>(softened_log_odds(outputs.predicted[row], link.softening));
    log_odds.append({{&x, 1}});
    classes.push_back(outputs.truth[row] > 0 ? 1 : 0);
  }
  // The slight penalty keeps the slope finite where the outputs separate the outcomes. A strongly
  // regularised learner's outputs hardly vary, and need a steep slope that it must not hold back.
  constexpr double usual_spread = 4;
  const auto [least, most] = std::ranges::minmax(log_odds.values());
  const double spread = std::clamp<double>(most - least, 1e-4, usual_spread) / usual_spread;
  Matrix stretched = Matrix::dense(1);
  for (const float value : log_odds.values()) {
    const auto x = static_cast<float>((value - std::midpoint(least, most)) / spread);
    stretched.append({{&x, 1}});
  }
  const learners::LinearModel fitted = learners::fit_logistic(
      {stretched, learners::all_rows(stretched), classes, 2}, {.c = 10, .tolerance = 1e-7});
  // A model that is worse than chance gives everyone nearly the same risk.
  constexpr double least_slope = 0.01;
  link.line.slope = std::max((fitted.weights(0)[1] - fitted.weights(0)[0]) / spread, least_slope);
  link.line.intercept = matching_intercept(log_odds.values(), link.line.slope,
                                           std::reduce(outputs.truth.begin(), outputs.truth.end()));
  return link;
}

double Link::operator()(double output) const {
  if (outcome == Outcome::amount) {
    return std::clamp(line.intercept + (line.slope * output), lowest, highest);
  }
  return metrics::logistic(line.intercept + (line.slope * softened_log_odds(output, softening)));
}

}  // namespace clotscan::risk
