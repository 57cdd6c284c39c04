// `risk train warning` and `risk score`, on invented stays and on public tables.
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <chrono>
#include <map>
#include <numeric>

#include "corpora/rng.h"
#include "corpora/table/table_reader.h"
#include "corpora/times.h"
#include "tests/support/program.h"

namespace clotscan {
namespace {

using namespace std::chrono;
using testing::HasSubstr;
using Rows = std::vector<std::map<std::string, std::string>>;

class Warning : public test::ProgramTest {
 protected:
  // One stay in four has a DVT. With `planted`, its INR falls 30 hours before the onset; in any
  // case its pulse soars in the last 12 hours, which no model may see.
  void invent(int count, bool planted) const {
    Rng rng(5);
    std::string stays =
        "encounter_id,patient_id,admitted,discharged,age,previous_vte,active_cancer,"
        "icu_stay,days_in_hospital\n";
    std::string chart = "encounter_id,time,name,value\n";
    std::string orders = "encounter_id,time,drug,dose,unit\n";
    std::string codes = "encounter_id,code\n";
    for (int id = 1; id <= count; ++id) {
      const auto admitted = local_days(2025y / January / 1) + days(id) + minutes(7);
      const auto at = [&](int hour) { return to_string(Time{admitted + hours(hour), true}); };
      const bool dvt = id % 4 == 0;
      const int onset = 30 + static_cast<int>(rng.below(20));
      stays +=
          fmt::format("{0},p{0},{1},{2},{3},{4},{5},{6},{7}\n", id, at(0), at(60),
                      30 + rng.below(60), rng.below(2), rng.below(2), rng.below(2), dvt ? 9 : 3);
      for (int hour = 0; hour < 60; hour += 4) {
        const bool falling = planted && dvt && hour > onset - 30;
        chart += fmt::format("{0},{1},Pulse,{2}\n{0},{1},INR,{3}\n", id, at(hour),
                             (dvt && hour > onset - 12 ? 150 : 60) + rng.below(40),
                             static_cast<double>((falling ? 80 : 110) + rng.below(40)) / 100);
      }
      orders += fmt::format("{},{},Enoxaparin,40,mg\n", id, at(1 + static_cast<int>(rng.below(9))));
      if (dvt) orders += fmt::format("{},{},Enoxaparin,80,mg\n", id, at(onset));
      codes += fmt::format("{},{}\n", id, dvt ? "I82.411" : "J18.9");
    }
    folder.write("stays.csv", stays);
    folder.write("chart.csv", chart);
    folder.write("orders.csv", orders);
    folder.write("codes.csv", codes);
  }

  nlohmann::json train(std::string_view more) const {
    return nlohmann::json::parse(output_of(fmt::format(
        "clotscan risk train warning stays.csv --measurements chart.csv --drugs orders.csv "
        "--diagnoses codes.csv -o model --json --folds 2 --threads 1 {}",
        more)));
  }

