// Training from a workspace, the watch list and a patient's risks, on an invented ward.
#include <bit>

#include "corpora/rng.h"
#include "corpora/table/table_reader.h"
#include "tests/tools/server/served.h"
#include "tools/workspace/demo_mark.h"
#include "tools/workspace/import.h"
#include "tools/workspace/labels.h"
#include "tools/workspace/patient_risks.h"
#include "tools/workspace/risk_training.h"
#include "tools/workspace/storage/database.h"
#include "tools/workspace/watch_list.h"
#include "tools/workspace/watching/hospital_clock.h"

namespace clotscan::workspace {
namespace {

using namespace std::chrono;
using nlohmann::json;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using Cells = std::map<std::string, std::string>;

constexpr std::string_view dvt = "Acute thrombus in the left popliteal vein.";
constexpr std::string_view clear = "No pulmonary embolism.";
constexpr int past_stays = 96;
constexpr int today = 200 * 24;  // Times are in hours since 2025 began.

std::string at(double hour) {
  return to_string(Time{local_days(2025y / 1 / 1) + minutes(std::lround(hour * 60)), true});
}

// Stay sN of patient pN begins on day N. In every fourth a DVT is found at hour 80, and a third of
// those have no code for it. Their haemoglobin is low, and their pulse rises two days before.
class Watch : public test::ServerTest {
 protected:
  Watch() {
    for (int n = 1; n <= past_stays; ++n) {
      const std::string id = fmt::format("s{}", n);
      const bool has_clot = n % 4 == 0;
      admit(id, fmt::format("p{}", n), n * 24, (n * 24) + 120);
      chart(id, n * 24, 120, has_clot ? 32 : 999);
      scan(id, fmt::format("p{}", n), (n * 24) + 80, has_clot ? dvt : clear);
      code(id, has_clot && n % 3 != 0 ? "I82.432,N" : "J18.9,Y");
    }
    for (const auto& [name, rows] : tables) usual_sizes[name] = rows.size();
  }

  void admit(std::string_view id, std::string_view patient, int from, std::optional<int> until = {},
             std::string_view ward = "East") {
    tables["stays"] +=
        fmt::format("{},{},{},{},{},{},{}\n", id, patient, at(from), until ? at(*until) : "", ward,
                    30 + rng.below(30), rng.below(2) == 0 ? "F" : "M");
  }

  void measure(std::string_view id, const std::string& time, std::string_view result,
               const std::string& recorded = "") {
    tables["chart"] += fmt::format("{},,{},{},{}\n", id, time, result, recorded);
  }

  void chart(std::string_view id, int from, int length, int ill_from) {
    for (int hour = 0; hour < length; hour += 8) {
      const bool ill = hour >= ill_from;
      measure(id, at(from + hour), fmt::format("Pulse,{},", (ill ? 100 : 60) + rng.below(45)));
      if (hour % 24 != 0) continue;
      measure(id, at(from + hour), fmt::format("Hb,{},g/L", (ill ? 88 : 115) + rng.below(40)));
      measure(id, at(from + hour), fmt::format("Neutrophils,{},%", 50 + rng.below(30)));
    }
  }

  void scan(std::string_view id, std::string_view patient, int hour, std::string_view text) {
    tables["reports"] +=
        fmt::format("r{0}-{1},{2},{0},{3},{4}\n", id, hour, patient, at(hour), text);
  }

  void code(std::string_view id, std::string_view code_and_flag) {
    tables["codes"] += fmt::format("{},{}\n", id, code_and_flag);
  }

  // Three days in hospital, up to an hour ago.
  void inpatient(const std::string& id, bool ill, std::string_view ward = "East") {
    admit(id, "p-" + id, today - 73, {}, ward);
    chart(id, today - 73, 73, ill ? 0 : 999);
  }

