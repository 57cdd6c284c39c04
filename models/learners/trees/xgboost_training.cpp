#include "models/learners/trees/xgboost_training.h"

#include <fmt/format.h>
#include <xgboost/c_api.h>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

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

}  // namespace

std::string run_xgboost(const Matrix& rows, const BoostingProblem& problem,
                        const BoostingOptions& options, Run run) {
  const std::size_t threads = std::max<std::size_t>(run.threads, 1);  // It reads 0 as all cores.
  const Handle data = make_data(rows, problem, threads);
  DMatrixHandle training = data.get();
  BoosterHandle made = nullptr;
  succeed(XGBOOST(XGBoosterCreate)(&training, 1, &made));
  const Handle booster(made, XGBOOST(XGBoosterFree));

  const auto set = [&](const char* name, const auto& value) {
    succeed(XGBOOST(XGBoosterSetParam)(made, name, fmt::to_string(value).c_str()));
  };
  set("objective", problem.objective);
  if (problem.starts.size() > 1) set("num_class", problem.starts.size());
  set("tree_method", "hist");
  set("max_depth", options.max_depth);
  set("learning_rate", options.learning_rate);
  set("min_child_weight", options.min_child_weight);
  set("reg_lambda", options.l2);
  set("nthread", threads);
  for (std::size_t round = 0; round < options.rounds; ++round) {
    succeed(XGBOOST(XGBoosterUpdateOneIter)(made, static_cast<int>(round), training));
  }

  bst_ulong size = 0;
  const char* json = nullptr;
  succeed(XGBOOST(XGBoosterSaveModelToBuffer)(made, R"({"format":"json"})", &size, &json));
  return {json, size};
}

}  // namespace clotscan::learners
