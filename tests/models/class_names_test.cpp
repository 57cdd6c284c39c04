#include "models/class_names.h"

#include <gmock/gmock.h>

#include "tests/corpora/refusal.h"

namespace clotscan::models {
namespace {

using test::expect_refusal;
using testing::ElementsAre;

std::vector<std::string> classes_of(const std::vector<std::string>& labels) {
  std::vector<Report> reports;
  reports.reserve(labels.size());
  for (const std::string& label : labels) reports.push_back({.label = label});
  return choose_classes(reports);
}

TEST(ClassNames, SomeOfTheSevenStandForAll) {
  EXPECT_EQ(classes_of({"PE + DVT", "", "negative"}), seven_classes());
}

TEST(ClassNames, ASitesOwnAreSortedAndSpeltAsFirstWritten) {
  const auto classes = classes_of({"Très urgent", " TRÈS  URGENT", "1", "1.0", "PE", "pe_only"});
  EXPECT_THAT(classes, ElementsAre("1", "PE", "Très urgent"));
  EXPECT_EQ(find_class("très urgent", classes), 2U);
  EXPECT_EQ(find_class("pe_only", classes), 1U);
  EXPECT_EQ(find_class("no_vte", classes), std::nullopt);
}

TEST(ClassNames, LabelsThatCannotBeClassesAreRefused) {
  expect_refusal([] { classes_of({"", " "}); }, {"no report has a label"});
  expect_refusal([] { classes_of({"a", "A"}); }, {"every label is the same"});
  expect_refusal([] { classes_of({"a", "Unread"}); }, {"rename"});
  expect_refusal([] { classes_of({"a", std::string(101, 'b')}); }, {"over 100 bytes"});
  std::vector<std::string> many;
  while (many.size() < most_classes) many.push_back(std::to_string(many.size()));
  EXPECT_EQ(classes_of(many).size(), 100U);
  many.emplace_back("one more");
  expect_refusal([&] { classes_of(many); }, {"over 100 classes"});
}

}  // namespace
}  // namespace clotscan::models
