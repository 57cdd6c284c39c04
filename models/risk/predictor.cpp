#include "models/risk/predictor.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <numeric>
#include <utility>

#include "corpora/error.h"
#include "models/learners/checks.h"
#include "models/learners/saved_model.h"
#include "models/risk/steps/fitted.h"

namespace clotscan::risk {
namespace {

// The risk or amount that a sum of SHAP values stands for.
double value_at(const Link& link, shap::Scale scale, double sum) {
  if (scale == shap::Scale::log_odds) return link(metrics::logistic(sum));
  return link(scale == shap::Scale::probability ? std::clamp(sum, 0.0, 1.0) : sum);
}

// The link is monotone, so one factor takes a row's values to its scale and keeps their signs.
std::vector<double> pushes_of(const shap::Explanation& shap, std::size_t row, const Link& link) {
  std::vector<double> pushes(shap.row(row).begin(), shap.row(row).end());
  constexpr double least_gap = 1e-7;
  double gap = std::reduce(pushes.begin(), pushes.end());
  if (std::abs(gap) < least_gap) gap = least_gap;
  const double factor =
      (value_at(link, shap.scale, shap.base + gap) - value_at(link, shap.scale, shap.base)) / gap;
  for (double& push : pushes) push *= factor;
  return pushes;
}

void find_doubt(const Fitted& fitted, Row row, Prediction& prediction) {
  const std::vector<Input>& inputs = fitted.preparation.inputs();
  double missing_weight = 0;
  std::size_t gaps = 0;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    const Input& input = inputs[i];
    if (std::isnan(row.values[i])) {
      missing_weight += input.weight;
      ++gaps;
    } else if (input.feature.kind == FeatureKind::number && input.weight > 0 &&
               (row.values[i] < input.lowest || row.values[i] > input.highest)) {
      prediction = {.value = NAN, .doubt = Doubt::out_of_range, .doubted_input = i};
      return;
    }
  }
  const bool mostly_imputed = fitted.preparation.imputes() && 2 * gaps > inputs.size();
  if (mostly_imputed || gaps == inputs.size() ||
      std::min(missing_weight, 1.0) > fitted.most_missing_weight) {
    prediction = {.value = NAN, .doubt = Doubt::mostly_missing};
  }
}

}  // namespace

std::string value_text(const FeatureInfo& feature, float value) {
  if (std::isnan(value)) return "missing";
  if (feature.kind == FeatureKind::flag) return value > 0 ? "yes" : "no";
  if (feature.kind == FeatureKind::category)
    return feature.levels.at(static_cast<std::size_t>(value));
  return fmt::format("{:.6g}", value);
}

Reason reason_of(const FeatureInfo& feature, float value, double push) {
  return {feature.name,
          std::isnan(value) ? std::nullopt : std::optional(value_text(feature, value)),
          feature.unit, push};
}

std::string to_text(std::span<const Reason> reasons) {
  std::string text;
  for (const auto& [name, value, unit, push] : reasons) {
    const int decimals =
        std::clamp(1 - static_cast<int>(std::floor(std::log10(std::abs(push)))), 0, 6);
    text += fmt::format("{}{} {} ({:+.{}f})", text.empty() ? "" : "; ", name,
                        value.value_or("missing"), push, decimals);
  }
  return text;
}

shap::Explanation Fitted::explain(const Matrix& rows, std::size_t threads) const {
  shap::Explanation shap = estimator.explain(rows, preparation.typical(), threads);
  shap.values = preparation.sum_by_input(shap.values);
  shap.columns = preparation.inputs().size();
  return shap;
}

Predictor::Predictor(std::shared_ptr<const Fitted> fitted) : fitted_(std::move(fitted)) {}

Outcome Predictor::outcome() const { return fitted_->estimator.outcome(); }
const std::string& Predictor::target() const { return fitted_->target; }
const std::string& Predictor::learner() const { return fitted_->learner; }
const std::vector<Input>& Predictor::inputs() const { return fitted_->preparation.inputs(); }

