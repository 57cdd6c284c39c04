// Words, and how they are counted, weighed and drawn.
#include "embeddings/words.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <map>
#include <set>

#include "embeddings/files/spellings.h"
#include "embeddings/training/word_sampler.h"

namespace clotscan::embeddings {
namespace {

using testing::ElementsAre;

nlp::TokenizedText tokenized(std::string_view text) {
  nlp::TokenizedText tokens;
  tokens.assign(text);
  return tokens;
}

std::vector<std::string> spell(std::string_view text, Preprocessing preprocessing = {}) {
  return WordSplitter().spell(tokenized(text), preprocessing);
}

TEST(Words, PunctuationGoesButResultSignsStay) {
  EXPECT_THAT(spell("DVT (+), PE (-); (left)"), ElementsAre("dvt", "(+)", "pe", "(-)", "left"));
}

TEST(Words, LongNumbersAreAllOneWord) {
  EXPECT_THAT(spell("3.5 cm 12 4471902 12-34-56 1/2/26"),
              ElementsAre("3.5", "cm", "12", any_number, any_number, any_number));
}

TEST(Words, KoreanIsPairsOfSyllablesWhateverItsSpacing) {
  EXPECT_THAT(spell("혈전 없음"), ElementsAre("혈전", "전없", "없음"));
  EXPECT_EQ(spell("혈전없음"), spell("혈전 없음"));
}

TEST(Words, AccentsGoAndCaseStaysOnRequest) {
  EXPECT_THAT(spell("PE Évident"), ElementsAre("pe", "evident"));
  EXPECT_THAT(spell("PE Évident", {.lowercase = false}), ElementsAre("PE", "Evident"));
}

// The stems are those of NLTK's PorterStemmer in its MARTIN_EXTENSIONS mode.
TEST(Words, StemsArePorters) {
  EXPECT_THAT(spell("caresses ponies agreed hopping relational Occlusive occlusion generalizations",
                    {.stem = true}),
              ElementsAre("caress", "poni", "agre", "hop", "relat", "occlus", "occlus", "gener"));
}

TEST(Words, LemmasUndoPluralsAndTenses) {
  EXPECT_THAT(
      spell("Thrombi were seen in veins, arteries, branches, stenoses", {.lemmatise = true}),
      ElementsAre("thrombus", "be", "see", "in", "vein", "artery", "branch", "stenosis"));
}

TEST(Words, LemmasLeaveWordsThatOnlyLookPlural) {
  const std::string_view text = "gas mass venous pelvis thrombus ascites pancreas";
  EXPECT_EQ(spell(text, {.lemmatise = true}), spell(text));
}

TEST(Words, LemmatisingComesBeforeStemming) {
  EXPECT_EQ(spell("emboli", {.lemmatise = true, .stem = true}), spell("embolus", {.stem = true}));
}

RC_GTEST_PROP(Words, AreEqualExactlyWhenTheirSpellingsAre,
              (bool lowercase, bool lemmatise, bool stem)) {
  const auto piece =
      rc::gen::element<std::string>("thrombi", "Thrombi", "thrombus", "Thrombus", "veins", "vein",
                                    "(+)", "(", ",", "\n", "1.5", "15", "2026", "É", "é", "혈전");
  std::string text;
  for (const auto& next : *rc::gen::container<std::vector<std::string>>(piece)) text += next + " ";
  const Preprocessing preprocessing{lowercase, lemmatise, stem};
  WordSplitter splitter;
  const std::span<const Word> words = splitter.split(tokenized(text), preprocessing);
  const std::vector<std::string> spellings = spell(text, preprocessing);
  RC_ASSERT(words.size() == spellings.size());
  for (std::size_t i = 0; i < words.size(); ++i) {
    RC_ASSERT(std::ranges::find(words, words[i]) - words.begin() ==
              std::ranges::find(spellings, spellings[i]) - spellings.begin());
  }
}

// The expected values are scikit-learn 1.9's, from CountVectorizer and TfidfVectorizer.
class TermWeights : public testing::Test {
 protected:
  void expect_row(const VectorOptions& options, std::size_t columns,
                  const std::map<std::string, double>& expected) const {
    const Corpus corpus(texts, {});
    const auto vectors = fit_vectorizer(corpus, corpus.all(), options);
    EXPECT_EQ(vectors->columns(), columns);
    const std::vector<std::string> terms = spell_terms(*vectors, texts);
    Vectorizer::Scratch scratch;
    const Row row = vectors->transform(query, scratch);
    EXPECT_TRUE(std::ranges::is_sorted(row.columns));
    ASSERT_EQ(row.values.size(), expected.size());
    for (std::size_t i = 0; i < row.values.size(); ++i) {
      EXPECT_NEAR(row.values[i], expected.at(terms[row.columns[i]]), 2e-7);
    }
  }

