// What every learner of a number promises.
#include <gmock/gmock.h>

#include <cmath>
#include <variant>

#include "tests/models/learners/tables.h"

namespace clotscan::learners {
namespace {

using testing::DoubleNear;
using testing::Each;
using testing::HasSubstr;
using testing::Pointwise;
using testing::ThrowsMessage;

struct NumberLearner {
  const char* name;
  RegressorOptions options;
  bool takes_missing = true;
};

const NumberLearner every_regressor[] = {
    {"tree", TreeOptions()},
    {"forest", ForestOptions{.trees = 15}},
    {"boosting", BoostingOptions{.rounds = 25}},
    {"least_squares", LeastSquaresOptions(), false},
    {"kernel_svr", KernelSvrOptions{.c = 10}, false},
};

std::vector<double> targets_of(const Cells& cells, double offset = 0) {
  std::vector<double> targets;
  for (const auto& row : cells) targets.push_back(offset + (2 * row[0]) - row[1]);
  return targets;
}

double mean_error(const std::vector<double>& made, const std::vector<double>& targets) {
  double sum = 0;
  for (std::size_t i = 0; i < made.size(); ++i) sum += std::abs(made[i] - targets[i]);
  return sum / static_cast<double>(made.size());
}

class RegressorContract : public testing::TestWithParam<NumberLearner> {
 protected:
  static auto fit(const Matrix& rows, const std::vector<double>& numbers, learners::Run run = {}) {
    return fit_regressor({rows, all_rows(rows), numbers}, GetParam().options, run);
  }

  static bool boosts() { return std::holds_alternative<BoostingOptions>(GetParam().options); }

  Cells cells = ThreeClasses(200).cells;
  std::vector<double> targets = targets_of(cells);
  const Cells unseen = ThreeClasses(block_rows + 9, 2).cells;
  const Matrix probes = dense(unseen);
};

// Always answering the mean is 3 off.
TEST_P(RegressorContract, LearnsASumOfColumnsWhateverItsMean) {
  for (const double offset : {0.0, 1e9}) {
    const auto model = fit(dense(cells), targets_of(cells, offset));
    EXPECT_LT(mean_error(answers(*model, probes), targets_of(unseen, offset)), 0.4);
  }
}

TEST_P(RegressorContract, SparseAndDenseRowsAreAlike) {
  const auto model = fit(sparse(cells), targets);
  EXPECT_EQ(answers(*model, sparse(unseen)), answers(*model, probes));
  if (boosts()) return;  // XGBoost learns a side for a sparse row's zeros.
  EXPECT_EQ(answers(*model, probes), answers(*fit(dense(cells), targets), probes));
}

TEST_P(RegressorContract, TheOnlyTargetIsTheAnswer) {
  for (const std::size_t count : {1, 20}) {
    const auto model = fit(dense(ThreeClasses(count).cells), std::vector(count, 2.5));
    EXPECT_THAT(answers(*model, probes), Each(2.5));
  }
}

TEST_P(RegressorContract, AnswersAreTheSameAloneInABatchAndOnAnyThreads) {
  const auto model = fit(dense(cells), targets);
  std::vector<double> alone(probes.rows());
  Scratch scratch;
  for (std::size_t i = 0; i < alone.size(); ++i) alone[i] = model->predict(probes.row(i), scratch);
  EXPECT_EQ(answers(*model, probes, 1), alone);
  EXPECT_EQ(answers(*model, probes, 3), alone);
}

TEST_P(RegressorContract, TheSameSeedTrainsTheSameModel) {
  EXPECT_EQ(saved(*fit(dense(cells), targets, {.seed = 7, .threads = 2})),
            saved(*fit(dense(cells), targets, {.seed = 7, .threads = boosts() ? 2U : 1U})));
}

TEST_P(RegressorContract, ASavedModelPredictsTheSame) {
  const auto model = fit(dense(cells), targets);
  const std::string bytes = saved(*model);
  ArchiveReader in(bytes, "model");
  EXPECT_EQ(answers(*load_regressor(in), probes), answers(*model, probes));
  in.require_end();
}

TEST_P(RegressorContract, ACutModelIsRefusedAndAChangedOneNeverCrashes) {
  cells.resize(3);
  const Matrix rows = dense(cells);
  EXPECT_EQ(accepted_cuts(saved(*fit(rows, targets_of(cells))), rows, load_regressor), 0U);
}

TEST_P(RegressorContract, AMissingValueIsLearntFromOrRefused) {
  const auto complete = fit(dense(cells), targets);
  for (std::size_t i = 0; i < cells.size(); ++i) {
    targets[i] = i % 4 == 0 ? 10 : 0;
    if (i % 4 == 0) cells[i][5] = missing;
  }
  const Matrix rows = dense(cells);
  if (GetParam().takes_missing) {
    EXPECT_THAT(answers(*fit(rows, targets), rows), Pointwise(DoubleNear(0.01), targets));
    return;
  }
  EXPECT_THAT([&] { fit(rows, targets); },
              ThrowsMessage<InputError>(HasSubstr("row 1, column 6: the value is missing")));
  EXPECT_THROW(answers(*complete, rows), InputError);
}

TEST_P(RegressorContract, AMissingTargetIsRefusedByItsRow) {
  targets[6] = missing;
  EXPECT_THAT([&] { fit(dense(cells), targets); },
              ThrowsMessage<InputError>(HasSubstr("row 7: the target")));
}

INSTANTIATE_TEST_SUITE_P(Learners, RegressorContract, testing::ValuesIn(every_regressor),
                         [](const auto& test) { return test.param.name; });

TEST(LoadRegressor, RefusesAClassifier) {
  const ThreeClasses data(6);
  const Matrix rows = dense(data.cells);
  for (const auto& options : std::vector<LearnerOptions>{TreeOptions(), LogisticOptions()}) {
    const auto bytes = saved(*fit_classifier({rows, all_rows(rows), data.classes, 3}, options));
    ArchiveReader in(bytes, "model");
    EXPECT_THAT([&] { load_regressor(in); }, ThrowsMessage<InputError>(HasSubstr("another kind")));
  }
}

}  // namespace
}  // namespace clotscan::learners