std::optional<double> Predictor::threshold() const {
  return outcome() == Outcome::event ? std::optional(fitted_->threshold) : std::nullopt;
}

double Predictor::base() const {
  const shap::Explanation shap = fitted_->explain(fitted_->preparation.typical(), 1);
  return value_at(fitted_->link, shap.scale, shap.base);
}

bool Predictor::stores_training_rows() const {
  return fitted_->preparation.stores_training_rows() || fitted_->estimator.stores_training_rows();
}

Matrix Predictor::arrange(const FeatureTable& table) const {
  std::vector<std::size_t> columns;
  for (const Input& input : inputs()) {
    const auto found = std::ranges::find(table.features, input.feature.name, &FeatureInfo::name);
    if (found == table.features.end()) {
      throw InputError("{}: the model needs {}, which is not there", table.source,
                       input.feature.name);
    }
    if (*found != input.feature) {
      throw InputError("{}: {} has another unit or other categories than in training; train again",
                       table.source, input.feature.name);
    }
    columns.push_back(static_cast<std::size_t>(found - table.features.begin()));
  }
  return pick(table.values, learners::all_rows(table.values), columns);
}

std::vector<Prediction> Predictor::predict(const Matrix& rows, PredictOptions options) const {
  learners::check_width(rows, inputs().size());
  const Matrix prepared = fitted_->preparation.apply(rows);
  const std::vector<double> outputs = fitted_->estimator.outputs(prepared, options.threads);
  shap::Explanation shap;
  if (options.explain) shap = fitted_->explain(prepared, options.threads);
  std::vector<Prediction> predictions(rows.rows());
  for (std::size_t row = 0; row < rows.rows(); ++row) {
    predictions[row].value = fitted_->link(outputs[row]);
    if (options.explain) predictions[row].pushes = pushes_of(shap, row, fitted_->link);
    find_doubt(*fitted_, rows.row(row), predictions[row]);
  }
  return predictions;
}

std::vector<Reason> Predictor::largest_pushes(Row row, const Prediction& prediction,
                                              std::size_t most) const {
  std::vector<std::size_t> order(prediction.pushes.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(),
                           [&](std::size_t i) { return std::abs(prediction.pushes[i]); });
  std::vector<Reason> largest;
  for (const std::size_t i : std::span(order).first(std::min(most, order.size()))) {
    if (prediction.pushes[i] == 0) break;
    largest.push_back(reason_of(inputs()[i].feature, row.values[i], prediction.pushes[i]));
  }
  return largest;
}

std::string Predictor::doubt(const Prediction& prediction) const {
  if (prediction.doubt == Doubt::none) return {};
  if (prediction.doubt == Doubt::mostly_missing) return "too much is missing";
  return inputs()[prediction.doubted_input].feature.name + " is far outside the training range";
}

void Predictor::save(ArchiveWriter& out) const {
  const Link& link = fitted_->link;
  out.string(target());
  out.string(learner());
  fitted_->preparation.save(out);
  fitted_->estimator.save(out);
  out.numbers<double>(std::array{link.line.intercept, link.line.slope, link.softening, link.lowest,
                                 link.highest, fitted_->threshold, fitted_->most_missing_weight});
}

Predictor Predictor::load(ArchiveReader& in) {
  std::string target(in.string());
  std::string learner(in.string());
  Preparation preparation = Preparation::load(in);
  Estimator estimator = Estimator::load(in, preparation.width());
  const std::vector<double> n = learners::read_finite<double>(in);
  in.require(n.size() == 7 && n[3] <= n[4], "a calibration of the wrong form");
  const Link link{estimator.outcome(), {n[0], n[1]}, n[2], n[3], n[4]};
  return Predictor(std::make_shared<const Fitted>(std::move(target), std::move(learner),
                                                  std::move(preparation), std::move(estimator),
                                                  link, n[5], n[6]));
}

}  // namespace clotscan::risk
