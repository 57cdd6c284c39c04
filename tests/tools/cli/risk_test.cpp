#include <gmock/gmock.h>

#include "corpora/rng.h"
#include "models/risk/risk_model.h"
#include "tests/support/program.h"

namespace clotscan {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

class RiskCommands : public test::ProgramTest {
 protected:
  // Low haemoglobin brings a clot, and youth a larger fall of the score.
  RiskCommands() {
    std::string csv = "mrn,Name,Age,HGB,Admitted,Day 1 score,Discharge score,dvt\n";
    Rng rng(1);
    for (int row = 0; row < 150; ++row) {
      const auto age = 20 + rng.below(70);
      const auto hgb = 80 + rng.below(80);
      csv += fmt::format("Z{},Zebedee{},{},{},{}-03-14,{},{},{}\n", row, row, age, hgb,
                         2018 + (row % 6), 10 + rng.below(3), (age / 12) + rng.below(2),
                         hgb + rng.below(30) < 125 ? "yes" : "no");
    }
    folder.write("t.csv", csv);
  }

  std::string train_blood(std::string_view more = "") const {
    return output_of(
        fmt::format("clotscan risk train blood t.csv --target dvt --learner logistic "
                    "--drop 'Day 1 score,Discharge score' -o m {}",
                    more));
  }

  void expect_failure(std::string_view line, int exit_code, std::string_view words) const {
    const test::Outcome run = shell(line);
    EXPECT_EQ(run.exit_code, exit_code) << line;
    EXPECT_THAT(run.err, HasSubstr(words));
  }
};

TEST_F(RiskCommands, TrainingWritesAModelAndAReportThatNameNoPatient) {
  const std::string json = train_blood("--json --report r.html");
  EXPECT_THAT(json, ContainsRegex(R"("auc": (0\.9|1))"));
  for (const std::string& written : {json, read("m"), read("r.html")}) {
    EXPECT_THAT(written,
                AllOf(HasSubstr("HGB"), Not(HasSubstr("Zebedee")), Not(HasSubstr("Z149"))));
  }
  EXPECT_TRUE(is_owner_only("m"));
}

TEST_F(RiskCommands, ScoringGivesEveryRowARiskOrAReasonWhyNot) {
  train_blood();
  folder.write("new.csv", "mrn,Hb (g/dL),age\nA,8.5,60\nB,15.5,60\nC,,60\n");
  EXPECT_THAT(output_of("clotscan risk score new.csv --model m"),
              AllOf(StartsWith("row,mrn,risk,high_risk,reasons,note\n1,A,0.9"),
                    HasSubstr(",true,HGB 85 (+0."), HasSubstr(",false,HGB 155 (-0."),
                    HasSubstr("3,C,,,,too much is missing")));
  folder.write("other.csv", "Hb,age\n8.5,60\n");
  expect_failure("clotscan risk score other.csv --model m -o out.csv", 1, "not on the scale");
  EXPECT_FALSE(exists("out.csv"));
  expect_failure("clotscan risk score new.csv --model m --drugs t.csv", 2,
                 "--drugs is for warning");
  expect_failure("clotscan risk score new.csv --model m --latest", 2, "--latest is for warning");
}

TEST_F(RiskCommands, ImprovementFindsItsScoresAndYearsUnaided) {
  EXPECT_THAT(output_of("clotscan risk train improvement t.csv --learner linear --folds 2 -o m"),
              AllOf(HasSubstr("2022 to 2023"), HasSubstr("holds training rows")));
  EXPECT_THAT(output_of("clotscan risk score t.csv --model m"),
              StartsWith("row,mrn,prediction,reasons,note\n"));
}

TEST_F(RiskCommands, ADemoModelScoresNobody) {
  train_blood();
  auto model = risk::RiskModel::load(folder.path() / "m");
  model.demo_only = true;
  folder.write("demo", model.save());
  expect_failure("clotscan risk score t.csv --model demo", 1, "invented patients");
}

TEST_F(RiskCommands, AWrongCallSaysWhatToType) {
  expect_failure("clotscan risk", 2, "risk train or risk score");
  expect_failure("clotscan risk train t.csv --target dvt", 2, "blood, warning or improvement");
  expect_failure("clotscan risk --seed=2 train blood t.csv --target dvt -o m", 2, "--seed");
  expect_failure("clotscan risk train blood t.csv -o m", 2, "--target");
  expect_failure("clotscan risk train blood t.csv --target dvt -o t.csv", 2, "t.csv");
  expect_failure("clotscan risk train blood t.csv --target dvt --learner x -o m", 2, "logistic");
  expect_failure("clotscan risk train blood t.csv --target clot -o m", 1, "no column \"clot\"");
  EXPECT_FALSE(exists("m"));
}

}  // namespace
}  // namespace clotscan
