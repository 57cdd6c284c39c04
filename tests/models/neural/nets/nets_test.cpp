// The small nets against plain arithmetic, their vocabularies, and their files.
#include <gmock/gmock.h>
#include <hwy/targets.h>
#include <rapidcheck/gtest.h>

#include <numeric>

#include "embeddings/word_vectors.h"
#include "models/neural/nets/folded_embedding.h"
#include "tests/models/neural/nets/plain_net.h"
#include "tests/models/trained/labelled_reports.h"

namespace clotscan::models::neural {
namespace {

using testing::Contains;
using testing::DoubleNear;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::Pointwise;
using testing::ThrowsMessage;

const std::vector<std::string> words{"no",   "thrombus", "in",     "the", "left", "femoral",
                                     "vein", "patent",   "emboli", ".",   ",",    "혈전"};

NetVocabulary fit(const std::vector<Report>& reports, const VocabularyOptions& options = {}) {
  std::vector<std::size_t> all(reports.size());
  std::iota(all.begin(), all.end(), 0);
  return NetVocabulary::fit(reports, all, options);
}

std::vector<Report> usual_reports() {
  return LabelledReports().add(3, fmt::to_string(fmt::join(words, " ")), "").reports;
}

std::vector<TokenId> encode(const NetVocabulary& vocabulary, const std::string& text) {
  const std::vector<Report> reports{{.text = text}};
  return vocabulary.encode(reports, std::vector<std::size_t>{0}).at(0);
}

std::string random_text(std::size_t length, Rng& rng) {
  std::string text;
  for (std::size_t i = 0; i < length; ++i) {
    text += (rng.below(10) == 0 ? "rare" : words[rng.below(words.size())]) + ' ';
  }
  return text;
}

Net random_net(const NetShape& shape, Rng& rng, const VocabularyOptions& options = {}) {
  NetVocabulary vocabulary = fit(usual_reports(), options);
  Weights weights = random_weights(shape, vocabulary.size(), 3, rng);
  return {shape, std::move(vocabulary), std::move(weights)};
}

NetShape random_shape(Rng& rng) {
  NetShape shape{.embedding = 1 + rng.below(6), .dense = rng.below(2) * rng.below(20)};
  const std::size_t size = 1 + rng.below(rng.below(5) == 0 ? 40 : 6);
  if (rng.below(2) == 0) {
    shape.encoder = LstmShape{size, rng.below(2) == 0, static_cast<Pooling>(rng.below(2))};
  } else {
    shape.encoder = CnnShape{{1 + rng.below(3), 1 + rng.below(widest_filter)}, size};
  }
  return shape;
}

std::vector<double> score(const Scorer& scorer, const std::vector<std::string>& texts) {
  const auto batch = scorer.batch();
  nlp::TokenizedText tokens;
  for (const std::string& text : texts) {
    tokens.assign(text);
    batch->add({text, tokens, {}});
  }
  return batch->finish().values;
}

void expect_plain_answer(const Net& net, const std::string& text) {
  const double error = std::holds_alternative<LstmShape>(net.shape.encoder) ? 2e-4 : 1e-5;
  EXPECT_THAT(
      score(*net_scorer(net), {text}),
      Pointwise(DoubleNear(error), PlainNet(net).probabilities(encode(net.vocabulary, text))));
}

std::string saved(const Scorer& scorer) {
  ArchiveWriter out;
  scorer.save(out);
  return out.bytes();
}

std::unique_ptr<const Scorer> loaded(const std::string& bytes) {
  ArchiveReader in(bytes, "a.model");
  in.string();
  return load_net_scorer(in);
}

RC_GTEST_PROP(Nets, AnyShapeGivesWhatPlainArithmeticGives, (std::uint64_t seed)) {
  Rng rng(seed);
  const Net net = random_net(random_shape(rng), rng);
  expect_plain_answer(net, random_text(rng.below(rng.below(5) == 0 ? 300 : 8), rng));
}

TEST(Nets, TheStudysShapesAreRightOnEveryInstructionSet) {
  Rng rng(1);
  for (const NetShape& shape : {lstm_shape(), cnn_shape(), multi_cnn_shape()}) {
    const Net net = random_net(shape, rng);
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
      hwy::SetSupportedTargetsForTest(target);
      expect_plain_answer(net, random_text(3, rng));
    }
    hwy::SetSupportedTargetsForTest(0);
  }
}

TEST(Nets, SaturatedUnitsDoNotOverflowTheFixedPointSums) {
  Rng rng(1);
  Net net = random_net({.embedding = 2, .encoder = LstmShape{.pooling = Pooling::last}}, rng);
  std::ranges::fill(net.weights["lstm.weight_hh_l0"].values, 30);
  std::ranges::fill(net.weights["lstm.bias_hh_l0"].values, 5);
  expect_plain_answer(net, random_text(12, rng));
}

TEST(Nets, ACnnSeesAPhraseWhereverItStands) {
  Rng rng(1);
  const auto scorer = net_scorer(random_net(cnn_shape(), rng));
  std::vector<std::string> text(400, "patent");
  std::vector<std::string> texts{fmt::to_string(fmt::join(text, " "))};
  text[10] = "no femoral thrombus";
  for (std::size_t at = 10; at < 390; ++at) {
    texts.push_back(fmt::to_string(fmt::join(text, " ")));
    std::swap(text[at], text[at + 1]);
  }
  const std::vector<double> first = score(*scorer, {texts[1]});
  EXPECT_NE(score(*scorer, {texts[0]}), first);
  for (const std::string& moved : texts | std::views::drop(2)) {
    ASSERT_EQ(score(*scorer, {moved}), first);
  }
}

RC_GTEST_PROP(Nets, AReportScoresTheSameAloneInABatchAndFromTheFile, (std::uint64_t seed)) {
  Rng rng(seed);
  const auto scorer = net_scorer(random_net(random_shape(rng), rng));
  std::vector<std::string> texts(rng.below(rng.below(10) == 0 ? 300 : 20));
  std::vector<double> alone;
  for (std::string& text : texts) {
    text = random_text(rng.below(12), rng);
    std::ranges::copy(score(*scorer, {text}), std::back_inserter(alone));
  }
  RC_ASSERT(score(*loaded(saved(*scorer)), texts) == alone);
}

TEST(Nets, TokensBeyondTheTableGetTheSameRows) {
  const std::vector<float> embedding{0, 0, 1, 2, 3, 4, 5, 6};
  const std::vector<float> weights{1, 10};
  const FoldedEmbedding folded(embedding, Dense(weights, {}, 2), 2 * Dense::panel * sizeof(float));
  FoldedEmbedding::Scratch scratch;
  std::vector<float> firsts;
  for (const float* row : folded.look_up(std::vector<TokenId>{3, 1, 2, 0, 3}, scratch)) {
    firsts.push_back(*row);
  }
  EXPECT_THAT(firsts, ElementsAre(65, 21, 43, 0, 65));
}

TEST(Nets, PartsThatDoNotFitAreRefused) {
  Rng rng(1);
  const Net sound = random_net(cnn_shape(), rng);
  const auto expect_refusal = [&](const char* reason, const std::function<void(Net&)>& spoil) {
    Net net = sound;
    spoil(net);
    EXPECT_THAT([&] { net_scorer(net); }, ThrowsMessage<InputError>(HasSubstr(reason)));
  };
  expect_refusal("lack dense.bias", [](Net& net) { net.weights.erase("dense.bias"); });
  expect_refusal("should be", [](Net& net) { ++net.shape.embedding; });
  expect_refusal("filter widths", [](Net& net) { net.shape.encoder = CnnShape{.widths = {}}; });
  expect_refusal("padding", [](Net& net) { net.weights["embedding.weight"].values[0] = 1; });
  expect_refusal("too large", [](Net& net) { net.weights["dense.weight"].values[0] = 1e30F; });
}

RC_GTEST_PROP(Nets, ADamagedFileIsRefusedOrGivesProbabilities, (std::uint64_t seed)) {
  Rng rng(seed);
  std::string bytes = saved(*net_scorer(random_net(random_shape(rng), rng)));
  bytes[rng.below(std::min<std::size_t>(bytes.size(), rng.below(2) == 0 ? 80 : 9999))] =
      static_cast<char>(rng());
  try {
    const std::vector<double> row = score(*loaded(bytes), {random_text(9, rng)});
    RC_ASSERT(std::abs(std::reduce(row.begin(), row.end()) - 1) < 1e-9);
  } catch (const InputError& error) {
    RC_ASSERT(std::string_view(error.what()).starts_with("a.model: the file is damaged"));
  }
}

TEST(NetVocabulary, KeepsOnlyTheWordsOfThreePatients) {
  LabelledReports site;
  site.add(3, "Patent vein.", "").add(9, "Kowalczyk", "", "one patient");
  site.reports.resize(site.reports.size() + 5, {.text = "Copied"});
  const NetVocabulary vocabulary = fit(site.reports);
  EXPECT_THAT(encode(vocabulary, "Kowalczyk copied"), Each(unknown_token));
  EXPECT_THAT(encode(vocabulary, "patent VEIN."), Each(testing::Gt(unknown_token)));
  EXPECT_THAT([&] { fit(site.reports, {.min_patients = 99}); },
              ThrowsMessage<InputError>(HasSubstr("99 patients")));
}

TEST(NetVocabulary, ReadsClauseMarksAndCutsOnlyWhenAsked) {
  const NetVocabulary whole = fit(usual_reports());
  EXPECT_EQ(encode(whole, "No. \"Thrombus\" (3.5)").size(), 4);
  EXPECT_THAT(encode(whole, " - "), ElementsAre(unknown_token));
  EXPECT_EQ(encode(fit(usual_reports(), {.cut = 2}), "no thrombus in the vein"),
            encode(whole, "no thrombus"));
}

TEST(NetVocabulary, TakesPretrainedVectorsByWord) {
  const NetVocabulary vocabulary = fit(usual_reports());
  embeddings::WeightTable table(2, 1);
  table.row(0)[0] = 5;
  table.row(1)[0] = 7;
  const std::vector<embeddings::Word> known{nlp::token_hash("zebra"), nlp::token_hash("vein")};
  const embeddings::WordVectors vectors(embeddings::VectorKind::glove, {},
                                        embeddings::Vocabulary(known), std::move(table));
  std::vector<float> embedding(vocabulary.size());
  std::vector<float> expected = embedding;
  expected[encode(vocabulary, "vein")[0]] = 7;
  EXPECT_EQ(vocabulary.copy_vectors(vectors, embedding), 1);
  EXPECT_EQ(embedding, expected);
}

TEST(NetVocabulary, SubwordsSpellNewWordsQuietlyAndHoldNoRareOne) {
  std::vector<Report> reports = usual_reports();
  reports.resize(99, {.text = "Kowalczyk 김철수", .patient_id = "one patient"});
  testing::internal::CaptureStderr();
  const NetVocabulary vocabulary = fit(reports, {.subwords = true});
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");

  const std::vector<TokenId> misspelt = encode(vocabulary, "thrombuss");
  EXPECT_EQ(misspelt.size(), 2);
  EXPECT_THAT(misspelt, Contains(encode(vocabulary, "Thrombus").at(0)));
  ArchiveWriter out;
  vocabulary.save(out);
  EXPECT_THAT(out.bytes(), HasSubstr("혈전"));
  for (const char* part : {"kow", "czy", "철"}) EXPECT_THAT(out.bytes(), Not(HasSubstr(part)));
}

TEST(NetVocabulary, SubwordsTravelInTheModelAndAreTheSameEachTime) {
  Rng rng(1);
  Rng same(1);
  const Net net = random_net(cnn_shape(), rng, {.subwords = true, .pieces = 1});
  const std::string bytes = saved(*net_scorer(net));
  EXPECT_EQ(bytes,
            saved(*net_scorer(random_net(cnn_shape(), same, {.subwords = true, .pieces = 1}))));
  const std::string text = "No thrombi, no vains. 혈전증";
  EXPECT_THAT(
      score(*loaded(bytes), {text}),
      Pointwise(DoubleNear(1e-5), PlainNet(net).probabilities(encode(net.vocabulary, text))));
  EXPECT_THROW(nlp::load_sentencepiece("not a model"), InputError);
  EXPECT_THROW(nlp::load_sentencepiece(""), InputError);
}

}  // namespace
}  // namespace clotscan::models::neural
