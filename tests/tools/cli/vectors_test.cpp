// The commands embed and similar.
#include <gmock/gmock.h>

#include "tests/support/program.h"

namespace clotscan {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

class VectorCommands : public test::ProgramTest {
 protected:
  VectorCommands() {
    folder.write("few.csv",
                 "report_id,patient_id,text,label\n"
                 "a,1,clot clot clot vein Okafor,yes\n"
                 "b,2,clot vein,yes\n"
                 "c,3,Vein: clot.,no\n"
                 "d,1,Okafor,no\n");
  }

  void expect_failure(std::string_view line, int exit_code, std::string_view message) const {
    const test::Outcome run = shell(line);
    EXPECT_EQ(run.exit_code, exit_code) << line;
    EXPECT_THAT(run.err, HasSubstr(message)) << line;
    EXPECT_EQ(run.out, "") << line;
  }
};

TEST_F(VectorCommands, EmbedWritesCountsWithoutOnePatientsWordsAndKeepsEveryReport) {
  const test::Outcome run = shell("clotscan embed few.csv --vectors tf");
  EXPECT_EQ(
      run.out,
      "report_id,term,value\na,clot,3\na,vein,1\nb,clot,1\nb,vein,1\nc,clot,1\nc,vein,1\nd,,\n");
  EXPECT_THAT(run.err, HasSubstr("no known word, whose rows are zeros: 1"));
}

TEST_F(VectorCommands, TermsNameTheColumnsOfSvmlight) {
  const test::Outcome run = shell("clotscan embed few.csv --vectors tf -o rows.svm --terms terms");
  EXPECT_EQ(read("terms"), "clot\nvein\n");
  EXPECT_EQ(read("rows.svm"), "1 1:3 2:1 # a\n1 1:1 2:1 # b\n0 1:1 2:1 # c\n0 # d\n");
  EXPECT_THAT(run.err, HasSubstr("classes, from 0: no, yes"));
}

TEST_F(VectorCommands, SavedVectorsOfEveryKindGiveTheSameRowsAgain) {
  for (const std::string_view kind : {"tf", "tfidf --ngrams 2", "word2vec --epochs 3",
                                      "doc2vec --epochs 3", "glove --epochs 3"}) {
    output_of(
        fmt::format("clotscan embed reports.csv --stem --vectors {} -o a.npy --save v", kind));
    output_of("clotscan embed reports.csv --vectors-file v -o b.npy --threads 1");
    EXPECT_THAT(read("a.npy"), StartsWith("\x93NUMPY"));
    EXPECT_TRUE(read("a.npy") == read("b.npy")) << kind;
    EXPECT_TRUE(is_owner_only("v") && is_owner_only("a.npy"));
  }
}

TEST_F(VectorCommands, ExportedWordsGiveTheSameRowsAgain) {
  const std::string rows = output_of(
      "clotscan embed reports.csv --vectors word2vec --dimensions 3 --save v --format csv");
  EXPECT_THAT(rows, StartsWith("report_id,v0,v1,v2\nR001,"));
  for (const std::string_view name : {"words.vec", "words.bin"}) {
    output_of(fmt::format("clotscan embed reports.csv --vectors-file v -o {0} && gzip {0}", name));
    EXPECT_EQ(output_of(fmt::format("clotscan embed reports.csv --vectors-file {}.gz", name)),
              rows);
  }
}

TEST_F(VectorCommands, ExportingLoadedVectorsKeepsTheWordsThatTheReportsHave) {
  folder.write("glove.txt", "liver 9 9\nclot 1 0.5\n");
  EXPECT_EQ(output_of("clotscan embed few.csv --vectors-file glove.txt --format word2vec"),
            "1 2\nclot 1 0.5\n");
}

TEST_F(VectorCommands, EmbedWarnsThatWithoutPatientIdsANameCanBeKept) {
  const std::string_view warning = "a patient of its own";
  EXPECT_THAT(shell("cut -d, -f1,3 few.csv | clotscan embed -").err, HasSubstr(warning));
  EXPECT_THAT(shell("clotscan embed few.csv").err, Not(HasSubstr(warning)));
}

TEST_F(VectorCommands, WrongCallsExitWith2AndWriteNothing) {
  expect_failure("clotscan embed few.csv -o out.vec", 2, "tfidf has no vectors of words");
  expect_failure("clotscan embed few.csv -o out.npz", 2, ".npy");
  expect_failure("clotscan embed few.csv -o out.vec --save ./out.vec", 2, "two outputs");
  expect_failure("clotscan embed few.csv --save few.csv", 2, "few.csv");
  expect_failure("clotscan embed few.csv --dimensions 50", 2,
                 "--dimensions does not apply to tfidf");
  expect_failure("clotscan embed few.csv --vectors-file v --stem", 2, "fitted already");
  EXPECT_FALSE(exists("out.vec"));
}

TEST_F(VectorCommands, BadInputExitsWith1AndLeavesAnOlderOutput) {
  output_of(
      "clotscan embed few.csv --save v && head -c 80 v >cut && : >empty && echo old >out.npy");
  expect_failure("clotscan embed few.csv --vectors-file cut -o out.npy", 1, "cut: ");
  expect_failure("clotscan embed few.csv --vectors-file empty -o out.npy", 1, "it is empty");
  expect_failure("clotscan embed few.csv --min-patients 4 -o out.npy", 1, "reports of 4 patients");
  expect_failure("head -1 few.csv | clotscan similar -", 1, "the input has no reports");
  EXPECT_EQ(read("out.npy"), "old\n");
}

TEST_F(VectorCommands, SimilarRanksByCosine) {
  // 4 / sqrt(11 * 2), and 1 / sqrt(11).
  EXPECT_EQ(
      output_of("clotscan similar few.csv --vectors tf --to a"),
      "report_id,rank,similar_report_id,similarity\na,1,b,0.8528\na,2,c,0.8528\na,3,d,0.3015\n");
  EXPECT_THAT(output_of("clotscan similar few.csv --vectors tf --to a --min-similarity 0.5"),
              AllOf(HasSubstr("a,2,c"), Not(HasSubstr("a,3,d"))));
  expect_failure("clotscan similar few.csv --to z", 1, "no report has the ID z");
}

TEST_F(VectorCommands, DuplicatesAreListedFromBothSides) {
  const test::Outcome run = shell("clotscan similar few.csv --duplicates");
  EXPECT_EQ(run.out, "report_id,rank,similar_report_id,similarity\nb,1,c,1\nc,1,b,1\n");
  EXPECT_THAT(run.err, HasSubstr("Reports with a match: 2 of 4"));
}

}  // namespace
}  // namespace clotscan
