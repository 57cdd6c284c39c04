// Each strategy's choice, on cases that are small enough to work out.
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <map>

#include "active_learning/strategies/class_cosines.h"
#include "active_learning/strategies/strategy.h"
#include "active_learning/strategies/uncertainty.h"
#include "models/class_names.h"
#include "tests/active_learning/reports.h"

namespace clotscan::active {
namespace {

using test::with_texts;
using testing::AnyOf;
using testing::DoubleNear;
using testing::ElementsAre;
using testing::UnorderedElementsAre;

using Table = std::vector<std::vector<double>>;

// Gives report i the probabilities in row i.
class TableModel final : public Model {
 public:
  explicit TableModel(Table table) : table_(std::move(table)) {}

  [[nodiscard]] learners::Probabilities predict(std::span<const PoolIndex> reports) const override {
    learners::Probabilities all{table_.front().size()};
    for (const PoolIndex i : reports) {
      all.values.insert(all.values.end(), table_[i].begin(), table_[i].end());
    }
    return all;
  }
  [[nodiscard]] std::unique_ptr<const models::Scorer> scorer() const override { return nullptr; }

 private:
  Table table_;
};

struct Case {
  std::vector<Report> reports;
  std::vector<Labelled> labels;
  std::vector<std::string> classes{"a", "b", "c", "d"};
  Table probabilities;  // Empty: all classes alike.