  [[nodiscard]] Rows rows(std::string_view name) const {
    Rows all;
    for (TableReader table(folder.path() / name); table.next();) {
      all.emplace_back();
      for (std::size_t i = 0; i < table.row().size(); ++i)
        all.back()[table.columns()[i]] = table.row()[i];
    }
    return all;
  }
};

TEST_F(Warning, FindsAPlantedSignalAndScoresEachHour) {
  invent(240, true);
  const nlohmann::json scores = train("");
  EXPECT_GT(scores["test"]["auc"], 0.9);
  EXPECT_THAT(scores.dump(), HasSubstr("IMPROVE"));

  invent(4, true);
  const std::string score = "clotscan risk score stays.csv --model model --measurements chart.csv ";
  EXPECT_THAT(shell(score).err, HasSubstr("needs --drugs"));
  output_of(score + "--drugs orders.csv -o risks.csv");
  Rows risks = rows("risks.csv");
  ASSERT_EQ(risks.size(), 4 * 60);
  auto& well = risks[29];
  auto& clotting = risks[(3 * 60) + 29];
  EXPECT_EQ(clotting["time"], "2025-01-06 06:07");
  EXPECT_EQ(clotting["data_age_hours"], "2");
  EXPECT_GT(std::stod(clotting["risk_24h"]), std::stod(well["risk_24h"]));
  EXPECT_THAT(clotting["reasons_12h"], testing::StartsWith("inr"));
  for (auto& hour : risks) {
    EXPECT_THAT(hour["reasons_12h"], testing::Not(testing::ContainsRegex("inr.*inr")));
  }
  EXPECT_TRUE(is_owner_only("risks.csv"));

  // An hour's risk is the same before the later rows of the chart exist.
  output_of(
      "head -n 17 chart.csv > early.csv; clotscan risk score stays.csv --model model "
      "--measurements early.csv --drugs orders.csv -o early_risks.csv");
  risks = rows("early_risks.csv");
  EXPECT_EQ(risks[29], rows("risks.csv")[29]);
  EXPECT_EQ(risks.back()["risk_12h"], "");
  EXPECT_EQ(risks.back()["reasons_12h"], "no recent measurement");

  // The first stay has no INR, which is what the model goes by.
  output_of(
      "grep -v '^1,.*INR' chart.csv > gap.csv; clotscan risk score stays.csv --model model "
      "--measurements gap.csv --drugs orders.csv -o gap_risks.csv");
  risks = rows("gap_risks.csv");
  EXPECT_EQ(risks[29]["risk_12h"] + risks[29]["high_12h"], "");
  EXPECT_EQ(risks[29]["reasons_12h"], "too much is missing");
  EXPECT_NE(risks[60 + 29]["risk_12h"], "");

  const test::Outcome percent =
      shell("sed -i 's/INR,.*/INR,85/' chart.csv; " + score + "--drugs orders.csv");
  EXPECT_EQ(percent.exit_code, 1);
  EXPECT_THAT(percent.err, HasSubstr("most values of inr are not on the scale"));
}

TEST_F(Warning, ScoresAtChanceWhenOnlyTheFutureTellsTheOutcome) {
  invent(800, false);
  EXPECT_NEAR(train("--horizon 12 --test-share 0.5")["test"]["auc"], 0.5, 0.1);
}

TEST_F(Warning, ScoresAtChanceWithTheTargetShuffled) {
  constexpr int count = 800;
  invent(count, true);
  std::vector<int> ids(count);
  std::iota(ids.begin(), ids.end(), 1);
  Rng(2).shuffle(ids);
  std::string codes = "encounter_id,code\n";
  for (int i = 0; i < count; ++i) {
    codes += fmt::format("{},{}\n", ids[i], i % 4 == 0 ? "I82.411" : "J18.9");
  }
  folder.write("codes.csv", codes);
  EXPECT_NEAR(train("--at 24 --test-share 0.5")["test"]["auc"], 0.5, 0.1);
  EXPECT_THAT(shell("clotscan risk train warning stays.csv --measurements chart.csv --diagnoses "
                    "codes.csv --onset-rule study -o other")
                  .err,
              HasSubstr("--onset-rule needs --drugs"));
}

TEST_F(Warning, TakesHistoryOnlyFromTheCodesOfEarlierStays) {
  folder.write("stays.csv",
               "stay_id,mrn,admitted,discharged\n"
               "1,a,2025-01-01 08:00,2025-01-09 08:00\n2,a,2025-02-01 08:00,2025-02-09 08:00\n"
               "3,b,2025-01-01 08:00,2025-01-09 08:00\n4,c,2025-01-01 08:00,2025-01-09 08:00\n"
               "5,d,2025-01-01 08:00,2025-01-09 08:00\n");
  folder.write("codes.csv",
               "stay_id,code,poa\n1,I82.409,N\n1,C50.9,Y\n2,I82.511,\n3,I82.411,Y\n"
               "4,I26.99,N\n5,I82.611,N\n5,Z86.718,\n");
  folder.write("chart.csv",
               "stay_id,hour,name,value\n1,9,HR,80\n2,9,HR,80\n3,9,HR,80\n4,9,HR,80\n5,9,HR,80\n");
  output_of(
      "clotscan risk train warning stays.csv --measurements chart.csv --diagnoses codes.csv "
      "--features features.csv");
  EXPECT_THAT(
      shell("clotscan risk train warning stays.csv --measurements chart.csv --features f -o m").err,
      HasSubstr("trains nothing"));
  std::string found;
  for (auto row : rows("features.csv")) {
    found += fmt::format("{}:{},{},{} ", row["encounter_id"], row["dvt"], row["previous_vte"],
                         row["active_cancer"]);
  }
  EXPECT_EQ(found, "1:1,, 2:0,1,1 5:0,, ");
}

TEST_F(Warning, PutsAFeedsTimesOnTheHospitalsClock) {
  folder.write("stays.csv",
               "stay_id,admitted,discharged,dvt\n1,2025-01-01 08:00,2025-01-09 08:00,1\n");
  // Within the first day in Chicago, and after it in UTC or Seoul.
  folder.write("chart.hl7",
               "MSH|^~\\&|||||||ORU^R01\rPV1|||||||||||||||||||1\rOBR|1||L||||202501021200+0000\r"
               "OBX|1|NM|8867-4^Heart rate^LN||123\r");
  const auto features = [&](std::string_view zone) {
    return shell(fmt::format("clotscan risk train warning stays.csv --measurements chart.hl7 "
                             "--target dvt --features - --time-zone {}",
                             zone))
        .out;
  };
  EXPECT_THAT(features("America/Chicago"), HasSubstr(",123"));
  EXPECT_THAT(features("Asia/Seoul"), testing::Not(HasSubstr(",123")));
}

TEST_F(Warning, SaysWhyThereIsTooLittleToTrainOn) {
  invent(80, true);
  const test::Outcome run = shell(
      "sed -i 's/ ..:07//' orders.csv; clotscan risk train warning stays.csv --measurements "
      "chart.csv "
      "--drugs orders.csv --diagnoses codes.csv --horizon 12 -o model");
  EXPECT_EQ(run.exit_code, 1);
  EXPECT_THAT(run.err, HasSubstr("20 excluded: the onset is known only to the day"));
  EXPECT_FALSE(exists("model"));
}

TEST_F(Warning, BuildsFeaturesFromPublicTablesAsTheyAre) {
  const auto tables = test::shared_path("tables");
  if (!std::filesystem::exists(tables)) GTEST_SKIP();
  std::filesystem::create_directory_symlink(tables / "physionet2012", folder.path() / "p");
  std::filesystem::create_directory_symlink(tables / "mimic3_demo", folder.path() / "m");
  output_of(
      "clotscan risk train warning p/outcomes.csv --measurements p/measurements.csv.gz "
      "--target In-hospital_death --at 1 --features p.csv");
  auto first = rows("p.csv").front();
  EXPECT_EQ(first["heart_rate"], "77");
  EXPECT_EQ(first["age"], "54");
  EXPECT_EQ(first["height"], "");
  EXPECT_FALSE(first.contains("survival"));

  output_of(
      "clotscan risk train warning m/admissions.csv.gz --patients m/patients.csv.gz "
      "--measurements m/chartevents_vitals.csv.gz --measurements m/labevents.csv.gz "
      "--items m/d_labitems.csv.gz --drugs m/prescriptions.csv.gz "
      "--diagnoses m/diagnoses_icd.csv.gz --at 2 --features m.csv");
  first = rows("m.csv").front();
  EXPECT_EQ(first["encounter_id"], "142345");
  EXPECT_EQ(first["age"], "70");
  EXPECT_EQ(first["heart_rate"], "99");
}

}  // namespace
}  // namespace clotscan
