// Each line of cases/*.txt is `class [review reason, or - for none] | text`, with \n for a line
// break.
#include <gtest/gtest.h>

#include <sstream>

#include "tests/nlp/read_text.h"
#include "tests/support/files.h"

namespace clotscan::nlp {
namespace {

struct Case {
  std::string label;
  std::string review;
  std::string text;
};

std::string replace_all(std::string text, std::string_view from, std::string_view to) {
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

std::vector<Case> load(const std::string& group) {
  std::istringstream lines(test::read_file(test::source_path("tests/nlp/cases/" + group + ".txt")));
  std::vector<Case> cases;
  for (std::string line; std::getline(lines, line);) {
    Case& next = cases.emplace_back();
    const std::size_t bar = line.find(" | ");
    std::istringstream(line.substr(0, bar)) >> next.label >> next.review;
    next.text = replace_all(line.substr(bar + 3), "\\n", "\n");
  }
  EXPECT_FALSE(cases.empty());
  return cases;
}

std::string_view label_of(std::string_view text) {
  const auto label = read_text(text).verdict.label;
  return label ? name(*label) : "";
}

class ReaderCases : public testing::TestWithParam<std::string> {};

TEST_P(ReaderCases, GetTheirClassAndReviewReason) {
  for (const auto& [label, review, text] : load(GetParam())) {
    EXPECT_EQ(label_of(text), label) << text;
    if (review.empty()) continue;
    EXPECT_EQ(name(read_text(text).verdict.review), review == "-" ? "" : review) << text;
  }
}

TEST_P(ReaderCases, KeepTheirClassWithWindowsLineEnds) {
  for (const Case& known : load(GetParam())) {
    EXPECT_EQ(label_of(replace_all(known.text, "\n", "\r\n") + "\r\n"), known.label) << known.text;
  }
}

INSTANTIATE_TEST_SUITE_P(Groups, ReaderCases,
                         testing::Values("anatomy", "exceptions", "follow_ups", "forms", "hedges",
                                         "korean", "layout", "look_alikes", "negation", "reported",
                                         "review", "signs"),
                         [](const auto& group) { return group.param; });

}  // namespace
}  // namespace clotscan::nlp
