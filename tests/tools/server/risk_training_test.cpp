// Training from a workspace.
#include "tests/tools/server/watched_ward.h"

namespace clotscan::workspace::watched {
namespace {

TEST_F(Watch, ImagingGivesTheOutcomeAndIsComparedWithTheCodes) {
  admit("coded", "a", 240, 400);
  scan("coded", "a", 300, clear);
  code("coded", "I26.99,N");
  admit("uncoded", "b", 240, 400);
  scan("uncoded", "b", 330, dvt);
  send();
  const json result = json::parse(output_of(
      "clotscan risk train blood site.db --learner logistic --folds 2 --json --store --report r"));
  const json& differences = result["definitions"];
  EXPECT_EQ(differences["both"], 16);
  EXPECT_EQ(differences["imaging_only"], 8);
  EXPECT_EQ(differences["codes_only"], 1);
  EXPECT_EQ(differences["neither"], 72);
  EXPECT_EQ(differences["uncoded"], 1);
  EXPECT_EQ(differences["uncoded_with_clot"], 1);
  EXPECT_DOUBLE_EQ(differences["agreement"], 88.0 / 97);
  const double chance = ((24.0 * 17) + (73.0 * 80)) / (97 * 97);
  EXPECT_NEAR(differences["kappa"], ((88.0 / 97) - chance) / (1 - chance), 1e-9);
  const json& analysis = result["analyses"][0];
  EXPECT_EQ(
      analysis["training_set"]["events"].get<int>() + analysis["test_set"]["events"].get<int>(),
      24);
  EXPECT_GT(result["test"]["auc"], 0.75);
  EXPECT_THAT(read("r"), HasSubstr("imaging_only"));
  EXPECT_EQ(models_in_use(site).at(0).name, "blood.model");
}

TEST_F(Watch, NothingThatWasKnownOnlyLaterIsAFeature) {
  send();
  const auto before = features();
  for (int n = 1; n <= past_stays; ++n) {
    const std::string id = fmt::format("s{}", n);
    const int onset = (n * 24) + 80;
    measure(id, at(onset + 1), "Hb,50,g/L");
    measure(id, at(onset - 1), "Hb,51,g/L");  // The work-up for the scan.
    measure(id, at(onset - 25), "Hb,52,g/L", at(onset + 1));
    measure(id, at(onset).substr(0, 10), "Hb,53,g/L");
    tables["orders"] += fmt::format("{},{},Vancomycin,1,g\n", id, at(onset));
    code(id, n % 4 == 0 ? "Z86.718,Y" : "C34.90,Y");
    scan("", fmt::format("p{}", n), onset + 3000, "Acute pulmonary embolism.");
  }
  send();
  EXPECT_EQ(features(), before);
  measure("s4", at((4 * 24) + 73), "Hb,54,g/L");
  send();
  EXPECT_NE(features(), before);
}

TEST_F(Watch, StaysWithoutAClotAreSeenAsLateAsThoseWithOne) {
  send();
  const risk::warning::TrainingSet set = warning_set(site, {}, {.horizon_hours = 12});
  ASSERT_EQ(set.tables.size(), 1);
  ASSERT_EQ(set.tables[0].samples.samples.size(), past_stays);
  for (const auto& sample : set.tables[0].samples.samples) EXPECT_EQ(sample.at, (80 - 12) * 3600);
}

TEST_F(Watch, StaysOfDoubtfulOutcomeAreSetAside) {
  for (const char* id : {"early", "unread", "unscanned", "known", "superficial"}) {
    admit(id, id, 1000, 1200);
  }
  scan("early", "early", 1040, dvt);
  scan("unread", "unread", 1100, "Lorem ipsum.");
  code("unscanned", "I82.432,N");
  scan("", "known", 100, dvt);
  scan("known", "known", 1100, dvt);
  scan("superficial", "superficial", 1100, "Acute thrombus in the left great saphenous vein.");
  admit("before", "before", -500, -300);
  send();
  const auto stays = outcomes();
  EXPECT_THAT(stays.at("early").set_aside, HasSubstr("present on admission"));
  EXPECT_THAT(stays.at("known").set_aside, HasSubstr("present on admission"));
  EXPECT_THAT(stays.at("unread").set_aside, HasSubstr("waits for review"));
  EXPECT_THAT(stays.at("unscanned").set_aside, HasSubstr("has no report"));
  EXPECT_THAT(stays.at("before").set_aside, HasSubstr("outside the period"));
  EXPECT_THAT(stays.at("superficial").set_aside, IsEmpty());
  EXPECT_EQ(stays.at("superficial").event, false);
}

TEST_F(Watch, EarlierEpisodesAreHistoryAndOnePatientIsOneGroup) {
  admit("again", "p12", 2000, 2120);  // Its first clot has no code.
  chart("again", 2000, 120, 999);
  send();
  const auto stays = outcomes();
  EXPECT_EQ(stays.at("again").history.at("previous_vte"), 1);
  EXPECT_EQ(stays.at("again").event, false);
  EXPECT_FALSE(stays.at("s12").history.contains("previous_vte"));
  for (const auto& table : {blood_table(site, {}, {}), warning_set(site, {}, {}).tables[0].table}) {
    EXPECT_EQ(table.patients.size(), past_stays + 1);
    EXPECT_EQ(std::set(table.patients.begin(), table.patients.end()).size(), past_stays);
  }
}

TEST_F(Watch, AScanWithoutAClockHidesItsWholeDay) {
  admit("day", "day", 960, 1080);
  chart("day", 960, 120, 0);
  tables["reports"] += fmt::format("r,day,day,{},{}\n", at(1032).substr(0, 10), dvt);
  send();
  EXPECT_EQ(warning_set(site, {}, {}).tables.at(0).events(), 24);
  EXPECT_EQ(warning_set(site, {}, {}).tables.at(1).events(), 25);
  EXPECT_EQ(std::ranges::count(blood_table(site, {}, {}).targets, 1), 25);
  const auto before = features();
  measure("day", at(1032.1), "Hb,50,g/L");
  send();
  EXPECT_EQ(features(), before);
}

TEST_F(Watch, WrongCallsNameTheRemedy) {
  const auto refusal = [&](std::string_view rest) {
    const test::Outcome run = shell(fmt::format("clotscan risk {}", rest));
    EXPECT_NE(run.exit_code, 0) << rest;
    return run.err;
  };
  EXPECT_THAT(refusal("train blood site.db --store"), HasSubstr("no encounters; add them"));
  tables["reports"].resize(tables["reports"].find("rs21-"));
  send();
  EXPECT_THAT(refusal("train blood site.db --store"), HasSubstr("5 stay(s) with a clot"));
  EXPECT_THAT(refusal("train warning site.db --store"), HasSubstr("outside the period"));
  EXPECT_THAT(refusal("train improvement site.db -o m"), HasSubstr("clotscan import site.db"));
  EXPECT_THAT(refusal("train blood site.db --target dvt -o m"),
              HasSubstr("--target is for tables"));
  EXPECT_THAT(refusal("train warning site.db --drugs x -o m"), HasSubstr("--drugs is for tables"));
  EXPECT_THAT(refusal("train blood site.db"), HasSubstr("or say --store"));
  EXPECT_THAT(refusal("train blood stays.csv --target sex --store"),
              HasSubstr("needs a workspace"));
  EXPECT_THAT(refusal("train blood site.db -o site.db"), HasSubstr("site.db"));
  EXPECT_THAT(refusal("score site.db --model m"), HasSubstr("its own newest models"));
}

TEST_F(Watch, WhatIsLearntFromTheDemoIsForTheDemoAlone) {
  send();
  EXPECT_FALSE(train_blood().demo_only);
  mark_as_demo(site);
  EXPECT_TRUE(train_blood().demo_only);
  EXPECT_TRUE(warning_plan(site, {}, {}).jobs.at(0).table.invented);
}

TEST_F(Watch, ThresholdsAreRaisedToSpareThoseWithoutAClot) {
  send();
  for (const std::string_view recipe : {"blood site.db --learner logistic", "warning site.db"}) {
    EXPECT_THAT(output_of(fmt::format("clotscan risk train {} --folds 2 --store", recipe)),
                HasSubstr("specificity 0.95"));
  }
}

}  // namespace
}  // namespace clotscan::workspace::watched
