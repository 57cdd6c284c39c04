// Guards against regressions on public reports. The reader was developed with sight of parts of
// these sets, so passing says nothing of its accuracy on new text.
#include <gtest/gtest.h>

#include <algorithm>
#include <iostream>

#include "corpora/ascii.h"
#include "corpora/report_reader.h"
#include "tests/nlp/read_text.h"
#include "tests/support/files.h"

namespace clotscan::nlp {
namespace {

class PublicData : public testing::Test {
 protected:
  void SetUp() override {
    if (!std::filesystem::exists(test::shared_path("reports"))) GTEST_SKIP() << "no ../shared";
  }

  static std::vector<Report> load(const std::string& file, const ReportColumns& columns = {}) {
    return ReportReader({test::shared_path("reports") / file}, {.columns = columns}).read_all();
  }
};

TEST_F(PublicData, NoChestXRayIsPositive) {
  const auto reports = load("openi.csv");
  ASSERT_EQ(reports.size(), 3735);
  for (const Report& report : reports)
    EXPECT_EQ(read_text(report.text).verdict.label, Label::no_vte) << report.id;
}

TEST_F(PublicData, SkippingQuietReportsChangesNothing) {
  const Reader thorough({.skip_quiet_reports = false});
  Reader::Scratch scratch;
  for (const char* file : {"parrot.csv", "captions.csv", "written.jsonl"}) {
    for (const Report& report : load(file))
      EXPECT_EQ(read_text(report.text), thorough.read(report.text, scratch)) << report.id;
  }
}

TEST_F(PublicData, NegationIsAsGoodAsNegEx) {
  const Reader reader;
  Reader::Scratch scratch;
  int agreed = 0;
  int disagreed = 0;
  for (const Report& row : load("negex.csv", {.kept = {"condition", "negation"}})) {
    // The kit writes the condition in capitals. One that cannot be found is taken as affirmed.
    const std::string& condition = row.kept[0];
    const auto capitals = [](char in_text, char wanted) {
      return !is_lower(in_text) && to_lower(in_text) == to_lower(wanted);
    };
    auto found = std::ranges::search(row.text, condition, capitals);
    if (found.empty()) found = std::ranges::search(row.text, condition, {}, to_lower, to_lower);
    const Span span{static_cast<std::uint32_t>(found.begin() - row.text.begin()),
                    static_cast<std::uint32_t>(found.end() - row.text.begin())};
    const bool negated = reader.is_negated(row.text, span, scratch);
    const bool truth = row.kept[1] == "Negated";
    agreed += negated && truth ? 1 : 0;
    disagreed += negated != truth ? 1 : 0;
  }
  const double f_score = 2.0 * agreed / (2 * agreed + disagreed);
  std::cout << "Negation F: " << f_score << '\n';
  EXPECT_GE(f_score, 0.95);
}

}  // namespace
}  // namespace clotscan::nlp
