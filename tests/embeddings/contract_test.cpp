// What every kind of vectors must do.
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <cmath>

#include "corpora/archive.h"
#include "corpora/rng.h"
#include "embeddings/similarity/neighbours.h"
#include "embeddings/vectorizer.h"
#include "tests/corpora/refusal.h"
#include "tests/embeddings/rows.h"

namespace clotscan::embeddings {
namespace {

using test::filled;
using testing::Each;
using testing::HasSubstr;
using testing::Not;

constexpr std::size_t topics = 4;

// Text i has 30 of the 20 words of topic i % 4, among words that all topics share.
std::vector<std::string> topical_texts(std::size_t count, std::uint64_t seed) {
  Rng rng(seed);
  std::vector<std::string> texts(count);
  for (std::size_t i = 0; i < count; ++i) {
    for (int word = 0; word < 40; ++word) {
      const auto topic = static_cast<char>(word % 4 == 0 ? 'z' : 'a' + (i % topics));
      texts[i] += {topic, static_cast<char>('a' + rng.below(20)), ' '};
    }
  }
  return texts;
}

std::vector<std::string_view> views(const std::vector<std::string>& texts) {
  return {texts.begin(), texts.end()};
}

std::string saved(const Vectorizer& vectors) {
  ArchiveWriter out;
  vectors.save(out);
  return out.bytes();
}

std::unique_ptr<const Vectorizer> loaded(std::string_view bytes) {
  ArchiveReader in(bytes, "site.vectors");
  auto vectors = load_vectorizer(in);
  in.require_end();
  return vectors;
}

// A word as a saved vocabulary holds it.
std::string hash_bytes(std::string_view word) {
  ArchiveWriter out;
  out.number<Word>(nlp::token_hash(word));
  return out.bytes();
}

struct Method {
  std::string_view name;
  VectorKind kind;
  bool averaged_context = false;
};

class VectorContract : public testing::TestWithParam<Method> {
 protected:
  [[nodiscard]] std::unique_ptr<const Vectorizer> fit(Preprocessing preprocessing = {}) const {
    const Corpus corpus(views(texts), views(patients), preprocessing, options.threads);
    return fit_vectorizer(corpus, corpus.all(), options);
  }

  // Long enough for Word2Vec and Doc2Vec to use a second thread.
  void train_at_length() {
    options.epochs = 42;
    options.threads = 2;
  }

