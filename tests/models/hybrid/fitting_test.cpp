// The parts of hybrid: its features, its solver and its calibration.
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <cmath>

#include "models/class_names.h"
#include "models/hybrid/dual_ascent.h"
#include "models/hybrid/temperature.h"
#include "models/hybrid/training.h"
#include "models/learners/classifier.h"

namespace clotscan::hybrid {
namespace {

using testing::ElementsAre;
using testing::Ne;

std::vector<std::uint32_t> words_of(std::string_view text, FeatureExtractor& extractor) {
  nlp::TokenizedText tokens;
  tokens.assign(text);
  return extractor.extract({.verdict = {.label = Label::no_vte}}, tokens.tokens()).words;
}

TEST(HybridFeatures, HoldEachWordOnceAndNoNumber) {
  FeatureExtractor extractor;
  const auto plain = words_of("calf vein", extractor);
  ASSERT_EQ(plain.size(), 2U);
  // Often enough for the extractor's count of texts to wrap round.
  for (int i = 0; i < 600; ++i) {
    ASSERT_EQ(words_of("Calf 4471923, VEIN: calf.", extractor), plain);
    for (int others = 0; others < (i < 2 ? 254 : 0); ++others) words_of("other", extractor);
  }
}

TEST(HybridFeatures, TellADeniedWordApartUntilItsSentenceEnds) {
  FeatureExtractor extractor;
  const std::uint32_t clot = words_of("clot", extractor).front();
  for (const char* text :
       {"No clot. Clot.", "Not clot: clot", "Without clot. Clot", "Negative clot. Clot"}) {
    EXPECT_THAT(words_of(text, extractor), ElementsAre(Ne(clot), Ne(clot), clot)) << text;
  }
}

// At the optimum, each weight is its variance x the sum of value x (label - probability).
TEST(DualAscent, ReachesTheOptimumOfPenalisedLogisticRegression) {
  constexpr std::size_t classes = 11;  // More than one block of a WeightTable.
  const std::vector<float> variances{0.5, 1, 2};
  const std::vector<std::uint32_t> columns{0, 1, 2};
  std::vector<double> class_weights(classes, 1);
  class_weights[9] = 2;
  Rng rng(1);
  const auto draw = [&] { return static_cast<float>(rng.below(100)) / 100; };
  Matrix matrix = Matrix::sparse(columns.size());
  std::vector<learners::ClassIndex> labels;
  std::vector<double> offsets;
  while (labels.size() < 40) {
    matrix.append({std::vector{draw(), draw(), draw()}, columns});
    labels.push_back(rng.below(classes));
    while (offsets.size() < labels.size() * classes) offsets.push_back(draw());
  }
  const auto rows = learners::all_rows(matrix);
  const WeightTable weights = fit_corrections({matrix, rows, labels, classes, class_weights},
                                              offsets, variances, rng, 1e-5);

  std::vector<double> expected(columns.size() * classes);
  std::vector<double> predicted(classes);
  for (const std::size_t i : rows) {
    corrected_logits(weights, matrix.row(i), std::span(offsets).subspan(i * classes), predicted);
    learners::softmax(predicted);
    predicted[labels[i]] -= 1;
    for (std::size_t at = 0; at < expected.size(); ++at) {
      expected[at] -= class_weights[labels[i]] * variances[at / classes] *
                      matrix.row(i).values[at / classes] * predicted[at % classes];
    }
  }
  for (std::size_t at = 0; at < expected.size(); ++at) {
    EXPECT_NEAR(weights.at(at / classes, at % classes), expected[at], 0.002);
  }
}

TEST(Temperature, MakesTheProbabilityTheShareThatIsRight) {
  std::vector<double> logits;
  std::vector<std::uint32_t> labels;
  for (int i = 0; i < 4000; ++i) {
    logits.insert(logits.end(), {4, 0});
    labels.push_back(i % 4 == 0 ? 1 : 0);
  }
  EXPECT_NEAR(4 * fit_temperature(logits, labels).scale, std::log(3), 0.03);
}

TEST(HybridModel, WithNoLabelsIsTheReader) {
  const Model model = train({}, models::seven_classes());
  std::vector<double> probabilities;
  for (const Label label : all_labels) {
    model.predict({.read_as = label}, probabilities);
    EXPECT_NEAR(probabilities[static_cast<std::size_t>(label)], 19.0 / 20, 1e-6);
    model.predict({.read_as = label, .flagged = true}, probabilities);
    EXPECT_NEAR(probabilities[static_cast<std::size_t>(label)], 4.0 / 5, 1e-6);
  }
}

// A checksum stops accidents, but anyone can write a file whose checksum fits.
RC_GTEST_PROP(HybridModel, WithAByteChangedIsRefusedOrGivesProbabilities, (char byte)) {
  Parameters parameters{.votes = std::vector<float>(2 * vote_count),
                        .facts = {5},
                        .fact_weights = {1, -1},
                        .buckets = {9},
                        .squared_idf = {1, 2},
                        .word_weights = {2, -2}};
  parameters.corrections.fill(Correction::learnt);
  ArchiveWriter out;
  Model(parameters).save(out);
  std::string bytes = out.bytes();
  bytes[*rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, bytes.size()))] = byte;
  ArchiveReader in(bytes, "a.model");
  std::vector<double> probabilities;
  try {
    Model::load(in).predict({.facts = {5}, .words = {9, 10}}, probabilities);
    RC_ASSERT(std::abs(probabilities.at(0) + probabilities.at(1) - 1) < 1e-9);
  } catch (const InputError& error) {
    RC_ASSERT(std::string_view(error.what()).starts_with("a.model: "));
  }
}

}  // namespace
}  // namespace clotscan::hybrid
