// simulate, as a user runs it.
#include <gmock/gmock.h>

#include <algorithm>

#include "tests/support/program.h"

namespace clotscan {
namespace {

using test::Outcome;
using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

class Simulate : public test::ProgramTest {
 protected:
  // Of each five reports, one is an embolism. Each text is another.
  void write_regular_reports(std::string_view more = {}) const {
    std::string table = "text,label\n";
    for (int i = 0; i < 50; ++i) {
      table += fmt::format("{} pulmonary embolism. Nodule of {} mm.,{}\n",
                           i % 5 == 0 ? "Acute" : "No", i, i % 5 == 0 ? "pe_only" : "no_vte");
    }
    folder.write("in.csv", table + std::string(more));
  }

  void expect_refusal(std::string_view arguments, int exit_code, const char* message) const {
    const Outcome run = shell(fmt::format("clotscan simulate {}", arguments));
    EXPECT_EQ(run.exit_code, exit_code) << arguments;
    EXPECT_THAT(run.err, HasSubstr(message));
    EXPECT_EQ(run.out, "");
  }
};

TEST_F(Simulate, WritesCurvesBesideTheirBaselines) {
  write_regular_reports("Clear lungs.,\n");
  const Outcome run = shell("clotscan simulate in.csv --budget 9 --strategy auto,random");
  // Always no_vte is right for 8 of 10, with an F1 of 16/18 in one class of two.
  const std::string scores = "1,1,0,1,1,0,1,1,0.8,0.444444,1,1,hybrid\n";
  EXPECT_EQ(run.out,
            "strategy,labels,micro_f1,macro_f1,micro_f1_sd,micro_f1_low,micro_f1_high,macro_f1_sd,"
            "macro_f1_low,macro_f1_high,majority_micro_f1,majority_macro_f1,reader_micro_f1,"
            "reader_macro_f1,learner\nauto,8," +
                scores + "auto,9," + scores + "random,8," + scores + "random,9," + scores);
  EXPECT_THAT(run.err, AllOf(HasSubstr("Pool: 40. Test set: 10. Labels: 8 to 9. Repeats: 5."),
                             HasSubstr("with no label: 1"), Not(HasSubstr("Nodule"))));
}

TEST_F(Simulate, TheStudysProtocolSetsWhatFlagsDoNot) {
  write_regular_reports();
  const std::string call = "clotscan simulate in.csv --protocol study --strategy margin";
  EXPECT_THAT(shell(call + " --learner sgd").err, HasSubstr("Labels: 8 to 20. Repeats: 50."));
  EXPECT_THAT(shell(call + " --repeats 2 --initial 0 --budget-share 0.25 --test-share 0.6").err,
              HasSubstr("Pool: 20. Test set: 30. Labels: 0 to 5. Repeats: 2."));
}

TEST_F(Simulate, TakesEveryLearnerOfTrain) {
  write_regular_reports();
  EXPECT_THAT(output_of("clotscan simulate in.csv --learner tree,logistic,rbf-svm --max-depth 2 "
                        "--budget 9 --repeats 1"),
              AllOf(HasSubstr(",tree on tfidf\n"), HasSubstr(",logistic on tfidf\n"),
                    HasSubstr(",rbf-svm on tfidf\n")));
}

TEST_F(Simulate, PointsOutLabelsThatSpoilTheExperiment) {
  write_regular_reports("Acute embolism.,pe_onyl\nClear.,NA\n");
  EXPECT_THAT(shell("clotscan simulate in.csv --budget 8").err,
              AllOf(ContainsRegex("pe_onyl +1  .so few: is it misspelt"),
                    ContainsRegex("NA +1  .a class; if it means no label"),
                    HasSubstr("not all among the seven")));
  folder.write("same.csv", "text,label\nClear.,no_vte\nNormal.,no_vte\nNo embolism.,no_vte\n");
  EXPECT_THAT(shell("clotscan simulate same.csv --initial 1 --test-share 0.4").err,
              HasSubstr("every label is the same"));
}

TEST_F(Simulate, GivesEachLearnerTheOptionsThatItTakes) {
  const std::string out = output_of(
      "clotscan simulate reports.csv --learner all --vectors tf --trees 3 --budget 8 --repeats 1");
  EXPECT_EQ(std::ranges::count(out, '\n'), 6);
  EXPECT_THAT(out, AllOf(HasSubstr(",hybrid\n"), HasSubstr(",gbm on tf\n"), HasSubstr(",,,,,,")));
}

TEST_F(Simulate, AutoEndsWhenOnlyDuplicatesAreLeft) {
  ASSERT_EQ(shell("(cat reports.csv; tail -n +2 reports.csv) > twice.csv").exit_code, 0);
  const Outcome run = shell("clotscan simulate twice.csv --learner svm --batch 4 --repeats 1");
  EXPECT_EQ(run.exit_code, 0);
  EXPECT_THAT(run.err, AllOf(HasSubstr("smaller than the budget"), HasSubstr("only duplicates")));
}

TEST_F(Simulate, AKilledRunResumesToTheSameFile) {
  output_of("clotscan generate 400 -o in.csv");
  const std::string call =
      "clotscan simulate in.csv --learner rf --strategy auto,word-similarity --budget 60 "
      "--repeats 2 --threads 1";
  EXPECT_THAT(shell(call + " -o whole.csv").err, HasSubstr("resumes from whole.csv.checkpoint"));
  output_of(call +
            " -o out.csv & while [ ! -e out.csv.checkpoint ] && kill -0 $!; do :; done; "
            "kill -9 $!; wait $!; true");
  ASSERT_FALSE(exists("out.csv"));
  ASSERT_TRUE(is_owner_only("out.csv.checkpoint"));
  const std::string checkpoint = read("out.csv.checkpoint");
  EXPECT_THAT(checkpoint, Not(ContainsRegex("thromb|embol|no_vte")));

  EXPECT_THAT(shell(call + " -o out.csv --seed 2").err, HasSubstr("with other settings"));
  EXPECT_THAT(shell(call + " -o out.csv --ngrams 2").err, HasSubstr("with other settings"));
  expect_refusal("reports.csv -o out.csv", 1, "out.csv.checkpoint: the checkpoint is of other");
  EXPECT_EQ(read("out.csv.checkpoint"), checkpoint);

  EXPECT_THAT(shell(call + " -o out.csv").err, HasSubstr("Resuming from out.csv.checkpoint"));
  EXPECT_THAT(read("out.csv"), AllOf(StartsWith("strategy,"), read("whole.csv")));
  EXPECT_FALSE(exists("out.csv.checkpoint"));
}

TEST_F(Simulate, RefusesAWrongCall) {
  expect_refusal("reports.csv --strategy auto,best", 2,
                 "unknown strategy 'best'; choose from auto");
  expect_refusal("reports.csv --learner forest", 2, "choose from hybrid, rf");
  expect_refusal("reports.csv --vectors tf", 2, "hybrid makes its own");
  expect_refusal("reports.csv --budget 5", 2, "lower --initial");
  expect_refusal("reports.csv --budget 50 --budget-share 0.5", 2, "not both");
  expect_refusal("reports.csv --learner hybrid,svm --initial 0", 2, "only hybrid can start");
  expect_refusal("reports.csv -o curves.html", 2, "with --report curves.html");
  expect_refusal("reports.csv --batch 0", 2, "from 1 to");
  expect_refusal("reports.csv --resume reports.csv", 2, "is also an input");
  expect_refusal("reports.csv -o a.csv --report ./a.csv", 2, "each its own");
}

TEST_F(Simulate, RefusesReportsThatAllowNoExperiment) {
  folder.write("one.csv", "text,label\nClear lungs.,no_vte\n");
  expect_refusal("one.csv", 1, "one.csv: too few readable reports");
  folder.write("none.csv", "text,label\nClear lungs.,\n");
  expect_refusal("none.csv", 1, "none.csv: no report has a label");
  expect_refusal("reports.csv --initial 200", 1, "too few to start from 200");
}

TEST_F(Simulate, LeavesAForeignFileInTheCheckpointsPlace) {
  folder.write("notes.txt", "Keep this.");
  expect_refusal("reports.csv --resume notes.txt", 1, "notes.txt: not a checkpoint");
  EXPECT_EQ(read("notes.txt"), "Keep this.");
}

}  // namespace
}  // namespace clotscan