  // Imports what was added since the last call.
  void send() {
    const Cells headers{{"stays", "encounter_id,patient_id,admitted,discharged,ward,age,sex\n"},
                        {"chart", "encounter_id,patient_id,time,name,value,unit,storetime\n"},
                        {"orders", "encounter_id,time,drug,dose,unit\n"},
                        {"reports", "report_id,patient_id,encounter_id,time,text\n"},
                        {"codes", "encounter_id,code,poa\n"}};
    std::vector<std::string> files;
    for (const auto& [name, rows] : std::exchange(tables, {})) {
      files.push_back(folder.write(name + ".csv", headers.at(name) + rows));
    }
    import_files(site, {}, files, {});
  }

  risk::RiskModel train_blood() {
    risk::Plan plan{{{.table = blood_table(site, {}, {}), .recipe = risk::blood_recipe(0)}}};
    keep_learners(plan.jobs[0].recipe, {"logistic"});
    return risk::train(plan, {.folds = 2}).model;
  }

  // They learn from the usual past stays alone, and so are trained only once.
  void add_models() {
    Cells later;
    for (auto& [name, rows] : tables) {
      if (rows.size() > usual_sizes[name]) later[name] = rows.substr(usual_sizes[name]);
      rows.resize(usual_sizes[name]);
    }
    send();
    static const std::string warning =
        risk::train(warning_plan(site, {}, {}), {.folds = 2}).model.save();
    static const std::string blood = train_blood().save();
    store_risk_model(site, {}, RiskModelFile::read(folder.write("warning.model", warning)));
    store_risk_model(site, {}, RiskModelFile::read(folder.write("blood.model", blood)));
    tables = later;
    if (!tables.empty()) send();
  }

  WatchList list(const WatchFilter& filter = {}) { return list_inpatients(site, {}, filter, {}); }

  std::vector<std::string> listed(const WatchFilter& filter = {}) {
    std::vector<std::string> ids;
    for (const WatchRow& row : list(filter).items) ids.push_back(row.stay.encounter.id);
    return ids;
  }

  StayRisks row_of(std::string_view id) {
    for (const WatchRow& row : list().items) {
      if (row.stay.encounter.id == id) return row.stay;
    }
    throw std::runtime_error("it is not on the list");
  }

  void label(std::string_view report_id, Label answer) {
    const auto key =
        site.database().value<ReportKey>("SELECT key FROM reports WHERE id = ?", {report_id});
    save(site, nurse, {.report = key, .label = answer});
  }

  // Every feature of both recipes, bit for bit.
  std::vector<std::uint32_t> features() {
    std::vector<risk::FeatureTable> all{blood_table(site, {}, {})};
    for (const auto& one : warning_set(site, {}, {}).tables) all.push_back(one.table);
    std::vector<std::uint32_t> bits;
    for (const risk::FeatureTable& table : all) {
      for (std::size_t row = 0; row < table.values.rows(); ++row) {
        for (const float value : table.values.row(row).values) {
          bits.push_back(std::bit_cast<std::uint32_t>(value));
        }
      }
    }
    return bits;
  }

  // By stay: its outcome, why it is set aside, or its history.
  std::map<std::string, risk::warning::Stay> outcomes() {
    const risk::warning::TrainingSet set = warning_set(site, {}, {});
    std::map<std::string, risk::warning::Stay> stays;
    for (const auto& stay : set.charts->stays()) stays[stay.encounter.id] = stay;
    return stays;
  }

  // By stay.
  [[nodiscard]] std::map<std::string, Cells> rows(std::string_view name) const {
    std::map<std::string, Cells> all;
    for (TableReader table(folder.path() / name); table.next();) {
      Cells row;
      for (std::size_t i = 0; i < table.row().size(); ++i) row[table.columns()[i]] = table.row()[i];
      all[row.at("encounter_id")] = row;
    }
    return all;
  }

  Rng rng{7};
  Cells tables;
  std::map<std::string, std::size_t> usual_sizes;
  Moment in_utc = sys_days(2025y / 1 / 1) + hours(today);
  Moment now = in_utc - (hospital_now(in_utc).time_since_epoch() - in_utc.time_since_epoch());
  Workspace site{path, {.create = true, .clock = [this] { return now; }}};
  UserId nurse = add_user(site, {}, "nurse", Role::coder).id;
};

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

}  // namespace
}  // namespace clotscan::workspace
