#include <gmock/gmock.h>
#include <nlohmann/json.hpp>
#include <rapidcheck/gtest.h>

#include <cmath>
#include <numeric>
#include <random>
#include <set>

#include "corpora/table/table_reader.h"
#include "models/neural/bert/scorer.h"
#include "models/neural/bert/transformer.h"
#include "nlp/subwords/wordpiece.h"
#include "tests/support/files.h"
#include "tests/support/minilm.h"

namespace clotscan::models::neural {
namespace {

using testing::DoubleNear;
using testing::HasSubstr;
using testing::Pointwise;
using testing::ThrowsMessage;

constexpr int word_count = 200;
constexpr nlp::TokenId first_word = 3;
constexpr std::size_t classes = 3;

// Its words are the numbers below word_count.
std::shared_ptr<const nlp::SubwordEncoder> number_encoder() {
  static const auto encoder = [] {
    nlp::WordPieceSettings settings{.pieces = {"[UNK]", "[CLS]", "[SEP]"}};
    for (int i = 0; i < word_count; ++i) settings.pieces.push_back(std::to_string(i));
    return nlp::wordpiece_encoder(std::move(settings));
  }();
  return encoder;
}

std::string count_from(int first, int count) {
  std::string text;
  for (int i = first; i < first + count; ++i) text += std::to_string(i % word_count) + ' ';
  return text;
}

// No size is a multiple of a vector's width.
BertClassifier random_bert() {
  BertClassifier model{.config = {.vocabulary = number_encoder()->size(),
                                  .hidden = 21,
                                  .layers = 2,
                                  .heads = 3,
                                  .intermediate = 35,
                                  .positions = 26,
                                  .first_position = 2,
                                  .token_types = 2},
                       .encoder = number_encoder(),
                       .windowing = {.tokens = 24, .background = 1}};
  std::mt19937 engine(1);  // NOLINT(bugprone-random-generator-seed)
  const auto add = [&](const std::string& name, std::vector<std::size_t> shape, float mean = 0) {
    std::vector<float> values(
        std::reduce(shape.begin(), shape.end(), std::size_t{1}, std::multiplies()));
    for (float& value : values) value = std::normal_distribution(mean, 0.25F)(engine);
    model.weights[name] = {std::move(shape), std::move(values)};
  };
  const std::size_t hidden = model.config.hidden;
  const auto add_dense = [&](const std::string& name, std::size_t outputs, std::size_t inputs) {
    add(name + ".weight", {outputs, inputs});
    add(name + ".bias", {outputs});
  };
  const auto add_norm = [&](const std::string& owner) {
    add(owner + ".LayerNorm.weight", {hidden}, 1);
    add(owner + ".LayerNorm.bias", {hidden});
  };
  add("embeddings.word_embeddings.weight", {model.config.vocabulary, hidden});
  add("embeddings.position_embeddings.weight", {model.config.positions, hidden});
  add("embeddings.token_type_embeddings.weight", {model.config.token_types, hidden});
  add_norm("embeddings");
  for (const std::string layer : {"encoder.layer.0.", "encoder.layer.1."}) {
    for (const char* part : {"self.query", "self.key", "self.value", "output.dense"}) {
      add_dense(layer + "attention." + part, hidden, hidden);
    }
    add_norm(layer + "attention.output");
    add_dense(layer + "intermediate.dense", model.config.intermediate, hidden);
    add_dense(layer + "output.dense", hidden, model.config.intermediate);
    add_norm(layer + "output");
  }
  add_dense("pooler.dense", hidden, hidden);
  add_dense("classifier", classes, hidden);
  return model;
}

std::unique_ptr<const Scorer> exact_scorer(BertClassifier model = random_bert()) {
  model.int8 = false;
  return bert_scorer(std::move(model));
}

learners::Probabilities score(const Scorer& scorer, const std::vector<std::string>& texts,
                              std::size_t threads = 1) {
  const auto batch = scorer.batch();
  batch->set_threads(threads);
  for (const std::string& text : texts) batch->add({text, {}, {}});
  return batch->finish();
}

std::vector<std::string> varied_texts(int count) {
  std::vector<std::string> texts(count);
  for (int i = 0; i < count; ++i) texts[i] = count_from(7 * i, i % 40);
  return texts;
}

RC_GTEST_PROP(BertWindows, ShowEveryPairOfNeighboursTogether, ()) {
  const int words = *rc::gen::resize(100, rc::gen::inRange(0, word_count));
  const auto tokens = *rc::gen::inRange<std::size_t>(6, 70);
  std::set<nlp::TokenId> followed;
  for (const Window& window :
       split_into_windows(count_from(0, words), *number_encoder(), {.tokens = tokens})) {
    RC_ASSERT(window.size() <= tokens);
    RC_ASSERT(window.front() == number_encoder()->opening());
    RC_ASSERT(window.back() == number_encoder()->closing());
    for (std::size_t i = 1; i + 2 < window.size(); ++i) {
      RC_ASSERT(window[i + 1] == window[i] + 1);
      followed.insert(window[i]);
    }
  }
  RC_ASSERT(std::ssize(followed) == std::max(words - 1, 0));
}

TEST(BertWindows, CuttingKeepsTheStart) {
  EXPECT_THAT(split_into_windows(count_from(0, 50), *number_encoder(), {.tokens = 4, .cut = true}),
              testing::ElementsAre(Window{1, first_word, first_word + 1, 2}));
}

TEST(Transformer, GivesTheStatesThatTransformersGivesForMiniLm) {
  const auto folder = test::minilm_folder();
  if (!folder) GTEST_SKIP() << "the hub cannot be reached";
  const auto [config, weights, encoder] = read_checkpoint(*folder);
  const auto data = test::source_path("tests/models/neural/data");
  std::vector<Window> windows;
  for (TableReader table(data / "minilm_reports.csv"); table.next();) {
    windows.push_back(split_into_windows(table.row()[1], *encoder, {.cut = true}).front());
  }
  std::vector<float> expected;
  for (const auto& state : nlohmann::json::parse(test::read_file(data / "minilm_states.json"))) {
    expected.insert(expected.end(), state.begin(), state.end());
  }
  EXPECT_THAT(Transformer(config, weights, Precision::fp32).first_states(windows, 2),
              Pointwise(testing::FloatNear(1e-4), expected));
}

TEST(BertScorer, AnswersTheSameAloneInABatchAndOnAnyThreads) {
  const auto scorer = bert_scorer(random_bert());
  const auto texts = varied_texts(60);
  const auto together = score(*scorer, texts);
  EXPECT_EQ(score(*scorer, texts, 3).values, together.values);
  for (std::size_t i = 0; i < texts.size(); i += 6) {
    EXPECT_THAT(score(*scorer, {texts[i]}, 3).values, testing::ElementsAreArray(together.row(i)));
  }
  EXPECT_THAT(score(*scorer, {}).values, testing::IsEmpty());
}

TEST(BertScorer, TakesEachClassAtItsGreatestLeadOverTheBackground) {
  // With room for 22 words and an overlap of 5, 39 words make two full windows.
  const auto rows =
      score(*exact_scorer(), {count_from(0, 39), count_from(0, 22), count_from(17, 22)});
  const auto lead = [&](std::size_t row, std::size_t c) {
    return rows.row(row)[c] / rows.row(row)[1];
  };
  for (const std::size_t c : {0, 2}) {
    EXPECT_NE(lead(1, c), lead(2, c));
    EXPECT_NEAR(lead(0, c), std::max(lead(1, c), lead(2, c)), 1e-9);
  }
}

TEST(BertScorer, EightBitsGiveTheClassesOfThirtyTwoAndSettleCloseCallsExactly) {
  BertClassifier model = random_bert();
  const auto texts = varied_texts(200);
  const auto exact = score(*exact_scorer(model), texts);
  const auto fast = score(*bert_scorer(model), texts);
  EXPECT_THAT(fast.values, Pointwise(DoubleNear(0.03), exact.values));
  std::size_t settled = 0;
  for (std::size_t i = 0; i < texts.size(); ++i) {
    EXPECT_EQ(learners::most_probable(fast.row(i)), learners::most_probable(exact.row(i)));
    settled += std::ranges::equal(fast.row(i), exact.row(i)) ? 1 : 0;
  }
  EXPECT_GT(settled, 0);
  EXPECT_LT(settled, texts.size());
}

std::unique_ptr<const Scorer> load(std::string_view bytes) {
  ArchiveReader in(bytes, "site.model");
  EXPECT_EQ(in.string(), bert_scorer_kind);
  auto scorer = load_bert_scorer(in);
  in.require_end();
  return scorer;
}

TEST(BertScorer, SavedModelAnswersTheSame) {
  const auto scorer = bert_scorer(random_bert());
  ArchiveWriter out;
  scorer->save(out);
  EXPECT_EQ(score(*load(out.bytes()), varied_texts(40)).values,
            score(*scorer, varied_texts(40)).values);
}

TEST(BertScorer, RefusesAFileWithAnySizeOutOfStep) {
  ArchiveWriter out;
  bert_scorer(random_bert())->save(out);
  const std::size_t first_size = sizeof(std::uint64_t) + bert_scorer_kind.size();
  for (std::size_t size = 0; size < 10; ++size) {
    std::string bytes = out.bytes();
    bytes[first_size + (size * sizeof(std::uint64_t)) + 5] = 1;
    EXPECT_THAT([&] { load(bytes); },
                ThrowsMessage<InputError>(HasSubstr("site.model: the file is damaged")))
        << size;
  }
}

}  // namespace
}  // namespace clotscan::models::neural
