#include "corpora/demo/report_generator.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <array>
#include <cmath>
#include <map>
#include <set>

#include "corpora/error.h"

namespace clotscan::demo {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

std::set<std::string> texts_of(std::string_view rules, std::vector<std::string_view> traits = {}) {
  const Grammar grammar(std::array{EmbeddedFile{"rules.txt", rules}}, {"left", "acute"});
  Rng rng(1);
  std::set<std::string> texts;
  for (int i = 0; i < 200; ++i) texts.insert(grammar.expand("start", traits, rng));
  return texts;
}

TEST(Rng, GivesTheReferenceSequenceOfSplitMix64) {
  Rng rng(0);
  EXPECT_EQ(rng(), 0xe220a8397b1dcdaf);
  EXPECT_EQ(rng(), 0x6e789e6aa1b965f4);
}

TEST(Grammar, DrawsEveryChoiceAndNumber) {
  EXPECT_THAT(texts_of("[start]\n{a|b{8-10}|}\\n\n# A comment\n{Word}.\n[word]\nvein"),
              ElementsAre("\n", "Vein.", "a\n", "b10\n", "b8\n", "b9\n"));
}

TEST(Grammar, RuleDrawnOnceStaysTheSameWithinAText) {
  EXPECT_THAT(texts_of("[start]\n{Side} {side}\n[side] once\nleft\nright"),
              ElementsAre("Left left", "Right right"));
}

TEST(Grammar, UsesOnlyLinesThatSuitTheTraits) {
  constexpr std::string_view rules = "[start]\n@left a\n@!left b\n@left @acute c\nd";
  EXPECT_THAT(texts_of(rules), ElementsAre("b", "d"));
  EXPECT_THAT(texts_of(rules, {"left"}), ElementsAre("a", "d"));
  EXPECT_THAT(texts_of(rules, {"left", "acute"}), ElementsAre("a", "c", "d"));
}

TEST(Grammar, NamesWhatIsWrongWithTheRules) {
  const std::map<std::string_view, std::string> faults{
      {"[start]\n@lift a", "rules.txt, line 2: unknown trait 'lift'"},
      {"[start]\n\n{a|b", "line 3: a brace is not closed"},
      {"a", "line 1: wording before"},
      {"[start]\n{missing}", "[missing] has no lines"},
      {"[start]\n@left a", "no line of [start] suits"}};
  for (const auto& [rules, message] : faults) {
    EXPECT_THAT([&] { texts_of(rules); }, ThrowsMessage<InputError>(HasSubstr(message)));
  }
}

RC_GTEST_PROP(ReportGenerator, ReportDependsOnlyOnSeedAndIndex, (std::uint64_t index)) {
  static const ReportGenerator first({.seed = 7});
  static const ReportGenerator second({.seed = 7});
  static const ReportGenerator other({.seed = 8});
  const std::string text = first.report(index).text;
  RC_ASSERT(second.report(index + 1).text != text);
  RC_ASSERT(second.report(index).text == text);
  RC_ASSERT(other.report(index).text != text);
}

struct Census {
  static constexpr int size = 20'000;
  std::map<Label, int> labels;
  int about_clots = 0;
  std::size_t bytes = 0;
  std::set<std::string> texts;

  explicit Census(Archive archive) {
    const ReportGenerator generator({.archive = archive});
    for (int index = 0; index < size; ++index) {
      const auto [truth, text] = generator.report(index);
      ++labels[truth.label];
      about_clots += truth.about_clots ? 1 : 0;
      bytes += text.size();
      texts.insert(text);
      EXPECT_EQ(text.find_first_of("{}|@\\"), std::string::npos) << text;
      EXPECT_EQ(truth.acuity == "none", truth.label == Label::no_vte);
    }
  }

  static void expect_share(int count, double share) {
    EXPECT_NEAR(count, size * share, 4 * std::sqrt(size * share * (1 - share)));
  }
};

TEST(ReportGenerator, ArchiveOfClotsHasTheClassMixOfTheStudy) {
  Census census(Archive::clots);
  const std::map<Label, int> study{{Label::no_vte, 4751},      {Label::pe_only, 75},
                                   {Label::proximal_dvt, 570}, {Label::distal_dvt, 286},
                                   {Label::other_dvt, 11},     {Label::thrombophlebitis, 58},
                                   {Label::pe_and_dvt, 88}};
  for (const auto& [label, n] : study) Census::expect_share(census.labels[label], n / 5839.0);
  EXPECT_EQ(census.about_clots, Census::size);
  EXPECT_EQ(census.texts.size(), Census::size);
  EXPECT_NEAR(census.bytes, 1000 * Census::size, 100 * Census::size);
}

TEST(ReportGenerator, GeneralArchiveIsOnePercentPositive) {
  Census census(Archive::general);
  Census::expect_share(census.labels[Label::no_vte], 0.99);
  Census::expect_share(census.about_clots, 0.1);
  EXPECT_NEAR(census.bytes, 1000 * Census::size, 100 * Census::size);
}

}  // namespace
}  // namespace clotscan::demo
