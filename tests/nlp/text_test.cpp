#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "nlp/text/tokenizer.h"

namespace clotscan::nlp {
namespace {

using testing::ElementsAre;

std::vector<std::string> spellings(std::string_view text) {
  TokenizedText tokenized;
  tokenized.assign(text);
  std::vector<std::string> found;
  for (const Token& token : tokenized.tokens()) found.emplace_back(tokenized.spelling(token));
  return found;
}

std::vector<std::string> originals(std::string_view text) {
  TokenizedText tokenized;
  tokenized.assign(text);
  std::vector<std::string> found;
  for (const Token& token : tokenized.tokens()) {
    found.emplace_back(tokenized.text().original(token.begin, token.end).of(text));
  }
  return found;
}

TEST(Tokenizer, SplitsWordsNumbersAndMarks) {
  EXPECT_THAT(spellings("No DVT,\t3.5cm\r\nok"),
              ElementsAre("No", "DVT", ",", "3", ".", "5", "cm", "\n", "ok"));
}

TEST(Tokenizer, SeparatesWordsThatALostLineBreakGlued) {
  EXPECT_THAT(spellings("effusionThrombus DVTImpression DVTs mGy"),
              ElementsAre("effusion", "Thrombus", "DVT", "Impression", "DVTs", "mGy"));
}

TEST(Tokenizer, GivesKoreanOneTokenASyllableAndOtherAlphabetsOneAWord) {
  EXPECT_THAT(spellings("vein에 혈전 тромб Größe"),
              ElementsAre("vein", "에", "혈", "전", "тромб", "Große"));
}

TEST(Tokenizer, NormalisesAndStillPointsAtTheOriginal) {
  const std::string_view text = "ﬁlling ＤＶＴ e\u0301dema throm\u00ADbus \u1112\u1167\u11AF 🙂 x";
  EXPECT_THAT(spellings(text), ElementsAre("filling", "DVT", "edema", "thrombus", "혈", "🙂", "x"));
  EXPECT_THAT(originals(text), ElementsAre("ﬁlling", "ＤＶＴ", "e\u0301dema", "throm\u00ADbus",
                                           "\u1112\u1167\u11AF", "🙂", "x"));
}

TEST(Tokenizer, HashIgnoresCaseAndNothingElse) {
  EXPECT_EQ(token_hash("THROMBUS"), token_hash("thrombus"));
  EXPECT_EQ(token_hash("ТРОМБ"), token_hash("тромб"));
  EXPECT_NE(token_hash("thrombophlebitisa"), token_hash("thrombophlebitisb"));
}

RC_GTEST_PROP(Tokenizer, WordsSurviveAnyAlignmentToItsBlocks, ()) {
  const auto word = rc::gen::nonEmpty(rc::gen::container<std::string>(rc::gen::inRange('a', '{')));
  const auto words = *rc::gen::container<std::vector<std::string>>(word);
  std::string text;
  for (const std::string& next : words) text += std::string(*rc::gen::inRange(1, 4), ' ') + next;
  RC_ASSERT(spellings(text) == words);
}

RC_GTEST_PROP(Tokenizer, AnyBytesGiveOrderedTokensWithTheHashOfTheirSpelling,
              (const std::string& text)) {
  TokenizedText tokenized;
  tokenized.assign(text);
  std::uint32_t previous = 0;
  for (const Token& token : tokenized.tokens()) {
    const Span span = tokenized.text().original(token.begin, token.end);
    RC_ASSERT(previous <= span.begin);
    RC_ASSERT(span.begin < span.end);
    RC_ASSERT(span.end <= text.size());
    RC_ASSERT(token.kind != TokenKind::word || token.hash == token_hash(tokenized.spelling(token)));
    previous = span.begin;
  }
}

}  // namespace
}  // namespace clotscan::nlp
