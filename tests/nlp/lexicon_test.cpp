#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "corpora/error.h"
#include "nlp/lexicon/hash_index.h"
#include "nlp/lexicon/lexicon_file.h"
#include "tests/nlp/read_text.h"
#include "tests/support/files.h"

namespace clotscan::nlp {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

Reader reader_with(std::string_view lexicon) {
  const test::TempFolder folder;
  return Reader({.lexicons = {folder.write("site.txt", lexicon)}});
}

std::optional<Label> label_with(std::string_view lexicon, std::string_view text) {
  Reader::Scratch scratch;
  return reader_with(lexicon).read(text, scratch).verdict.label;
}

TEST(LexiconFile, WritesOutAlternativesOptionsAndHyphens) {
  std::vector<std::string> texts;
  const auto groups = parse_lexicon("site.txt", "[sign]\nnon-(open | free) | (a)?b");
  for (const auto& phrase : groups.front().phrases) texts.push_back(phrase.text);
  EXPECT_THAT(texts, testing::UnorderedElementsAre("non open", "nonopen", "non free", "nonfree",
                                                   "ab", "b"));
}

TEST(SiteLexicon, AddsPhrases) {
  const std::string_view text = "There is a bung in the left VPOP.";
  EXPECT_EQ(read_text(text).verdict.label, Label::no_vte);
  EXPECT_EQ(
      label_with("\xEF\xBB\xBF[Thrombus]\r\nbung\r\n\r\n[vessel popliteal]\r\nVPOP\r\n", text),
      Label::proximal_dvt);
}

TEST(SiteLexicon, ReplacesTheBuiltInMeaning) {
  EXPECT_EQ(read_text("Large right PE.").verdict.label, Label::pe_only);
  EXPECT_EQ(label_with("[ignore]\npe", "Large right PE."), Label::no_vte);
}

TEST(SiteLexicon, ChangesTheVersion) {
  EXPECT_NE(reader_with("[thrombus]\nbung").lexicon_version(), Reader().lexicon_version());
}

TEST(SiteLexicon, HasOneVersionAsAFileAndAsStored) {
  EXPECT_EQ(reader_with("# Ours\n[thrombus]\n\nbung").lexicon_version(),
            Reader({.stored_lexicons = {"[thrombus]\nbung\n"}}).lexicon_version());
}

TEST(SiteLexicon, AWrongEntryIsAnErrorWithItsPlace) {
  const auto wrong = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"clot", "line 1: a phrase needs a heading"},
      {"# note\n[clot]", "line 2: unknown or missing cue; use one of thrombus,"},
      {"[vessel]", "line 1: unknown or missing vessel"},
      {"[side up]", "line 1: unknown or missing side; use one of left, right, bilateral"},
      {"[no left]", "line 1: no takes no value"},
      {"[no]\n\n(a | b", "line 3: a ( has no )"},
      {"[no]\na |", "line 2: the phrase can be empty"},
      {"[no]\nna\xEFve", "line 2: the text is not UTF-8"},
      {"[side left]\nlft\n[side right]\nlft", "line 4: the phrase already has another value"},
      {"[no]\n(a|b|c|d|e)(a|b|c|d|e)(a|b|c|d|e)(a|b|c|d|e)(a|b|c|d|e)(a|b|c|d|e)",
       "line 2: the entry has over"},
  });
  for (const auto& [lexicon, message] : wrong) {
    EXPECT_THAT([&] { reader_with(lexicon); },
                ThrowsMessage<InputError>(HasSubstr("site.txt, " + std::string(message))));
  }
}

TEST(SiteLexicon, AMissingFileIsNamed) {
  EXPECT_THAT([] { Reader({.lexicons = {"absent.txt"}}); },
              ThrowsMessage<InputError>(HasSubstr("absent.txt: cannot read")));
}

RC_GTEST_PROP(HashIndex, FindsWhatItHoldsAndNothingElseAsItGrows, (std::uint64_t seed)) {
  const auto key = [&](std::uint64_t index) {
    return ((seed + index) * 0x9E3779B97F4A7C15) ^ (index << 20) ^ 1;
  };
  const auto count = *rc::gen::inRange<std::uint32_t>(0, 12'000);
  HashIndex index;
  for (std::uint32_t at = 0; at < count; ++at) index.insert(key(at), at + 1);
  for (std::uint32_t at = 0; at < count + 50; at += 7)
    RC_ASSERT(index.find(key(at)) == (at < count ? at + 1 : 0));
}

}  // namespace
}  // namespace clotscan::nlp
