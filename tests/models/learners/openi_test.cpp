// Accuracy on real chest X-ray reports, through the command line, beside that of the peers.
#include <array>

#include "tests/support/program.h"

namespace clotscan::learners {
namespace {

struct Method {
  const char* learner;
  const char* vectors;
  double peer_accuracy;  // scikit-learn's or XGBoost's, with their defaults, on the same split.
};

class OpenI : public test::ProgramTest, public testing::WithParamInterface<Method> {
 protected:
  // Rows 1, 6, 11 and so on are the test set. A row may have several lines, and begins with its id.
  void split(const std::string& table) const {
    std::array<std::string, 2> parts;
    std::size_t start = table.find("\nopeni-");
    parts.fill(table.substr(0, start));
    for (std::size_t row = 0; start != std::string::npos; ++row) {
      const std::size_t end = table.find("\nopeni-", start + 1);
      parts[row % 5 == 0 ? 1 : 0] += table.substr(start, end - start);
      start = end;
    }
    folder.write("training.csv", parts[0]);
    folder.write("test.csv", parts[1]);
  }
};

TEST_P(OpenI, AccuracyIsLevelWithThePeers) {
  const auto reports = test::shared_path("reports/openi.csv");
  if (!std::filesystem::exists(reports)) GTEST_SKIP() << "no shared data";
  split(test::read_file(reports));
  output_of(fmt::format("clotscan train training.csv --learner {} --vectors {} --folds 0 -o model",
                        GetParam().learner, GetParam().vectors));
  const std::string scores = output_of("clotscan evaluate test.csv --model model --json");
  constexpr std::string_view key = R"("accuracy":)";
  ASSERT_NE(scores.find(key), std::string::npos);
  EXPECT_GE(std::stod(scores.substr(scores.find(key) + key.size())),
            GetParam().peer_accuracy - 0.015);
}

INSTANTIATE_TEST_SUITE_P(Learners, OpenI,
                         testing::Values(Method{"rf", "tf", 0.940}, Method{"svm", "tfidf", 0.953},
                                         Method{"sgd", "tfidf", 0.953}, Method{"gbm", "tf", 0.941}),
                         [](const auto& test) { return test.param.learner; });

}  // namespace
}  // namespace clotscan::learners
