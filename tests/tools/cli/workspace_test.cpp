// import, export and backup, and a workspace as the input of other commands.
#include <gmock/gmock.h>

#include "tests/support/program.h"
#include "tools/workspace/storage/database.h"

namespace clotscan {
namespace {

using testing::HasSubstr;
using WorkspaceCommands = test::ProgramTest;

TEST_F(WorkspaceCommands, ExportedPredictionsAreWhatClassifyWrites) {
  output_of("clotscan import site.db reports.csv");
  EXPECT_TRUE(is_owner_only("site.db"));
  EXPECT_FALSE(exists("site.db-wal"));
  for (const char* format : {"csv", "jsonl"}) {
    EXPECT_EQ(output_of(fmt::format(
                  "clotscan export site.db --what predictions --with-text --format {}", format)),
              output_of(fmt::format("clotscan classify reports.csv --keep-columns text --format {}",
                                    format)));
  }
  EXPECT_EQ(output_of("clotscan classify site.db"), output_of("clotscan classify reports.csv"));
}

TEST_F(WorkspaceCommands, ExportedLabelsImportIntoAnotherWorkspace) {
  output_of("clotscan import a.db reports.csv");
  output_of("clotscan export a.db --what labels --with-text | clotscan import b.db -");
  EXPECT_EQ(output_of("clotscan export b.db --with-text"),
            output_of("clotscan export a.db --with-text"));
}

TEST_F(WorkspaceCommands, TheExportedAuditIsWhatAuditWrites) {
  folder.write("scans.csv",
               "id,mrn,hadm_id,time,text\n1,p1,e1,,Acute PE.\n2,p2,,2025-01-02,No PE.\n");
  folder.write("stays.csv", "hadm_id,mrn,admittime,dischtime\ne2,p2,2025-01-01,2025-01-04\n");
  folder.write("codes.csv", "hadm_id,icd_code\ne1,I10\ne2,I26.9\n");
  output_of("clotscan import site.db - --as diagnoses --codes icd10 < codes.csv");
  output_of("clotscan import site.db scans.csv stays.csv");
  const std::string exported =
      output_of("clotscan export site.db --what audit --with-text | grep ^e | cut -d, -f1-17");
  EXPECT_THAT(exported, HasSubstr("e1,p1,missed,pe_only,I26.9,"));
  EXPECT_EQ(exported, output_of("clotscan audit --reports scans.csv --diagnoses codes.csv "
                                "--encounters stays.csv --codes icd10 | grep ^e | cut -d, -f1-17"));
}

TEST_F(WorkspaceCommands, AFailedFirstImportLeavesNoFile) {
  folder.write("dates.csv", "id,date,text\n1,01/02/2024,No PE.\n");
  const test::Outcome run = shell("clotscan import site.db dates.csv");
  EXPECT_EQ(run.exit_code, 1);
  EXPECT_THAT(run.err, HasSubstr("--date-order"));
  EXPECT_FALSE(exists("site.db"));
  EXPECT_THAT(
      output_of("clotscan import site.db dates.csv --date-order dmy && clotscan export site.db"),
      HasSubstr("2024-02-01"));
}

TEST_F(WorkspaceCommands, ATableInTheWorkspacesPlaceIsLeftAsItIs) {
  const std::string before = read("reports.csv");
  EXPECT_THAT(shell("clotscan import reports.csv site.db").err,
              HasSubstr("not a Clotscan workspace"));
  EXPECT_EQ(read("reports.csv"), before);
}

TEST_F(WorkspaceCommands, ABackupIsAWorkspace) {
  output_of("clotscan import site.db reports.csv && clotscan backup site.db -o copy.db");
  EXPECT_EQ(output_of("clotscan export copy.db"), output_of("clotscan export site.db"));
  EXPECT_EQ(shell("clotscan backup site.db").exit_code, 2);
}

TEST_F(WorkspaceCommands, ServingFirstDerivesWhatAnUpgradeLeft) {
  const std::filesystem::path path = folder.path() / "old.db";
  copy(test::source_path("tests/tools/workspace/data/format_1.db"), path);
  output_of(
      "clotscan serve old.db --port 0 >link & "
      "while [ ! -s link ] && kill -0 $!; do sleep 0.02; done; kill $!; wait $!");
  EXPECT_EQ(workspace::Workspace(path).database().value("SELECT count(*) FROM episodes"), 2);
}

TEST_F(WorkspaceCommands, TrainingLeavesOutTheSampleThatEvaluationPrefers) {
  output_of("clotscan generate 100 | clotscan import site.db -");
  EXPECT_THAT(shell("clotscan evaluate site.db").err,
              HasSubstr("scored on all 100 labelled reports"));
  EXPECT_THAT(shell("clotscan train site.db -o site.model --folds 0").err,
              HasSubstr("Labels learnt from: 80\n"));
  const test::Outcome scored = shell("clotscan evaluate site.db --model site.model");
  EXPECT_THAT(scored.err, HasSubstr("validation sample, 20 of the 100"));
  EXPECT_THAT(scored.out, HasSubstr("Accuracy in the sample, not the archive"));
  EXPECT_THAT(output_of("clotscan evaluate site.db --json"), HasSubstr("\"accuracy\""));
  EXPECT_EQ(shell("clotscan train site.db reports.csv -o site.model").exit_code, 2);

  output_of("clotscan import site.db reports.csv --model site.model");
  EXPECT_THAT(output_of("clotscan export site.db"), HasSubstr(",probability,"));
}

TEST_F(WorkspaceCommands, ALabelledFileSaysWhyTheQueueStaysEmpty) {
  EXPECT_THAT(shell("clotscan import site.db reports.csv").err, HasSubstr("do not join the queue"));
}

TEST_F(WorkspaceCommands, TrainingSaysWhenTheSampleHoldsEveryLabel) {
  std::string copies = "report_id,text,label\n";
  for (int id = 1; id <= 20; ++id) copies += std::to_string(id) + ",No DVT.,no_vte\n";
  folder.write("copies.csv", copies);
  output_of("clotscan import site.db copies.csv");
  EXPECT_THAT(shell("clotscan train site.db -o site.model").err,
              HasSubstr("none is left to learn from"));
}

TEST_F(WorkspaceCommands, AWorkspaceWithoutLabelsSaysHowToGetSome) {
  output_of("clotscan import site.db reports.csv --label-column none");
  EXPECT_THAT(shell("clotscan train site.db -o site.model").err, HasSubstr("clotscan serve"));
}

TEST_F(WorkspaceCommands, SimulationTakesAWorkspacesLabels) {
  output_of("clotscan generate 100 | clotscan import site.db -");
  EXPECT_THAT(shell("clotscan simulate site.db --repeats 1 --budget 30").err,
              HasSubstr("Labelled reports: 100\n"));
}

TEST_F(WorkspaceCommands, NoCommandWritesOverAWorkspace) {
  output_of("clotscan import site.db reports.csv && clotscan import other.db reports.csv");
  folder.write("codes.csv", "encounter_id,code\n1,I10\n");
  const std::string before = read("site.db");
  for (const char* call :
       {"classify reports.csv -o", "evaluate reports.csv --report", "explain reports.csv -o",
        "train reports.csv -o", "compare reports.csv --learner svm -o", "distill reports.csv -o",
        "embed reports.csv --save", "simulate reports.csv -o", "generate 5 -o",
        "audit --print-code-table -o",
        "audit --reports reports.csv --diagnoses codes.csv --summary",
        "risk train blood reports.csv --target label -o", "risk score reports.csv --model m -o",
        "risk train warning other.db --features", "export other.db -o",
        "surveil other.db --report"}) {
    for (const char* file : {"site.db", "site.db-wal"}) {
      EXPECT_THAT(shell(fmt::format("clotscan {} {}", call, file)).err, HasSubstr("would be lost"))
          << call;
    }
    ASSERT_TRUE(read("site.db") == before) << call;
  }
}

TEST_F(WorkspaceCommands, ThePageAndTheTableOfSurveillanceNeedAFileEach) {
  output_of("clotscan import site.db reports.csv");
  EXPECT_EQ(shell("clotscan surveil site.db -o out --report ./out").exit_code, 2);
}

TEST_F(WorkspaceCommands, TheAuditKnowsASitesOwnNameForAVein) {
  folder.write("site.txt", "[vessel popliteal]\nvpop\n");
  folder.write("scans.csv", "id,hadm_id,text\n1,e1,The left VPOP is patent.\n");
  folder.write("codes.csv", "hadm_id,icd_code\ne1,I82.432\n");
  const auto cleared = HasSubstr("I82.432 was negative");
  const std::string audit = "clotscan audit --reports scans.csv --diagnoses codes.csv";
  EXPECT_THAT(output_of(audit), testing::Not(cleared));
  EXPECT_THAT(output_of(audit + " --lexicon site.txt"), cleared);
  output_of("clotscan train reports.csv -o a.model --folds 0 --lexicon site.txt");
  EXPECT_THAT(output_of(audit + " --model a.model"), cleared);
  output_of("clotscan import site.db scans.csv codes.csv --lexicon site.txt");
  EXPECT_THAT(output_of("clotscan export site.db --what audit --with-text"), cleared);
}

}  // namespace
}  // namespace clotscan
