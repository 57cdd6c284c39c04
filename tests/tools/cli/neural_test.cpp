// `train` with the neural learners, and `compare`, as a user calls them.
#include <gmock/gmock.h>

#include "tests/support/program.h"

namespace clotscan {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

class Neural : public test::ProgramTest {
 protected:
  Neural() { output_of("clotscan generate 60 -o sixty.csv"); }

  void expect_refusal(const std::string& line, int exit_code, const std::string& words) const {
    const test::Outcome run = shell(line);
    EXPECT_EQ(run.exit_code, exit_code) << line;
    EXPECT_THAT(run.err, HasSubstr(words)) << line;
  }

  const std::string train = "clotscan train sixty.csv --threads 1 ";
};

TEST_F(Neural, ANetIsCrossValidatedAndThenClassifiesWithoutLibTorch) {
  const test::Outcome run =
      shell(train + "-o a.model --learner cnn --epochs 1 --folds 2 --learning-rate 0.01,0.02");
  ASSERT_EQ(run.exit_code, 0) << run.err;
  EXPECT_THAT(run.out, HasSubstr("Accuracy"));
  EXPECT_THAT(run.err, HasSubstr("Fold 2 of 2, trial 2 of 2, epoch 1: validation accuracy"));
  EXPECT_THAT(run.err, HasSubstr("Final model: kept epoch 1"));
  EXPECT_TRUE(is_owner_only("a.model"));
  EXPECT_FALSE(exists("a.model.checkpoint"));

  const test::Outcome use = shell("LD_DEBUG=files clotscan classify reports.csv --model a.model");
  EXPECT_THAT(use.out, HasSubstr("probability"));
  EXPECT_THAT(use.err, HasSubstr("libfmt"));
  EXPECT_THAT(use.err, Not(HasSubstr("libtorch")));
}

TEST_F(Neural, AKilledRunGoesOnToTheSameModel) {
  const std::string call = train + "--learner cnn --folds 0 --epochs 12 --early-stopping never ";
  shell(call +
        "-o a.model & job=$!; "
        "while kill -0 $job && [ ! -f a.model.checkpoint/net-1.state ]; do sleep 0.01; done; "
        "kill -9 $job; wait");
  ASSERT_FALSE(exists("a.model"));
  EXPECT_TRUE(is_owner_only("a.model.checkpoint/net-1.state"));
  expect_refusal(call + "-o a.model --oversample", 1, "made with other settings");
  EXPECT_THAT(shell(call + "-o a.model").err, HasSubstr("resuming from a.model.checkpoint"));
  output_of(call + "-o b.model");
  EXPECT_EQ(read("a.model"), read("b.model"));
}

TEST_F(Neural, SixClassesLeaveOutTheNegatives) {
  const std::string counts = shell(train + "-o a.model --folds 0 --six-classes").err;
  EXPECT_THAT(counts, Not(ContainsRegex("no_vte +[1-9]")));
  EXPECT_THAT(shell(train + "-o a.model --folds 0").err, ContainsRegex("no_vte +[1-9]"));
}

TEST_F(Neural, WrongCallsNameTheRemedy) {
  for (const auto& [options, words] : std::initializer_list<std::pair<std::string, std::string>>{
           {"--learner bert", "needs --checkpoint"},
           {"--learner cnn --bidirectional", "--bidirectional does not apply to cnn"},
           {"--learner lstm --ngrams 2", "--ngrams does not apply to lstm"},
           {"--learner bert --checkpoint . --stem", "--stem does not apply to bert"},
           {"--batch-size 8", "--batch-size does not apply to hybrid"},
           {"--learner cnn --batch-size 8,x", "x is not a number"},
           {"--learner cnn --learning-rate nan", "nan is not a number"},
           {"--learner lstm --last-state", "needs --cut"},
           {"--learner cnn --freeze-vectors", "needs --glove"},
           {"--learner cnn --oversample --class-weights balanced", "not both"}}) {
    expect_refusal(fmt::format("{}-o a.model {}", train, options), 2, words);
  }
  expect_refusal(train + "-o a.model --learner cnn --background sunny", 1, "none of the classes");
  expect_refusal("clotscan simulate sixty.csv --learner lstm", 2, "use it with train or compare");
  expect_refusal("clotscan compare sixty.csv --learner svm,cnn --fp32", 2,
                 "none of these learners");
  expect_refusal("clotscan compare sixty.csv --learner svm,gpt", 2, "unknown learner 'gpt'");
}

TEST_F(Neural, WithNoGpuCudaIsRefusedAndNothingIsLeft) {
  expect_refusal("CUDA_VISIBLE_DEVICES= " + train + "-o a.model --learner cnn --device cuda", 1,
                 "needs a GPU and a CUDA build of LibTorch");
  EXPECT_FALSE(exists("a.model"));
  EXPECT_FALSE(exists("a.model.checkpoint"));
}

TEST_F(Neural, CompareKeepsItsScoresWhenPositivesAreTooFew) {
  const test::Outcome run =
      shell("clotscan compare sixty.csv --learner cnn --epochs 1 --folds 2 --threads 1");
  EXPECT_THAT(run.err, HasSubstr("cnn has no six-class scores"));
  EXPECT_THAT(run.out, ContainsRegex("cnn +0[.][0-9]+ .* - "));
}

TEST_F(Neural, CompareScoresEachLearnerAsTrainDoes) {
  output_of("clotscan generate 300 -o many.csv");
  folder.write("glove.txt", "vein 0.1 0.2\nthrombus 0.3 -0.4\n");
  const std::string table = output_of(
      "clotscan compare many.csv --learner svm,cnn=glove.txt --epochs 1 --folds 2 --threads 1 "
      "-o scores.csv");
  EXPECT_THAT(table, ContainsRegex("Learner +7-class F1 +Macro-F1 +Six-class F1 +ms a report"));
  EXPECT_THAT(read("scores.csv"), ContainsRegex("\ncnn=glove.txt(,[0-9.e-]+){13}\n"));

  const auto accuracy = [&](const std::string& options) {
    const std::string json =
        output_of("clotscan train many.csv -o a.model --learner svm --folds 2 --json" + options);
    constexpr std::string_view key = R"("accuracy":)";
    return std::stod(json.substr(json.find(key) + key.size()));
  };
  EXPECT_THAT(table, ContainsRegex(fmt::format("svm +{:.3f} [^ ]+ +[^ ]+ [^ ]+ +{:.3f} ",
                                               accuracy(""), accuracy(" --six-classes"))));
}

}  // namespace
}  // namespace clotscan
