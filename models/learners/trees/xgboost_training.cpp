#include "models/learners/trees/xgboost_training.h"

#include <fmt/format.h>
#include <xgboost/c_api.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <limits>
#include <memory>
#include <numeric>
#include <span>
#include <string_view>
#include <utility>

#include "corpora/error.h"
#include "corpora/shared_library.h"

#define XGBOOST(name) library().function<decltype(name)>(#name)

namespace clotscan::learners {
namespace {

const SharedLibrary& library() {
  static const SharedLibrary xgboost(CLOTSCAN_XGBOOST_FILE);
  return xgboost;
}

void succeed(int status) {
  if (status == 0) return;
  const std::string_view message = XGBOOST(XGBGetLastError)();
  throw Error("XGBoost failed: {}", message.substr(0, message.find('\n')));  // Without its stack.
}

using Handle = std::unique_ptr<void, int (*)(void*)>;

// NumPy's array interface.
template <typename T>
std::string describe(std::span<const T> values, const std::string& shape = "") {
  return fmt::format(R"({{"data":[{},true],"shape":[{}],"typestr":"<{}{}","version":3}})",
                     reinterpret_cast<std::uintptr_t>(values.data()),
                     shape.empty() ? std::to_string(values.size()) : shape,
                     std::is_floating_point_v<T> ? 'f' : 'u', sizeof(T));
}

Handle make_data(const Matrix& rows, const BoostingProblem& problem, std::size_t threads) {
  const auto shape = [&](std::size_t width) { return fmt::format("{},{}", rows.rows(), width); };
  const std::string settings = fmt::format(R"({{"missing":NaN,"nthread":{}}})", threads);
  DMatrixHandle made = nullptr;
  if (rows.is_sparse()) {
    succeed(XGBOOST(XGDMatrixCreateFromCSR)(
        describe(rows.row_starts()).c_str(), describe(rows.column_indices()).c_str(),
        describe(rows.values()).c_str(), rows.columns(), settings.c_str(), &made));
  } else {
    succeed(XGBOOST(XGDMatrixCreateFromDense)(
        describe(rows.values(), shape(rows.columns())).c_str(), settings.c_str(), &made));
  }
  Handle data(made, XGBOOST(XGDMatrixFree));

  std::vector<float> starts;
  for (std::size_t row = 0; row < rows.rows(); ++row) {
    starts.insert(starts.end(), problem.starts.begin(), problem.starts.end());
  }
  const auto set = [&](const char* field, const std::string& array) {
    succeed(XGBOOST(XGDMatrixSetInfoFromInterface)(made, field, array.c_str()));
  };
  set("label", describe<float>(problem.labels));
  set("weight", describe<float>(problem.weights));
  set("base_margin", describe<float>(starts, shape(problem.starts.size())));
  return data;
}

Handle slice(const Handle& data, std::size_t first, std::size_t count) {
  std::vector<int> rows(count);
  std::iota(rows.begin(), rows.end(), first);
  DMatrixHandle made = nullptr;
  succeed(XGBOOST(XGDMatrixSliceDMatrix)(data.get(), rows.data(), count, &made));
  return {made, XGBOOST(XGDMatrixFree)};
}

// The objective's own loss, from a line such as "[3]\tvalidation-logloss:0.52".
double loss_on(DMatrixHandle data, const Handle& booster, int round) {
  const char* name = "validation";
  const char* line = nullptr;
  succeed(XGBOOST(XGBoosterEvalOneIter)(booster.get(), round, &data, &name, 1, &line));
  const std::string_view text = line;
  double loss = 0;
  std::from_chars(line + text.rfind(':') + 1, line + text.size(), loss);
  return loss;
}

// Returns the booster with the trees to keep.
Handle boost(Handle booster, const Handle& training, const Handle& validation,
             const BoostingOptions& options) {
  int best_round = 0;
  double best_loss = std::numeric_limits<double>::infinity();
  for (int round = 0; std::cmp_less(round, options.rounds); ++round) {
    succeed(XGBOOST(XGBoosterUpdateOneIter)(booster.get(), round, training.get()));
    if (!validation) continue;
    if (const double loss = loss_on(validation.get(), booster, round); loss < best_loss) {
      best_loss = loss;
      best_round = round;
    }
    if (std::cmp_greater_equal(round - best_round, *options.patience)) break;
  }
  if (!validation) return booster;
  BoosterHandle kept = nullptr;
  succeed(XGBOOST(XGBoosterSlice)(booster.get(), 0, best_round + 1, 1, &kept));
  return {kept, XGBOOST(XGBoosterFree)};
}

}  // namespace

std::string run_xgboost(const Matrix& rows, const BoostingProblem& problem,
                        const BoostingOptions& options, Run run) {
  const std::size_t threads = std::max<std::size_t>(run.threads, 1);  // It reads 0 as all cores.
  // This thread's setting, for the steps that take none of their own.
  succeed(XGBOOST(XGBSetGlobalConfig)(fmt::format(R"({{"nthread":{}}})", threads).c_str()));
  Handle training = make_data(rows, problem, threads);
  Handle validation(nullptr, nullptr);
  if (problem.validation_rows > 0) {
    const std::size_t training_rows = rows.rows() - problem.validation_rows;
    validation = slice(training, training_rows, problem.validation_rows);
    training = slice(training, 0, training_rows);
  }
  const std::array cached{training.get(), validation.get()};
  BoosterHandle made = nullptr;
  succeed(XGBOOST(XGBoosterCreate)(cached.data(), validation ? 2 : 1, &made));
  Handle booster(made, XGBOOST(XGBoosterFree));

  const auto set = [&](const char* name, const auto& value) {
    succeed(XGBOOST(XGBoosterSetParam)(made, name, fmt::to_string(value).c_str()));
  };
  set("objective", problem.objective);
  if (problem.starts.size() > 1) set("num_class", problem.starts.size());
  set("tree_method", "hist");
  set("max_depth", options.max_depth);
  set("learning_rate", options.learning_rate);
  set("reg_lambda", options.l2);
  set("reg_alpha", options.l1);
  set("subsample", options.row_share);
  set("colsample_bytree", options.column_share);
  set("seed", run.seed % std::numeric_limits<std::int32_t>::max());
  set("nthread", threads);
  booster = boost(std::move(booster), training, validation, options);

  bst_ulong size = 0;
  const char* json = nullptr;
  succeed(XGBOOST(XGBoosterSaveModelToBuffer)(booster.get(), R"({"format":"json"})", &size, &json));
  return {json, size};
}

}  // namespace clotscan::learners
