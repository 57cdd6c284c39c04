// classify, evaluate and generate, and what every command shares.
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "tests/corpora/feeds/messages.h"
#include "tests/support/program.h"

namespace clotscan {
namespace {

using nlohmann::json;
using test::Outcome;
using testing::AllOf;
using testing::ContainsRegex;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;

using Commands = test::ProgramTest;

TEST_F(Commands, ClassifyWritesARowForEachReportAndASummary) {
  folder.write("in.csv",
               "Accession,MRN,Ward,Report,Label\n"
               "007,p1,4B,\"Acute thrombus in the left popliteal vein.\nNo mass.\",x\n"
               "7,p2,ICU,,y\n");
  const Outcome run = shell("clotscan classify --keep-columns Ward,Label in.csv");
  EXPECT_EQ(run.exit_code, 0);
  EXPECT_EQ(
      run.out,
      "report_id,label,review,review_reason,side,acuity,evidence,patient_id,Ward,input_Label\n"
      "007,proximal_dvt,false,,left,acute,Acute thrombus in the left popliteal vein.,p1,4B,x\n"
      "7,,true,empty_text,,,,p2,ICU,y\n");
  EXPECT_THAT(run.err, AllOf(HasSubstr("Reports: 2\n"), ContainsRegex("proximal_dvt +1\n"),
                             ContainsRegex("no_vte +0\n"), ContainsRegex("empty_text +1\n"),
                             ContainsRegex("clotscan [0-9.]+, lexicon .+, model reader\n"),
                             Not(HasSubstr("popliteal")), Not(HasSubstr("\r"))));
}

TEST_F(Commands, ClassifyGivesAFeedsReportsAsTheyStandAtTheEnd) {
  using test::Order;
  folder.write("in.hl7", Order{}.saying(test::clot) + Order{.id = "B"}.saying(test::clot) +
                             Order{.id = "C"}.with(test::obx("ED", "", "^AP^PDF^Base64^JVBERi0=")) +
                             test::platelets("90") + Order{.status = "C"}.saying(test::no_clot) +
                             Order{.id = "B", .status = "X"}.with(""));
  EXPECT_EQ(output_of("gzip <in.hl7 | clotscan classify - | cut -d, -f1-4,12"),
            "report_id,label,review,review_reason,status\n"
            "C,,true,unreadable_text,final\n"
            "A,no_vte,false,,corrected\n"
            "B,,true,withdrawn,withdrawn\n");
}

TEST_F(Commands, APipedFeedIsImportedOnlyAsOneNamedKind) {
  folder.write("in.hl7", test::Order{}.saying(test::clot) + test::platelets("90"));
  EXPECT_THAT(shell("cat in.hl7 | clotscan import site.db -").err, HasSubstr("save it to a file"));
  EXPECT_THAT(shell("cat in.hl7 | clotscan import site.db - --as reports").err,
              HasSubstr("Reports in the workspace: 1"));
}

TEST_F(Commands, JsonLinesHaveFindingsAtCodePoints) {
  folder.write("a.txt", "판독 소견. Thrombus in the right basilic vein.");
  ASSERT_EQ(shell("clotscan classify a.txt -o out.jsonl").exit_code, 0);
  const json row = json::parse(read("out.jsonl"));
  EXPECT_EQ(row["review"], false);
  ASSERT_EQ(row["findings"].size(), 1U);
  const json& finding = row["findings"][0];
  EXPECT_EQ(finding["vessel"], "basilic");
  EXPECT_EQ(finding["start"], 7);
  EXPECT_LE(finding["end"], 42);
}

TEST_F(Commands, InputOptionsReachTheReader) {
  folder.write("in.csv", "n,body,note\nA,Embolus in the left pulmonary artery \xb1 infarct.,x\n");
  EXPECT_THAT(
      shell("clotscan classify --text-column body - --id-column n --encoding windows-1252 <in.csv")
          .out,
      AllOf(HasSubstr("\nA,pe_only,"), EndsWith("± infarct.\n")));
}

TEST_F(Commands, OutputIsTheSameOnAnyNumberOfThreads) {
  ASSERT_EQ(shell("clotscan generate 3000 --threads 1 -o many.csv").exit_code, 0);
  EXPECT_TRUE(shell("clotscan generate 3000 --threads 3").out == read("many.csv"));
  for (const std::string command : {"classify --format jsonl", "evaluate --json"}) {
    const Outcome one = shell("clotscan " + command + " many.csv --threads 1");
    ASSERT_EQ(one.exit_code, 0);
    EXPECT_TRUE(shell("clotscan " + command + " many.csv --threads 2").out == one.out);
  }
  EXPECT_EQ(std::ranges::count(shell("clotscan classify many.csv reports.csv").out, '\n'), 3025);
}

TEST_F(Commands, GenerateFollowsItsSeedAndArchive) {
  const std::string usual = shell("clotscan generate 5").out;
  EXPECT_THAT(usual, testing::StartsWith("report_id,modality,text,label,side,acuity\nG0000001,"));
  EXPECT_THAT(shell("clotscan generate 010").out, AllOf(HasSubstr(usual), HasSubstr("G0000010")));
  EXPECT_NE(shell("clotscan generate 5 --seed 2").out, usual);
  EXPECT_NE(shell("clotscan generate 5 --archive general").out, usual);
}

TEST_F(Commands, EverySampleGetsItsLabel) {
  const json scores = json::parse(shell("clotscan evaluate reports.csv --json").out);
  EXPECT_EQ(scores["reports"], 24);
  EXPECT_EQ(scores["errors"], json::array());
}

TEST_F(Commands, EvaluateScoresEveryAnswerColumn) {
  folder.write("in.csv",
               "text,label,Laterality,review\n"
               "Thrombus in the left popliteal vein.,Proximal DVT,left,no\n"
               "Thrombus in the left peroneal vein.,Proximal DVT,right,no\n"
               "No DVT.,No DVT or PE,,yes\n"
               "No DVT.,No DVT or PE,,no\n"
               "No DVT.,,,\n");
  const json scores = json::parse(shell("clotscan evaluate in.csv --json").out);
  EXPECT_EQ(scores["accuracy"], 0.75);
  EXPECT_DOUBLE_EQ(scores["macro_f1"], (1 + 2.0 / 3) / 2);
  EXPECT_NEAR(scores["intervals"]["accuracy"][0], 0.3006, 1e-4);
  EXPECT_EQ(scores["unlabelled"], 1);
  EXPECT_EQ(scores["side_accuracy"], 0.5);
  EXPECT_EQ(scores["flagged_when_needed"], 0);
  EXPECT_FALSE(scores.contains("acuity_accuracy"));
  EXPECT_EQ(scores["classes"]["proximal_dvt"]["recall"], 0.5);
  EXPECT_EQ(scores["confusion"]["proximal_dvt"]["distal_dvt"], 1);
  EXPECT_EQ(scores["errors"][0]["report_id"], "2");
  EXPECT_THAT(shell("clotscan evaluate in.csv --side-column none").out,
              AllOf(ContainsRegex(R"(Accuracy .* 0.750 \(0.301-0.954\))"), Not(HasSubstr("side")),
                    HasSubstr("2: labelled proximal_dvt, predicted distal_dvt")));
}

TEST_F(Commands, BadInputExitsWithOneAndLeavesNoOutput) {
  folder.write("typo.csv", "text,label\nNo DVT.,no_vte\nNo DVT.,proximl\n");
  folder.write("blank.csv", "text,label\nNo DVT.,\n");
  folder.write("quote.csv", "id,text\n1,No DVT.\n2,\"No PE.\n");
  for (const auto& [arguments, message] :
       std::initializer_list<std::pair<std::string, std::string>>{
           {"evaluate typo.csv", "typo.csv, report 2: the label is none of no_vte,"},
           {"evaluate blank.csv", "no report has a label"},
           {"classify quote.csv", "quote.csv"},
           {"classify reports.csv absent.csv", "absent.csv"},
           {"classify --lexicon absent.txt reports.csv", "absent.txt"}}) {
    const Outcome run = shell("clotscan " + arguments + " -o out.csv");
    EXPECT_EQ(run.exit_code, 1) << arguments;
    EXPECT_THAT(run.err, HasSubstr(message));
    EXPECT_FALSE(exists("out.csv"));
  }
}

TEST_F(Commands, WrongCallExitsWithTwoAndHarmsNothing) {
  const std::string before = read("reports.csv");
  for (const std::string arguments :
       {"", "clasify reports.csv", "classify", "classify reports.csv --threads 0",
        "classify reports.csv --threads -1", "classify reports.csv --format xml",
        "classify reports.csv --colour", "generate ten", "generate 1 --archive all",
        "classify reports.csv -o ./reports.csv", "evaluate reports.csv -o reports.csv"}) {
    const Outcome run = shell("clotscan " + arguments);
    EXPECT_EQ(run.exit_code, 2) << arguments;
    EXPECT_EQ(run.out, "");
    EXPECT_NE(run.err, "");
  }
  EXPECT_EQ(read("reports.csv"), before);
}

TEST_F(Commands, ExplainWritesALineForEachReportWhateverTheThreads) {
  folder.write("in.csv", "report_id,text\n\"a\"\"b\",No pulmonary embolism.\nc,\n");
  const Outcome run = shell("clotscan explain in.csv --class pe_only --report why.html");
  const json row = json::parse(run.out.substr(0, run.out.find('\n')));
  EXPECT_EQ(row["report_id"], "a\"b");
  EXPECT_EQ(row["label"], "no_vte");
  EXPECT_EQ(row["words"][0], json::parse(R"({"word":"No","start":0,"end":2,"weight":-1})"));
  EXPECT_THAT(run.out, HasSubstr(R"({"report_id":"c","label":null,)"));
  EXPECT_THAT(run.err, HasSubstr("no weights for 1 of 2 reports"));
  EXPECT_TRUE(is_owner_only("why.html"));
  EXPECT_EQ(output_of("clotscan explain reports.csv --threads 1"),
            output_of("clotscan explain reports.csv --threads 3"));
  for (const std::string wrong : {"--class clot", "-o why.html", "--report in.csv", "--report -"}) {
    EXPECT_EQ(shell("clotscan explain in.csv " + wrong).exit_code, 2) << wrong;
  }
}

TEST_F(Commands, ClosedPipeIsQuiet) {
  ASSERT_EQ(shell("clotscan generate 5000 -o many.csv").exit_code, 0);
  const Outcome run = shell("trap '' PIPE; clotscan classify many.csv | head -c 9");
  EXPECT_EQ(run.out, "report_id");
  EXPECT_EQ(run.err, "");
}

TEST_F(Commands, VersionAndHelpGoToStandardOutput) {
  const Outcome run = shell("clotscan --version && clotscan --help && clotscan classify --help");
  EXPECT_EQ(run.exit_code, 0);
  EXPECT_THAT(run.out, AllOf(ContainsRegex("^clotscan [0-9]+\\.[0-9]+"), HasSubstr("evaluate"),
                             HasSubstr("--keep-columns A,B")));
}

using GenerateHospital = test::ProgramTest;

TEST_F(GenerateHospital, NamesEachFileThatItWrote) {
  const std::string named = output_of("clotscan generate 20 --hospital h 2>&1 | sort");
  EXPECT_EQ(named, output_of("ls h/* | sed 's/^/Wrote /' | sort"));
}

}  // namespace
}  // namespace clotscan