  std::vector<std::string_view> texts{"acute thrombus in the left vein",
                                      "no thrombus in the vein no mass no effusion",
                                      "left vein patent right vein patent", "chronic thrombus"};
  std::string_view query = "no acute thrombus no vein thrombus unseen left vein";
};

TEST_F(TermWeights, TfIsTheCount) {
  expect_row({.kind = VectorKind::tf, .min_patients = 1}, 12,
             {{"acute", 1}, {"left", 1}, {"no", 2}, {"thrombus", 2}, {"vein", 2}});
}

TEST_F(TermWeights, TfidfEqualsScikitLearns) {
  expect_row({.min_patients = 1}, 12,
             {{"acute", 0.3355615},
              {"left", 0.2645605},
              {"no", 0.6711230},
              {"thrombus", 0.4283691},
              {"vein", 0.4283691}});
}

TEST_F(TermWeights, SublinearTfidfEqualsScikitLearns) {
  expect_row({.min_patients = 1, .sublinear_tf = true}, 12,
             {{"acute", 0.3828012},
              {"left", 0.3018049},
              {"no", 0.6481388},
              {"thrombus", 0.4136986},
              {"vein", 0.4136986}});
}

TEST_F(TermWeights, BigramsEqualScikitLearns) {
  expect_row({.min_patients = 1, .ngrams = 2}, 27,
             {{"acute", 0.3085704},
              {"acute thrombus", 0.3085704},
              {"left", 0.2432805},
              {"left vein", 0.2432805},
              {"no", 0.6171409},
              {"thrombus", 0.3939130},
              {"vein", 0.3939130}});
}

TEST_F(TermWeights, RareTrigramsGoAsWithScikitLearnsMinDf) {
  query = texts.front();
  constexpr double in_two = 0.3468782;
  constexpr double in_three = 0.2808278;
  expect_row({.min_patients = 2, .ngrams = 3}, 9,
             {{"in", in_two},
              {"in the", in_two},
              {"left", in_two},
              {"left vein", in_two},
              {"the", in_two},
              {"thrombus", in_three},
              {"thrombus in", in_two},
              {"thrombus in the", in_two},
              {"vein", in_three}});
}

RC_GTEST_PROP(Census, KeepsExactlyTheRunsThatEnoughDistinctTextsHave, ()) {
  using Words = std::vector<char>;
  const auto drawn = *rc::gen::container<std::set<Words>>(
      rc::gen::scale(0.2, rc::gen::container<Words>(rc::gen::inRange('a', 'h'))));
  std::vector<std::string> texts;
  std::map<std::string, std::set<std::size_t>> holders;
  for (const Words& words : drawn) {
    std::string& text = texts.emplace_back();
    for (const char word : words) text += {word, ' '};
    for (std::size_t start = 0; start < text.size(); start += 2) {
      for (const std::size_t size : {1, 3, 5}) {
        if (start + size < text.size()) holders[text.substr(start, size)].insert(texts.size());
      }
    }
  }
  std::vector<std::string> expected;
  for (const auto& [run, among] : holders) {
    if (among.size() >= 3) expected.push_back(run);
  }

  const std::vector<std::string_view> views(texts.begin(), texts.end());
  const Corpus corpus(views, {});
  auto kept = spell_terms(*fit_vectorizer(corpus, corpus.all(), {.ngrams = 3}), views);
  std::ranges::sort(kept);
  RC_ASSERT(kept == expected);
}

TEST(Corpus, TheSpellingsOfAnIdAreOnePatient) {
  const std::vector<std::string_view> texts{"Zed a", "Zed b", "Zed c", "Zed d", "Zed e"};
  const std::vector<std::string_view> patients{"123", "123.0", "00123", "ab7", "AB7"};
  const Corpus corpus(texts, patients);
  EXPECT_EQ(fit_vectorizer(corpus, corpus.all(), {})->vocabulary().size(), 0U);
}

TEST(WordSampler, DrawsNoiseByCountToThePowerOfThreeQuarters) {
  const std::vector<std::uint64_t> counts{256, 81, 16, 1};
  const WordSampler sampler(counts, 0);
  Rng rng(1);
  std::vector<double> percent(counts.size());
  for (int draw = 0; draw < 100'000; ++draw) percent[sampler.noise(rng)] += 0.001;
  EXPECT_THAT(percent, testing::Pointwise(testing::DoubleNear(0.5), {64.0, 27.0, 8.0, 1.0}));
}

TEST(WordSampler, ThinsCommonWordsOnly) {
  const std::vector<std::uint64_t> counts{900, 100};
  const WordSampler sampler(counts, 0.1);
  Rng rng(1);
  std::vector<std::uint32_t> kept;
  sampler.thin(std::vector<std::uint32_t>(90'000, 0), rng, kept);
  EXPECT_NEAR(kept.size(), 40'000, 500);  // sqrt(1/9) + 1/9
  sampler.thin(std::vector<std::uint32_t>(1000, 1), rng, kept);
  EXPECT_EQ(kept.size(), 1000U);
}

}  // namespace
}  // namespace clotscan::embeddings
