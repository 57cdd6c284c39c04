// What every learner of classes promises.
#include <gmock/gmock.h>

#include <algorithm>
#include <numeric>
#include <variant>

#include "tests/models/learners/tables.h"

namespace clotscan::learners {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pointwise;
using testing::ThrowsMessage;

struct Learner {
  const char* name;
  LearnerOptions options;
  LearnerOptions unusable;
  bool takes_missing = false;
};

const Learner every_learner[] = {
    {"tree", TreeOptions(), TreeOptions{.min_leaf_rows = 0}, true},
    {"forest", ForestOptions{.trees = 15}, ForestOptions{.trees = 0}, true},
    {"boosting", BoostingOptions{.rounds = 8}, BoostingOptions{.learning_rate = -1}, true},
    {"linear_svm", LinearSvmOptions(), LinearSvmOptions{.c = 0}},
    {"kernel_svm", KernelSvmOptions(), KernelSvmOptions{.gamma = -1}},
    {"sgd", SgdOptions(), SgdOptions{.alpha = missing}},
    {"logistic", LogisticOptions(), LogisticOptions{.c = -1}},
    {"neighbours", NeighbourOptions(), NeighbourOptions{.k = 0}},
    {"network", NetworkOptions{.hidden = {12, 6}, .learning_rate = 0.03, .epochs = 60},
     NetworkOptions{.hidden = {}}},
};

class ClassifierContract : public testing::TestWithParam<Learner> {
 protected:
  static auto fit(const Matrix& rows, const std::vector<ClassIndex>& classes,
                  std::size_t class_count = 3, const std::vector<double>& weights = {},
                  learners::Run run = {}) {
    return fit_classifier({rows, all_rows(rows), classes, class_count, weights}, GetParam().options,
                          run);
  }

  template <typename Options>
  static bool is() {
    return std::holds_alternative<Options>(GetParam().options);
  }

  static double accuracy(const Classifier& model, const ThreeClasses& test) {
    const Matrix rows = dense(test.cells);
    const Probabilities made = model.predict(rows, all_rows(rows), 1);
    double right = 0;
    for (std::size_t i = 0; i < rows.rows(); ++i) {
      right += most_probable(made.row(i)) == test.classes[i] ? 1 : 0;
    }
    return right / static_cast<double>(rows.rows());
  }

  static void expect_probabilities(const Classifier& model, const Matrix& rows) {
    const Probabilities made = model.predict(rows, all_rows(rows), 1);
    for (std::size_t i = 0; i < rows.rows(); ++i) {
      ASSERT_GE(std::ranges::min(made.row(i)), 0);
      ASSERT_NEAR(std::reduce(made.row(i).begin(), made.row(i).end()), 1, 1e-12);
    }
  }

