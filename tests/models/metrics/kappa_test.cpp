#include "models/metrics/kappa.h"

#include <gtest/gtest.h>

namespace clotscan::metrics {
namespace {

ConfusionMatrix table(int both_yes, int yes_no, int no_yes, int both_no) {
  ConfusionMatrix matrix({"yes", "no"});
  matrix.add(0, 0, both_yes);
  matrix.add(0, 1, yes_no);
  matrix.add(1, 0, no_yes);
  matrix.add(1, 1, both_no);
  return matrix;
}

TEST(Kappa, IsAgreementBeyondChance) {
  // They agree on 0.7, and chance is 0.5 x 0.6 + 0.5 x 0.4.
  EXPECT_NEAR(cohens_kappa(table(20, 5, 10, 15))->value, (0.7 - 0.5) / (1 - 0.5), 1e-12);
  EXPECT_EQ(cohens_kappa(table(0, 5, 5, 0))->value, -1);
}

TEST(Kappa, IsUnsetWhereChanceExplainsAll) {
  EXPECT_FALSE(cohens_kappa(table(0, 0, 0, 0)));
  EXPECT_FALSE(cohens_kappa(table(0, 0, 0, 9)));
}

TEST(Kappa, AFewPerfectReadingsStillLeaveDoubt) {
  // Wilson's lower bound for 10 of 10 is 10 / (10 + 1.96²).
  EXPECT_NEAR(cohens_kappa(table(5, 0, 0, 5))->low, (10 / 13.8415 - 0.5) / 0.5, 1e-4);
}

TEST(Kappa, TheIntervalCoversTheTruth) {
  // Each reader calls 20% positive, so chance is 0.68; they agree on 0.94.
  const ConfusionMatrix truth = table(17, 3, 3, 77);
  const double kappa = (0.94 - 0.68) / (1 - 0.68);
  Rng rng(1);
  int covered = 0;
  for (int run = 0; run < 2000; ++run) {
    const Estimate estimate = cohens_kappa(truth.resample(rng)).value();
    covered += estimate.low <= kappa && kappa <= estimate.high ? 1 : 0;
  }
  EXPECT_NEAR(covered / 2000.0, 0.95, 0.02);
}

}  // namespace
}  // namespace clotscan::metrics
