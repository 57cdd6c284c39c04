// clotscan distill, as a user runs it.
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <set>

#include "models/distillation/variants.h"
#include "tests/support/made_up_word.h"
#include "tests/support/program.h"

namespace clotscan::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class Distill : public ProgramTest {
 protected:
  // The labels in archive.csv are all wrong. Those in site.csv are the site's own classes.
  Distill() {
    std::string archive = "text,label\n";
    std::string site = archive;
    for (std::size_t i = 0; i < 120; ++i) {
      const std::string text = fmt::format(
          "{} {} Signed {}.", i % 2 == 0 ? "No pulmonary embolism." : "Acute pulmonary embolism.",
          i % 3 == 0 ? "Large heart." : "Clear lungs.", made_up_word(i));
      archive += text + ",distal_dvt\n";
      site += text + (i % 3 == 0 ? ",heart\n" : ",other\n");
    }
    folder.write("archive.csv", archive + ",distal_dvt\n,distal_dvt\n");
    folder.write("site.csv", site);
    folder.write("new.csv", "text\nAcute pulmonary embolism. Large heart. Signed X.\n");
  }

  void expect_refusal(std::string_view line, int exit_code, const char* reason) const {
    const Outcome run = shell(line);
    EXPECT_EQ(run.exit_code, exit_code) << line;
    EXPECT_THAT(run.err, HasSubstr(reason));
    EXPECT_FALSE(exists("a.model"));
  }
};

TEST_F(Distill, TheStudentLearnsFromTheReaderAndNotFromLabelsOrUnreadReports) {
  const Outcome run = shell("clotscan distill archive.csv --learner svm -o a.model");
  ASSERT_EQ(run.exit_code, 0) << run.err;
  EXPECT_THAT(run.err, HasSubstr("by the teacher's class: 108\n"));
  EXPECT_THAT(run.err, HasSubstr("Unread, and left out: 2\n"));
  EXPECT_THAT(run.out, testing::ContainsRegex("All +12 +1.000"));
  EXPECT_THAT(output_of("clotscan classify new.csv --model a.model"), HasSubstr(",pe_only,"));
  EXPECT_TRUE(is_owner_only("a.model"));
}

TEST_F(Distill, AWorkspaceNeedsNoLabels) {
  output_of("clotscan import site.db archive.csv --label-column none");
  const Outcome run = shell("clotscan distill site.db --learner svm -o a.model");
  ASSERT_EQ(run.exit_code, 0) << run.err;
  EXPECT_THAT(output_of("clotscan classify new.csv --model a.model"), HasSubstr(",pe_only,"));
}

TEST_F(Distill, AgreementIsMeasuredOnReportsThatTheStudentHasNotSeen) {
  // Only the names tell the classes apart, and each name is in one report.
  std::string names = "text,label\n";
  for (std::size_t i = 0; i < 120; ++i) {
    names += fmt::format("No pulmonary embolism. Signed {}.,{}\n", made_up_word(i), i % 2);
  }
  folder.write("names.csv", names);
  const std::string method = " --learner tree --min-patients 1 ";
  output_of("clotscan train names.csv --folds 0 -o t.model" + method);
  const auto scores = nlohmann::json::parse(
      output_of("clotscan distill names.csv --teacher t.model --json -o a.model" + method));
  EXPECT_EQ(scores["held_out"], 12);
  EXPECT_EQ(scores["agreement"], 0.5);
  EXPECT_GT(scores["student_reports_per_second"], 0);
}

TEST_F(Distill, ANetLearnsItsTeachersClassesAndDoubts) {
  // Two reports in three of each wording have one class, which hard labels would turn into all.
  std::string doubtful = "text,label\n";
  for (std::size_t i = 0; i < 240; ++i) {
    const bool large = i % 2 == 0;
    doubtful += fmt::format("Acute pulmonary embolism. {} Signed {}.,{}\n",
                            large ? "Large heart." : "Clear lungs.", made_up_word(i),
                            large == (i % 3 > 0) ? "heart" : "other");
  }
  folder.write("doubtful.csv", doubtful);
  output_of("clotscan train doubtful.csv --learner tree --folds 0 -o t.model");
  output_of(
      "clotscan distill doubtful.csv --teacher t.model --learner cnn --variants 1 --epochs 10 "
      "--learning-rate 0.01 --threads 1 -o a.model");
  const auto row =
      nlohmann::json::parse(output_of("clotscan classify new.csv --model a.model --format jsonl"));
  EXPECT_EQ(row["label"], "heart");
  EXPECT_NEAR(row["probability"].get<double>(), 2.0 / 3, 0.1);
  EXPECT_FALSE(exists("a.model.checkpoint"));
}

TEST_F(Distill, AWrongCallOrUselessReportsLeaveNoModel) {
  folder.write("blank.csv", "report_id,text\n1,\n");
  expect_refusal("clotscan distill archive.csv", 2, "-o FILE");
  expect_refusal("clotscan distill archive.csv --teacher site.csv -o site.csv", 2, "site.csv");
  expect_refusal("clotscan distill archive.csv --learner svm --variants 2 -o a.model", 2, "lstm");
  expect_refusal("clotscan distill archive.csv --background x -o a.model", 1, "no_vte");
  expect_refusal("clotscan distill archive.csv --teacher site.csv -o a.model", 1, "site.csv");
  expect_refusal("clotscan distill blank.csv -o a.model", 1, "blank.csv: no report can be read");
  expect_refusal("clotscan distill new.csv -o a.model", 1, "too few reports");
  expect_refusal("grep -v Acute archive.csv | clotscan distill - -o a.model", 1, "same class");
}

TEST(Variants, MixSentencesButNeverRepeatARareWord) {
  std::vector<Report> reports;
  reports.reserve(6);
  for (std::size_t i = 0; i < 6; ++i) {
    reports.push_back({.text = (i % 2 == 0 ? "Patent veins. No clot.\n" : "Large heart.\n") +
                               ("Signed " + made_up_word(i))});
  }
  const models::VariantMaker maker(reports, 3, 1);
  Rng rng(1);
  std::set<std::string> variants;
  for (int i = 0; i < 200; ++i) variants.insert(maker.vary(0, rng));
  EXPECT_THAT(variants, testing::IsSupersetOf({"Patent veins.", "Patent veins. Large heart.\n"}));
  EXPECT_THAT(variants, testing::Each(Not(HasSubstr("Zor"))));
}

}  // namespace
}  // namespace clotscan::test
