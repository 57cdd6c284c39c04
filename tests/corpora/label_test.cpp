#include "corpora/label.h"

#include <gtest/gtest.h>

namespace clotscan {
namespace {

TEST(Label, EveryNameReadsBack) {
  for (const Label label : all_labels) EXPECT_EQ(parse_label(name(label)), label);
}

TEST(Label, ReadsWhatPeopleWrite) {
  EXPECT_EQ(parse_label(" Proximal DVT "), Label::proximal_dvt);
  EXPECT_EQ(parse_label("PE + DVT"), Label::pe_and_dvt);
  EXPECT_EQ(parse_label("Both DVT and PE"), Label::pe_and_dvt);
  EXPECT_EQ(parse_label("No DVT or PE"), Label::no_vte);
}

TEST(Label, DoesNotGuess) {
  EXPECT_EQ(parse_label("DVT"), std::nullopt);
  EXPECT_EQ(parse_label("PE 없음"), std::nullopt);
  EXPECT_EQ(parse_label(""), std::nullopt);
}

}  // namespace
}  // namespace clotscan
