// The watch list and a patient's risks.
#include "tests/tools/server/watched_ward.h"

namespace clotscan::workspace::watched {
namespace {

TEST_F(Watch, APersonsLabelChangesTheOutcomeAndTheList) {
  inpatient("a", true);
  scan("a", "p-a", today - 5, dvt);
  add_models();
  EXPECT_EQ(row_of("a").clot.value().label, Label::proximal_dvt);
  EXPECT_FALSE(row_of("a").risk_12h.value);
  label("rs4-176", Label::no_vte);
  label("rs1-104", Label::pe_only);
  label(fmt::format("ra-{}", today - 5), Label::no_vte);
  EXPECT_FALSE(row_of("a").clot);
  EXPECT_TRUE(row_of("a").risk_12h.value);
  const auto stays = outcomes();
  EXPECT_EQ(stays.at("s4").event, false);
  EXPECT_EQ(stays.at("s1").event, true);
  EXPECT_EQ(to_string(stays.at("s1").onset.value()), at(104));
}

TEST_F(Watch, TheListGivesWhatRiskScoreGives) {
  add_models();
  inpatient("ill", true);
  inpatient("well", false);
  measure("ill", at(today - 0.5), "Hb,88,g/L");
  measure("ill", at(today - 0.5), "Neutrophils,71,%");
  tables["chart"] += fmt::format(",p-well,{},Pulse,141,,\n", at(today - 0.25));
  send();
  const Encounter ill = row_of("ill").encounter;
  folder.write("count.csv",
               fmt::format("encounter_id,age,sex,previous_vte_on_record,Hb (g/L),NEUT%\n"
                           "ill,{},{},no,88,71\n",
                           ill.age.value(), name(ill.sex)));
  output_of(
      "clotscan risk score stays.csv --measurements chart.csv --model warning.model --latest -o "
      "w.csv "
      "&& clotscan risk score count.csv --model blood.model -o b.csv");
  const test::Outcome run = shell("clotscan risk score site.db -o list.csv");
  EXPECT_THAT(run.err, HasSubstr("not today's risks"));
  const auto ours = rows("list.csv");
  for (const char* id : {"ill", "well"}) {
    for (const char* column : {"time", "risk_12h", "high_12h", "reasons_12h", "risk_24h"}) {
      EXPECT_NE(ours.at(id).at(column), "");
      EXPECT_EQ(ours.at(id).at(column), rows("w.csv").at(id).at(column)) << id << ' ' << column;
    }
  }
  EXPECT_NEAR(std::stod(ours.at("ill").at("risk_blood")),
              std::stod(rows("b.csv").at("ill").at("risk")), 1e-5);
}

TEST_F(Watch, RanksByRiskThenTheUnscoredThenThoseWithAClot) {
  inpatient("clot", true);
  scan("clot", "p-clot", today - 60, dvt);
  admit("bare", "p-bare", today - 10);
  inpatient("well", false, "West");
  inpatient("ill", true);
  measure("ill", at(today - 0.5), "Pulse,140,");
  measure("well", at(today - 0.5), "Pulse,61,");
  add_models();
  EXPECT_THAT(listed(), ElementsAre("ill", "well", "bare", "clot"));
  EXPECT_THAT(listed({.sort = WatchSort::blood}), ElementsAre("ill", "well", "bare", "clot"));
  EXPECT_THAT(listed({.sort = WatchSort::ward}), ElementsAre("ill", "bare", "clot", "well"));
  EXPECT_THAT(listed({.ward = "West"}), ElementsAre("well"));
  EXPECT_THAT(listed({.show = WatchShow::high}), ElementsAre("ill"));
  EXPECT_THAT(listed({.show = WatchShow::not_scored}), ElementsAre("bare"));
  EXPECT_THAT(listed({.show = WatchShow::clot}), ElementsAre("clot"));
  EXPECT_EQ(row_of("bare").risk_12h.why_not, "no recent measurement");
  EXPECT_THAT(row_of("bare").blood.missing, Contains("HGB"));
  EXPECT_EQ(list().items[0].data_age_hours, 0.5);
  const WatchList second = list_inpatients(site, {}, {}, {.offset = 1, .limit = 1});
  EXPECT_EQ(second.total, 4);
  EXPECT_EQ(second.items.at(0).stay.encounter.id, "well");
}

TEST_F(Watch, TooLittleDataIsNotALowRisk) {
  admit("a", "a", today - 50);
  measure("a", at(today - 1), "Neutrophils,60,%");
  add_models();
  const StayRisks risks = row_of("a");
  EXPECT_FALSE(risks.risk_12h.value || risks.risk_24h.value || risks.blood.value);
  EXPECT_THAT(risks.risk_12h.missing, Contains("haemoglobin"));
  EXPECT_EQ(risks.risk_12h.why_not, "too much is missing");
}

TEST_F(Watch, ACountOnAnotherScaleGetsNoRisk) {
  for (const char* id : {"stated", "unstated"}) {
    admit(id, id, today - 50);
    measure(id, at(today - 1), "Neutrophils,60,%");
  }
  measure("stated", at(today - 1), "Hb,90,g/L");
  measure("unstated", at(today - 1), "Hb,90,");
  add_models();
  EXPECT_THAT(to_text(row_of("stated").blood.reasons), HasSubstr("HGB 9 "));
  EXPECT_FALSE(row_of("unstated").blood.value);
  EXPECT_THAT(row_of("unstated").blood.why_not, HasSubstr("check its value and unit"));
}

TEST_F(Watch, ImportsRescoreTheTouchedPatientsAlone) {
  inpatient("a", false);
  inpatient("b", false);
  add_models();
  site.database().run_script(
      "CREATE TEMP TABLE scored (encounter); CREATE TEMP TRIGGER spy AFTER UPDATE OF details ON "
      "watch "
      "BEGIN INSERT INTO scored VALUES (new.encounter); END");
  const StayRisks before = row_of("a");
  measure("a", at(today - 0.5), "Hb,82,g/L");
  send();
  tables["orders"] = fmt::format("b,{},Vancomycin,1,g\n", at(today));
  send();
  EXPECT_THAT(site.database().column<std::string>("SELECT * FROM scored"), ElementsAre("a", "b"));
  EXPECT_GT(row_of("a").blood.value, before.blood.value);
  admit("a", "p-a", today - 73, today);
  send();
  EXPECT_THAT(listed(), ElementsAre("b"));
}

TEST_F(Watch, OldRecordsDoNotPassForTodays) {
  inpatient("fresh", true);
  measure("fresh", at(today + 9000), "Pulse,70,");  // A slip in the year.
  admit("lapsed", "lapsed", today - 100);
  chart("lapsed", today - 100, 50, 0);
  admit("forgotten", "forgotten", 240);
  chart("forgotten", 240, 72, 0);
  admit("left", "p-fresh", today - 200);
  admit("planned", "planned", today + 72);
  add_models();
  EXPECT_THAT(listed(), ElementsAre("fresh", "lapsed"));
  EXPECT_THAT(listed({.show = WatchShow::silent}), ElementsAre("forgotten"));
  EXPECT_FALSE(list({.show = WatchShow::silent}).items.at(0).stay.blood.value);
  EXPECT_EQ(row_of("lapsed").risk_12h.why_not, "no recent measurement");
  EXPECT_TRUE(row_of("lapsed").blood.value);
  EXPECT_FALSE(list().feed.out_of_date);
  now += hours(36);
  EXPECT_TRUE(list().feed.out_of_date);
  EXPECT_EQ(list().items[0].data_age_hours, 37);
}

TEST_F(Watch, WithoutAModelImproveSaysWhatIsUnknown) {
  admit("a", "p12", today - 50, {}, "ICU 2");
  measure("a", at(today - 40), "leg_paralysis,0,");
  code("s12", "C34.90,Y");
  admit("b", "new", today - 50);
  send();
  EXPECT_THAT(row_of("a").risk_12h.why_not, HasSubstr("no warning model"));
  export_inpatients(site, {}, {}, folder.path() / "list.csv", TableFormat::csv);
  const auto all = rows("list.csv");
  // A previous VTE gives 3, a cancer that was coded 181 days before 2, and intensive care 1.
  EXPECT_EQ(all.at("a").at("improve_low"), "6");
  EXPECT_EQ(all.at("a").at("improve_unknown"), "immobile_7_days");
  EXPECT_EQ(all.at("b").at("improve_low"), "0");
  EXPECT_EQ(all.at("b").at("improve_high"), "11");
}

TEST_F(Watch, TheNewestModelOfARecipeIsUsed) {
  inpatient("a", true);
  add_models();
  const auto first = row_of("a").risk_24h.value;
  ASSERT_TRUE(first);
  output_of("clotscan risk train warning site.db --horizon 12 --folds 2 --store");
  EXPECT_THAT(row_of("a").risk_24h.why_not, HasSubstr("no part for 24h"));
  remove_risk_model(site, {}, models_in_use(site).front().id);
  EXPECT_EQ(row_of("a").risk_24h.value, first);
}

TEST_F(Watch, APatientsCourseEndsAtTheClotAndImprovementSeesOnlyDayOne) {
  std::string csv = "Age,WBC,Day 1 score,Discharge score\n";
  for (int row = 0; row < 80; ++row) {
    const auto cells = 4 + rng.below(12);
    csv += fmt::format("{},{},{},{}\n", 30 + rng.below(40), cells, 9 + rng.below(4),
                       (cells / 2) + rng.below(2));
  }
  folder.write("t.csv", csv);
  measure("s4", at(176 + 2), "White blood cells,6,K/uL");
  measure("s4", at(176 + 30), "White blood cells,15,K/uL");
  add_models();
  output_of(
      "clotscan risk train improvement t.csv --learner linear -o i && clotscan import site.db i");
  start();
  test::Client coder = browser("coder", Role::coder);
  const auto risks_of = [&](const char* id) {
    return coder.get(
        fmt::format("/api/patients/{}/risks", static_cast<int>(find_patient(site, id))));
  };
  const json risks = risks_of("p4");
  const json& stay = risks["stays"][0];
  EXPECT_EQ(stay["course"].size(), 80);
  EXPECT_EQ(stay["course"].back()["time"], at(176));
  EXPECT_EQ(stay["course"].back()["risk_12h"], stay["stay"]["risk_12h"]["value"]);
  EXPECT_GT(stay["course"].back()["risk_12h"], stay["course"].front()["risk_12h"]);
  const json& improvement = risks["improvements"][0]["forecast"];
  EXPECT_EQ(improvement["reasons"][0]["name"], "WBC");
  EXPECT_EQ(improvement["reasons"][0]["value"], "6");
  EXPECT_NEAR(improvement["value"], 100 * (1 - (3.25 / 10.5)), 5);
  EXPECT_THAT(improvement["missing"].dump(), HasSubstr("Day 1 score"));
  EXPECT_TRUE(risks_of("p8")["improvements"][0]["forecast"]["value"].is_null());
}

TEST_F(Watch, TheApiListsExportsAndLogs) {
  inpatient("a", true);
  inpatient("b", false, "West");
  add_models();
  start();
  test::Client boss = admin();
  const json page = boss.get("/api/watch?ward=West&sort=improve");
  EXPECT_EQ(page["total"], 1);
  EXPECT_EQ(page["wards"], json({"East", "West"}));
  EXPECT_EQ(page["items"][0]["patient"], static_cast<int>(find_patient(site, "p-b")));
  EXPECT_EQ(page["out_of_date"], true);
  EXPECT_EQ(page["models"].size(), 2);
  EXPECT_THAT(boss.get("/api/log?action=watch_list").dump(), HasSubstr("encounter b"));
  EXPECT_THAT(boss.send("GET", "/api/watch/export?ward=West").body, HasSubstr("\nb,p-b,West,"));
  EXPECT_EQ(boss.send("GET", "/api/watch?sort=name").status, 400);
}

TEST_F(Watch, ARiskIsNeverAsOfATimeThatIsYetToCome) {
  inpatient("a", true);
  measure("a", at(today + 0.25), "Pulse,120,");
  now += minutes(20);
  add_models();
  const StayRisks risks = row_of("a");
  EXPECT_EQ(risks.scored_at, hospital_now(site));
  EXPECT_EQ(risks.risk_12h.measured, hospital_now(site) - minutes(5));
  const PatientRisks own = view_risks(site, {}, find_patient(site, "p-a"));
  EXPECT_EQ(own.stays.at(0).course.back().time, hospital_now(site));
}

TEST_F(Watch, WhoComesToTheEmergencyDepartmentHasLeftTheWard) {
  inpatient("gone", false);
  inpatient("here", false);
  send();
  const std::string visits =
      fmt::format("encounter_id,patient_id,admitted,setting\nv1,p-gone,{},ED\nv2,p-here,{},ED\n",
                  at(today - 1), at(today - 72));
  import_files(site, {}, {folder.write("visits.csv", visits)}, {});
  EXPECT_THAT(listed(), ElementsAre("here"));
}

TEST_F(Watch, ThePresentIsThatOfTheStoredTimeZone) {
  admit("a", "p-a", today + 8);
  send();
  now = in_utc;
  import_files(site, {}, {}, {.reading = {.time_zone = "Asia/Seoul"}});
  EXPECT_THAT(listed(), ElementsAre("a"));
  EXPECT_EQ(list().feed.age_hours, 1);
}

TEST_F(Watch, APatientWhoIsNamedLaterKeepsTheRisksOnTheirPage) {
  admit("a", "", today - 5);
  send();
  const PatientNumber unnamed = list().items.at(0).patient.value();
  admit("a", "p-a", today - 5);
  send();
  EXPECT_EQ(view_risks(site, {}, unnamed).stays.size(), 1);
}

}  // namespace
}  // namespace clotscan::workspace::watched