  std::vector<std::string> texts = topical_texts(300, 1);
  std::vector<std::string> patients;
  VectorOptions options{.kind = GetParam().kind,
                        .ngrams = 2,
                        .dimensions = 20,
                        .epochs = 2,
                        .averaged_context = GetParam().averaged_context};
};

TEST_P(VectorContract, ARowIsTheSameAloneInABatchAndOnAnyThreads) {
  const auto vectors = fit();
  const auto batch = filled(vectors->transform(views(texts), 1));
  ASSERT_EQ(batch.size(), texts.size());
  EXPECT_EQ(filled(vectors->transform(views(texts), 3)), batch);
  const Corpus corpus(views(texts), {});
  EXPECT_EQ(filled(vectors->transform(corpus, corpus.all(), 2)), batch);
  for (const std::size_t i : {0, 127, 128, 299}) {
    Vectorizer::Scratch scratch;
    EXPECT_EQ(filled(vectors->transform(texts[i], scratch), vectors->columns()), batch[i]);
  }
}

TEST_P(VectorContract, SavedVectorsGiveTheSameRowsAndKeepTheirPreprocessing) {
  constexpr Preprocessing preprocessing{.lowercase = false, .lemmatise = true, .stem = true};
  const auto vectors = fit(preprocessing);
  const auto copy = loaded(saved(*vectors));
  EXPECT_EQ(copy->kind(), GetParam().kind);
  EXPECT_EQ(copy->preprocessing(), preprocessing);
  const auto unseen = topical_texts(20, 2);
  EXPECT_EQ(filled(copy->transform(views(unseen), 1)),
            filled(vectors->transform(views(unseen), 1)));
  EXPECT_EQ(saved(*copy), saved(*vectors));
}

TEST_P(VectorContract, CutBytesAreRefusedByName) {
  const std::string bytes = saved(*fit());
  for (std::size_t size = 0; size < bytes.size(); size += 1 + (size / 8)) {
    test::expect_refusal([&] { loaded(bytes.substr(0, size)); }, {"site.vectors", "damaged"});
  }
}

TEST_P(VectorContract, TheSameSeedAndThreadsFitTheSameVectors) {
  train_at_length();
  const std::string first = saved(*fit());
  EXPECT_TRUE(saved(*fit()) == first);
  ++options.seed;
  EXPECT_EQ(saved(*fit()) == first, is_sparse(options.kind));
}

TEST_P(VectorContract, UnseenTextsLieNearestToTheirOwnTopic) {
  train_at_length();
  const auto unseen = topical_texts(40, 2);
  const Matrix rows = fit()->transform(views(unseen), 1);
  for (std::size_t query = 0; query < unseen.size(); ++query) {
    const auto found = find_neighbours(rows, {&query, 1}, {.count = 1}).front();
    ASSERT_EQ(found.size(), 1U);
    EXPECT_EQ(found.front().row % topics, query % topics);
  }
}

TEST_P(VectorContract, NoNameOrRecordNumberIsSaved) {
  for (std::size_t i = 0; i < texts.size(); ++i) patients.push_back(std::to_string(i / 10));
  // Ten reports of one patient, and a number that three patients' reports cite.
  for (std::size_t i = 0; i < 10; ++i) texts[i] += "Quillfeather";
  for (const std::size_t i : {10, 20, 30}) texts[i] += "popliteal 4471902";
  // One report, filed under five patients.
  for (const std::size_t i : {40, 50, 60, 70, 80}) texts[i] = "Marchbanks aa ab";

  const std::string bytes = saved(*fit());
  EXPECT_THAT(bytes, HasSubstr(hash_bytes("popliteal")));
  for (const std::string secret : {"Quillfeather", "quillfeather", "marchbanks", "4471902"}) {
    EXPECT_THAT(bytes, Not(HasSubstr(secret)));
    EXPECT_THAT(bytes, Not(HasSubstr(hash_bytes(secret))));
  }
}

TEST_P(VectorContract, TextsOutsideTheFittedPartLeaveNoTrace) {
  const std::vector<std::size_t> part = Corpus(views(texts), {}).all();
  const std::string alone = saved(*fit());
  for (const std::string& text : topical_texts(50, 3)) texts.push_back(text + "held out");
  EXPECT_TRUE(saved(*fit_vectorizer(Corpus(views(texts), {}), part, options)) == alone);
}

TEST_P(VectorContract, ATextWithNoKnownWordGivesZeros) {
  const std::vector<std::string_view> unknown{"", " .\n", "unheard words"};
  EXPECT_THAT(filled(fit()->transform(unknown, 1)), Each(Each(0.0F)));
}

TEST_P(VectorContract, TooFewPatientsLeaveAnEmptyVocabularyThatStillWorks) {
  for (const std::size_t count : {2, 0}) {
    texts.resize(count);
    const auto vectors = loaded(saved(*fit()));
    EXPECT_EQ(vectors->vocabulary().size(), 0U);
    EXPECT_THAT(filled(vectors->transform(views(texts), 2)), Each(Each(0.0F)));
  }
}

TEST_P(VectorContract, AnyBytesGiveAFiniteRowWhateverTheScratchHeld) {
  const auto vectors = fit();
  Vectorizer::Scratch used;
  EXPECT_TRUE(rc::check([&](const std::string& noise) {
    const std::string text = noise + " " + *rc::gen::elementOf(texts);
    Vectorizer::Scratch fresh;
    const auto row = filled(vectors->transform(text, fresh), vectors->columns());
    RC_ASSERT(std::ranges::all_of(row, [](float value) { return std::isfinite(value); }));
    RC_ASSERT(row == filled(vectors->transform(text, used), vectors->columns()));
  }));
}

TEST_P(VectorContract, SettingsPastTheLimitsAreRefused) {
  options.dimensions = most_dimensions + 1;
  test::expect_refusal<UsageError>([&] { return fit(); }, {"dimensions", "2048"});
}

INSTANTIATE_TEST_SUITE_P(Kinds, VectorContract,
                         testing::Values(Method{"tf", VectorKind::tf},
                                         Method{"tfidf", VectorKind::tfidf},
                                         Method{"skip_gram", VectorKind::word2vec},
                                         Method{"cbow", VectorKind::word2vec, true},
                                         Method{"pv_dbow", VectorKind::doc2vec},
                                         Method{"pv_dm", VectorKind::doc2vec, true},
                                         Method{"glove", VectorKind::glove}),
                         [](const auto& each) { return std::string(each.param.name); });

}  // namespace
}  // namespace clotscan::embeddings