  [[nodiscard]] std::vector<PoolIndex> order(std::string_view strategy, std::size_t count = 100,
                                             std::uint64_t seed = 1) const {
    const Pool pool(source_of(reports), test::reader(), 1);
    PoolVectors vectors(pool, source_of(reports),
                        {.vectors = models::VectorMethod{.vectors = {.min_patients = 1}}});
    std::vector<PoolIndex> candidates;
    for (PoolIndex i = 0; i < pool.size(); ++i) {
      EXPECT_TRUE(pool[i].readable) << i;
      if (std::ranges::count(labels, i, &Labelled::report) == 0) candidates.push_back(i);
    }
    const std::vector<double> alike(classes.size(), 1 / static_cast<double>(classes.size()));
    const TableModel model(probabilities.empty() ? Table(pool.size(), alike) : probabilities);
    Rng rng(seed);
    return make_strategy(parse_strategy(strategy), pool, classes, vectors)
        ->select({labels, candidates, model}, count, rng);
  }
};

Table five_rows() {
  return {{0.34, 0.33, 0.33, 0},
          {0.48, 0.48, 0.02, 0.02},
          {0.4, 0.2, 0.2, 0.2},
          {1, 0, 0, 0},
          {0.05, 0.7, 0.15, 0.1}};
}

// From modAL 0.4.2.1: classifier_uncertainty, classifier_margin and classifier_entropy.
TEST(Uncertainty, AgreesWithModal) {
  const std::vector uncertainties{0.6599999999999999, 0.52, 0.6, 0.0, 0.30000000000000004};
  const std::vector margins{0.010000000000000009, 0.0, 0.2, 1.0, 0.5499999999999999};
  const std::vector entropies{1.0985126170507196, 0.8610913282941182, 1.3321790402101223, 0.0,
                              0.9142855814670989};
  const Table rows = five_rows();
  for (std::size_t i = 0; i < rows.size(); ++i) {
    EXPECT_NEAR(least_confidence(rows[i]), uncertainties[i], 1e-15);
    EXPECT_NEAR(1 - narrow_margin(rows[i]), margins[i], 1e-15);
    EXPECT_NEAR(entropy(rows[i]), entropies[i], 1e-15);
  }
}

TEST(Strategies, EachMeasureOfUncertaintyHasItsOwnFavourite) {
  const Case given{.reports = with_texts({"lung", "heart", "liver", "kidney", "bone"}),
                   .probabilities = five_rows()};
  EXPECT_THAT(given.order("least-confidence"), ElementsAre(0, 2, 1, 4, 3));
  EXPECT_THAT(given.order("margin"), ElementsAre(1, 0, 2, 4, 3));
  EXPECT_THAT(given.order("entropy"), ElementsAre(2, 0, 4, 1, 3));
}

TEST(Strategies, RandomFavoursNoPlaceInTheFile) {
  const Case given{.reports = with_texts({"lung", "heart", "liver", "bone"}), .labels = {{1, 0}}};
  std::map<PoolIndex, int> firsts;
  for (int seed = 0; seed < 150; ++seed) ++firsts[given.order("random", 1, seed).front()];
  ASSERT_EQ(firsts.size(), 3U);
  for (const PoolIndex i : {0, 2, 3}) EXPECT_NEAR(firsts[i], 50, 18);  // Three deviations.
}

TEST(Strategies, LengthCountsWordsAndNotLetters) {
  const Case given{.reports =
                       with_texts({"Unremarkable examination", "It is a scar", "No, no mass."})};
  EXPECT_THAT(given.order("length-words"), ElementsAre(1, 2, 0));
}

TEST(Strategies, WordSimilarityTakesTheLowestMeanCosine) {
  // To "lung" and "heart", the cosines are (1, 0), (0.707, 0.707), (0.577, 0.577) and (0, 0.707).
  // By the highest cosine in place of the mean, report 4 would be first and report 2 last.
  const Case given{.reports = with_texts({"lung", "heart", "lung lung", "lung heart",
                                          "lung heart bone", "heart bone"}),
                   .labels = {{0, 0}, {1, 1}}};
  EXPECT_THAT(given.order("word-similarity"), ElementsAre(5, 2, 4, 3));
}

TEST(Strategies, TfidfSimilarityDiscountsACommonWord) {
  // By counts, the cosines to report 0 are 2 / sqrt(10) = 0.632 and 1 / 2. The IDF of "normal" is
  // 1 + ln(7/6) and that of the others 1 + ln(7/3), which makes them 0.414 and 0.600. The rest
  // have 0.707 by counts and 0.530 by TF-IDF.
  const Case given{.reports = with_texts({"normal lung", "normal normal bone", "lung bone",
                                          "normal", "normal normal", "normal normal normal"}),
                   .labels = {{0, 0}}};
  EXPECT_THAT(given.order("word-similarity", 1), ElementsAre(2));
  EXPECT_THAT(given.order("tfidf-similarity", 1), ElementsAre(1));
}

TEST(Strategies, CombinationsApplyUncertaintyToTheSharesOfCosines) {
  // Each class has one word, so the shares are the candidates' counts of them, normalised:
  // (4, 3, 3, 1) / 11, (1, 1, 0, 0) / 2 and (2, 1, 1, 1) / 5. Entropies: 1.295, 0.693 and 1.332.
  const Case given{
      .reports = with_texts({"lung", "heart", "liver", "bone",
                             "lung lung lung lung heart heart heart liver liver liver bone",
                             "lung heart", "lung lung heart liver bone"}),
      .labels = {{0, 0}, {1, 1}, {2, 2}, {3, 3}}};
  EXPECT_THAT(given.order("similarity-least-confidence"), ElementsAre(4, 6, 5));
  EXPECT_THAT(given.order("similarity-margin"), ElementsAre(5, 4, 6));
  EXPECT_THAT(given.order("similarity-entropy"), ElementsAre(6, 4, 5));
}

std::shared_ptr<const Matrix> dense_rows(const std::vector<std::vector<float>>& rows) {
  Matrix matrix = Matrix::dense(rows.front().size());
  for (const auto& row : rows) matrix.append({row});
  return std::make_shared<Matrix>(matrix);
}

TEST(ClassCosines, SharesAreOfMeansAndIgnoreOppositeAndEmptyClasses) {
  ClassCosines cosines(dense_rows({{1, 0}, {0, 1}, {3, 4}, {-1, 0}, {3, 4}, {0, 0}}), 4);
  cosines.update(std::vector<Labelled>{{0, 0}, {1, 0}, {2, 1}, {3, 2}});
  std::vector<double> shares(4);
  cosines.shares(4, shares);  // The means are 0.7, 1 and -0.6.
  EXPECT_THAT(shares, ElementsAre(DoubleNear(0.7 / 1.7, 1e-6), DoubleNear(1 / 1.7, 1e-6), 0, 0));
  EXPECT_NEAR(cosines.mean(4), (0.6 + 0.8 + 1 - 0.6) / 4, 1e-6);
  cosines.shares(5, shares);
  EXPECT_THAT(shares, testing::Each(0.25));
}

RC_GTEST_PROP(ClassCosines, ChangingAndUndoingLabelsEqualsAFreshStart, (std::uint64_t seed)) {
  Rng rng(seed);
  std::vector rows(12, std::vector<float>(3));
  for (auto& row : rows) {
    for (float& value : row) value = static_cast<float>(rng.below(200)) / 7 - 9;
  }
  ClassCosines updated(dense_rows(rows), 3);
  for (int round = 0; round < 5; ++round) {
    std::vector<Labelled> labels;
    for (PoolIndex i = 0; i < rows.size(); ++i) {
      if (rng.below(2) == 0) labels.push_back({i, static_cast<ClassIndex>(rng.below(3))});
    }
    rng.shuffle(labels);
    ClassCosines fresh(dense_rows(rows), 3);
    fresh.update(labels);
    updated.update(labels);
    for (PoolIndex i = 0; i < rows.size(); ++i) {
      std::vector<double> expected(3);
      std::vector<double> found(3);
      fresh.shares(i, expected);
      updated.shares(i, found);
      RC_ASSERT(found == expected);
      RC_ASSERT(updated.mean(i) == fresh.mean(i));
    }
  }
}

TEST(Auto, OffersNoDuplicateOfALabelledTextAndNoTextTwice) {
  const Case given{.reports = with_texts({"Clear lungs. Ref 10441.", "CLEAR  lungs\nRef 29310",
                                          "Large heart.", "large heart", "Old fracture."}),
                   .labels = {{0, 0}}};
  EXPECT_THAT(given.order("auto"), UnorderedElementsAre(2, 4));
}

TEST(Auto, PrefersDoubtForClassesThatTheReaderDoesNotKnow) {
  const Case given{.reports = with_texts({"lung", "heart", "liver"}),
                   .classes = {"normal", "abnormal"},
                   .probabilities = {{0.99, 0.01}, {0.5, 0.5}, {0.2, 0.8}}};
  EXPECT_THAT(given.order("auto"), ElementsAre(1, 2, 0));
}

TEST(Auto, PrefersTheClassWithFewerLabels) {
  const Case given{.reports = with_texts({"lung", "heart", "liver", "bone"}),
                   .labels = {{0, 0}, {1, 0}},
                   .classes = {"normal", "abnormal"},
                   .probabilities = {{1, 0}, {1, 0}, {0.8, 0.2}, {0.2, 0.8}}};
  EXPECT_THAT(given.order("auto"), ElementsAre(3, 2));
}

TEST(Auto, PrefersAReportWhereTheModelContradictsTheReader) {
  const std::vector<double> negative{0.9, 0.1, 0, 0, 0, 0, 0};
  const std::vector<double> embolism{0.1, 0.9, 0, 0, 0, 0, 0};
  Case given{.reports = with_texts({"Clear lungs.", "Large heart."}),
             .classes = models::seven_classes(),
             .probabilities = {negative, embolism}};
  EXPECT_THAT(given.order("auto"), ElementsAre(1, 0));
  given.probabilities = {embolism, negative};
  EXPECT_THAT(given.order("auto"), ElementsAre(0, 1));
}

TEST(Auto, SpreadsABatchOverUnlikeReports) {
  const Case given{.reports = with_texts({"The lungs are clear and the heart is small.",
                                          "The lungs are clear and the heart is large.",
                                          "Both kidneys have cysts, with mild left scarring.",
                                          "Both kidneys have cysts, with mild right scarring."})};
  for (int seed = 0; seed < 10; ++seed) {
    EXPECT_THAT(given.order("auto", 2, seed), UnorderedElementsAre(AnyOf(0, 1), AnyOf(2, 3)));
  }
}

}  // namespace
}  // namespace clotscan::active