  ThreeClasses data{90};
  const ThreeClasses unseen{60, 2};
  const Matrix probes = dense(unseen.cells);
};

TEST_P(ClassifierContract, LearnsClassesThatLieApart) {
  EXPECT_GE(accuracy(*fit(dense(data.cells), data.classes), unseen), 0.95);
  EXPECT_GE(accuracy(*fit(sparse(data.cells), data.classes), unseen), 0.95);
}

TEST_P(ClassifierContract, ProbabilitiesSumToOneEvenFarFromTheExamples) {
  Cells cells = unseen.cells;
  for (const float value : {0.F, 1e30F, -1e30F}) cells.emplace_back(9, value);
  expect_probabilities(*fit(dense(data.cells), data.classes), dense(cells));
}

TEST_P(ClassifierContract, SparseAndDenseRowsGetTheSameAnswer) {
  for (const Matrix& rows : {dense(data.cells), sparse(data.cells)}) {
    const auto model = fit(rows, data.classes);
    EXPECT_THAT(answers(*model, sparse(unseen.cells)),
                Pointwise(DoubleNear(1e-6), answers(*model, probes)));
  }
}

TEST_P(ClassifierContract, SparseAndDenseRowsTrainTheSameModel) {
  if (is<BoostingOptions>()) GTEST_SKIP() << "XGBoost learns a side for a sparse row's zeros";
  EXPECT_THAT(answers(*fit(sparse(data.cells), data.classes), probes),
              Pointwise(DoubleNear(1e-5), answers(*fit(dense(data.cells), data.classes), probes)));
}

TEST_P(ClassifierContract, AHeavierClassWinsTheRowsThatClassesShare) {
  // A third of the rows are plainly of class 0 and a third of class 1. The rest are of either.
  Cells cells;
  std::vector<ClassIndex> classes;
  for (ClassIndex i = 0; i < 120; ++i) {
    classes.push_back(i % 2);
    cells.push_back({i % 3 == 0 ? 0.F : i % 2 == 0 ? -1.F : 1.F});
  }
  const Matrix shared = dense({{0}});
  EXPECT_GT(answers(*fit(dense(cells), classes, 2, {5, 1}), shared)[0], 0.55);
  EXPECT_GT(answers(*fit(dense(cells), classes, 2, {1, 5}), shared)[1], 0.55);
}

TEST_P(ClassifierContract, AClassWithNoExampleGetsZero) {
  for (ClassIndex& index : data.classes) index = (2 * index) + 1;
  const auto model = fit(sparse(data.cells), data.classes, 7);
  expect_probabilities(*model, probes);
  const Probabilities made = model->predict(probes, all_rows(probes), 1);
  for (std::size_t i = 0; i < probes.rows(); ++i) {
    for (const std::size_t absent : {0, 2, 4, 6}) ASSERT_EQ(made.row(i)[absent], 0);
  }
  EXPECT_EQ(most_probable(made.row(2)), 5U);
}

TEST_P(ClassifierContract, AClassWithOneExampleIsPossibleAndHarmsNoOther) {
  data.cells.push_back({0, 0, 0, 4, 0, 0, 0, 0, 0});
  data.classes.push_back(3);
  const auto model = fit(sparse(data.cells), data.classes, 4);
  expect_probabilities(*model, probes);
  EXPECT_GT(answers(*model, dense({data.cells.back()}))[3], 0);
  EXPECT_GE(accuracy(*model, unseen), 0.9);
}

TEST_P(ClassifierContract, OneExampleOfEachClassIsEnough) {
  const ThreeClasses few(3);
  expect_probabilities(*fit(sparse(few.cells), few.classes), probes);
}

TEST_P(ClassifierContract, TheOnlyClassIsCertain) {
  for (const std::size_t count : {1, 20}) {
    const auto model = fit(sparse(ThreeClasses(count).cells), std::vector<ClassIndex>(count, 1));
    EXPECT_THAT(answers(*model, dense({unseen.cells[0]})), ElementsAre(0, 1, 0));
  }
}

TEST_P(ClassifierContract, RowsWithNoValueGiveTheCommonestClass) {
  const Cells cells(20, {0, 0});
  std::vector<ClassIndex> classes(20, 1);
  std::fill_n(classes.begin(), 5, 0);
  for (const Matrix& rows : {dense(cells), sparse(cells)}) {
    const auto model = fit(rows, classes, 2);
    expect_probabilities(*model, rows);
    EXPECT_GT(answers(*model, rows)[1], 0.5);
  }
}

TEST_P(ClassifierContract, OnlyTheNamedRowsAreRead) {
  const std::string alone = saved(*fit(dense(data.cells), data.classes));
  data.cells.insert(data.cells.begin(), std::vector<float>(9, missing));
  data.classes.insert(data.classes.begin(), 99);
  const Matrix rows = dense(data.cells);
  const std::vector<std::size_t> all = all_rows(rows);
  const Examples examples{rows, std::span(all).subspan(1), data.classes, 3};
  EXPECT_EQ(saved(*fit_classifier(examples, GetParam().options)), alone);
}

TEST_P(ClassifierContract, AnswersAreTheSameAloneInABatchAndOnAnyThreads) {
  const auto model = fit(sparse(data.cells), data.classes);
  const Cells cells = ThreeClasses((2 * block_rows) + 3, 3).cells;
  for (const Matrix& rows : {dense(cells), sparse(cells)}) {
    const std::vector<double> alone = answers_one_by_one(*model, rows);
    EXPECT_EQ(answers(*model, rows, 1), alone);
    EXPECT_EQ(answers(*model, rows, 3), alone);
  }
  EXPECT_TRUE(model->predict(probes, {}, 2).values.empty());
}

TEST_P(ClassifierContract, TheSameSeedTrainsTheSameModel) {
  const auto bytes = [&](learners::Run run) {
    return saved(*fit(sparse(data.cells), data.classes, 3, {}, run));
  };
  const std::string first = bytes({.seed = 7, .threads = 2});
  EXPECT_EQ(bytes({.seed = 7, .threads = 2}), first);
  if (is<BoostingOptions>()) return;
  EXPECT_EQ(bytes({.seed = 7, .threads = 1}), first);
  if (is<ForestOptions>() || is<SgdOptions>() || is<NetworkOptions>()) {
    EXPECT_NE(bytes({.seed = 8}), first);
  }
}

TEST_P(ClassifierContract, ASavedModelPredictsTheSame) {
  for (const Matrix& rows : {dense(data.cells), sparse(data.cells)}) {
    const auto model = fit(rows, data.classes, 4);
    const std::string bytes = saved(*model);
    ArchiveReader in(bytes, "model");
    const auto loaded = load_classifier(in);
    in.require_end();
    EXPECT_EQ(answers(*loaded, probes), answers(*model, probes));
    EXPECT_EQ(loaded->stores_training_rows(), is<KernelSvmOptions>() || is<NeighbourOptions>());
  }
}

TEST_P(ClassifierContract, ACutModelIsRefusedAndAChangedOneNeverCrashes) {
  const ThreeClasses few(6);
  const Matrix rows = sparse(few.cells);
  EXPECT_EQ(accepted_cuts(saved(*fit(rows, few.classes)), rows, load_classifier), 0U);
}

TEST_P(ClassifierContract, AMissingValueIsLearntFromOrRefused) {
  const auto complete = fit(dense(data.cells), data.classes);
  // Now nothing but a gap shows class 2.
  for (std::size_t i = 2; i < data.cells.size(); i += 3) data.cells[i][2] = missing;
  const Matrix rows = dense(data.cells);
  if (GetParam().takes_missing) {
    expect_probabilities(*complete, rows);
    EXPECT_GE(accuracy(*fit(rows, data.classes), data), 0.98);
    return;
  }
  EXPECT_THAT([&] { fit(rows, data.classes); },
              ThrowsMessage<InputError>(HasSubstr("row 3, column 3: the value is missing")));
  EXPECT_THROW(answers(*complete, rows), InputError);
}

TEST_P(ClassifierContract, AnInfiniteValueGivesProbabilitiesOrAnError) {
  const auto model = fit(dense(data.cells), data.classes, 4);
  data.cells[4][1] = std::numeric_limits<float>::infinity();
  const Matrix rows = dense(data.cells);
  EXPECT_THAT([&] { fit(rows, data.classes); },
              ThrowsMessage<InputError>(HasSubstr("row 5, column 2: the value is infinite")));
  try {
    expect_probabilities(*model, rows);
  } catch (const InputError&) {
    EXPECT_FALSE(GetParam().takes_missing);
  }
}

TEST_P(ClassifierContract, WrongCallsAreRefused) {
  const Matrix rows = dense(data.cells);
  EXPECT_THROW(fit(Matrix::dense(9), {}), InputError);
  EXPECT_THROW(fit(rows, data.classes, 3, {1, 0, 1}), UsageError);
  EXPECT_THROW(fit_classifier({rows, all_rows(rows), data.classes, 3}, GetParam().unusable),
               UsageError);
  EXPECT_THROW(fit(rows, data.classes, 2), std::invalid_argument);
  EXPECT_THROW(answers(*fit(rows, data.classes), dense({{1, 2}})), std::invalid_argument);
}

INSTANTIATE_TEST_SUITE_P(Learners, ClassifierContract, testing::ValuesIn(every_learner),
                         [](const auto& test) { return test.param.name; });

TEST(BalancedWeights, GiveEachClassThatHasExamplesTheSameTotal) {
  const Matrix rows = dense(Cells(4, {0}));
  const std::vector<ClassIndex> classes{0, 0, 0, 2};
  EXPECT_THAT(balanced_weights(all_rows(rows), classes, 3), ElementsAre(2.0 / 3, 1, 2));
}

}  // namespace
}  // namespace clotscan::learners
