// Risk models in a workspace, and their calculator against `risk score`.
#include "corpora/rng.h"
#include "corpora/table/table_reader.h"
#include "models/risk/risk_model.h"
#include "tests/tools/server/served.h"

namespace clotscan::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using Cells = std::map<std::string, std::string>;

class Calculator : public ServerTest {
 protected:
  // Low haemoglobin and a high D-dimer bring a clot, and youth a larger fall of the score.
  Calculator() {
    std::string csv = "Age,HGB,DD,Ward,Day 1 score,Discharge score,dvt\n";
    Rng rng(1);
    for (int row = 0; row < 150; ++row) {
      const auto age = 20 + rng.below(70);
      const auto hgb = 80 + rng.below(80);
      const auto dimer = 1 + rng.below(40);
      csv += fmt::format("{},{},{}.{},{},{},{},{}\n", age, hgb, dimer / 10, dimer % 10,
                         row % 3 == 0 ? "icu" : "medical", 10 + rng.below(3),
                         (age / 12) + rng.below(2), hgb + rng.below(40) < 110 + dimer ? 1 : 0);
    }
    folder.write("t.csv", csv);
  }

  void train_blood() const {
    output_of(
        "clotscan risk train blood t.csv --target dvt --learner logistic "
        "--drop 'Day 1 score,Discharge score' -o m");
  }

  Client serve() {
    output_of("clotscan import site.db m");
    start();
    return browser("doctor");
  }

  static json calculate(Client& client, const Cells& typed, int part = 0) {
    json values = json::array();
    const json parts = client.get("/api/risk/models/1");
    for (const json& field : parts[part]["fields"]) {
      if (const auto found = typed.find(field["name"]); found != typed.end()) {
        values.push_back({{"name", found->first}, {"text", found->second}});
      }
    }
    return client.post("/api/risk/models/1/calculate", {{"part", part}, {"values", values}});
  }

  [[nodiscard]] Cells first_row(std::string_view name) const {
    TableReader table(folder.path() / name);
    EXPECT_TRUE(table.next());
    Cells row;
    for (std::size_t i = 0; i < table.row().size(); ++i) row[table.columns()[i]] = table.row()[i];
    return row;
  }

  // Empty if the command refuses the table.
  [[nodiscard]] Cells score(const Cells& typed) const {
    folder.write("one.jsonl", json(typed).dump());
    if (shell("clotscan risk score one.jsonl --model m -o out.csv").exit_code != 0) return {};
    return first_row("out.csv");
  }

  static void expect_same(const json& answer, const std::string& value,
                          const std::string& reasons) {
    ASSERT_TRUE(answer["prediction"].is_number()) << answer;
    EXPECT_NEAR(answer["prediction"], std::stod(value), 1e-4);
    const json& largest = answer["pushes"][0];
    EXPECT_THAT(reasons, testing::StartsWith(largest["name"].get<std::string>() + ' ' +
                                             largest["value"].get<std::string>()));
  }

  static json entry(const json& answer, const std::string& name) {
    for (const json& one : answer["entries"]) {
      if (one["name"] == name) return one;
    }
    return json::object();
  }
};

TEST_F(Calculator, AnswersAsRiskScoreDoesAndNamesTheFieldThatItCannotUse) {
  train_blood();
  Client client = serve();
  const json part = client.get("/api/risk/models/1")[0];
  EXPECT_EQ(part["fields"][0]["name"], "HGB");
  EXPECT_EQ(part["fields"][0]["unit"], "g/L");
  EXPECT_EQ(part["training"]["rows"].get<int>() + part["test"]["rows"].get<int>(), 150);

  const auto patient = [](const std::string& hgb, const std::string& dimer) {
    return Cells{{"HGB", hgb}, {"DD", dimer}, {"Age", "60"}, {"Ward", "icu"}};
  };
  for (const Cells& typed : {patient("95", "3.5"), patient("13,2 g/dL", "<0,5"),
                             patient("１５０", "clotted"), patient("100", "-3")}) {
    SCOPED_TRACE(json(typed).dump());
    const json answer = calculate(client, typed);
    const Cells scored = score(typed);
    expect_same(answer, scored.at("risk"), scored.at("reasons"));
    EXPECT_EQ(answer["high_risk"].dump(), scored.at("high_risk"));
    EXPECT_EQ(entry(answer, "DD")["problem"].is_null(), scored.at("note").empty());
    double sum = part["base"];
    for (const json& push : answer["pushes"]) sum += push["push"].get<double>();
    EXPECT_NEAR(sum, answer["prediction"], 1e-4);
  }
  for (const auto& [text, problem] : Cells{{"13.2", "g/dL"},
                                           {"130 fL", "does not convert"},
                                           {"1,300", "comma"},
                                           {"900", "impossible"},
                                           {"270", "training range"}}) {
    const json answer = calculate(client, patient(text, "2"));
    EXPECT_THAT(entry(answer, "HGB")["problem"].dump(), HasSubstr(problem));
    EXPECT_EQ(answer["prediction"], nullptr) << text;
    EXPECT_EQ(answer["pushes"], json::array());
    EXPECT_EQ(score(patient(text, "2"))["risk"], "") << text;
  }
  EXPECT_EQ(calculate(client, {})["doubt"], "too much is missing");
  for (const char* wrong :
       {R"({"values": [{"name": "Hb", "text": "9"}]})", R"({"values": [], "part": 1})"}) {
    EXPECT_EQ(client.send_bytes("POST", "/api/risk/models/1/calculate", wrong).status, 400);
  }
  EXPECT_THAT(admin().get("/api/log").dump() + read("site.db.err"), Not(HasSubstr("clotted")));
}

TEST_F(Calculator, PredictsAnAmountAsRiskScoreDoes) {
  output_of("clotscan risk train improvement t.csv --learner linear --drop dvt -o m");
  Client client = serve();
  const Cells typed{{"HGB", "120"},  {"DD", ""},   {"Age", "31"},
                    {"Ward", "icu"}, {"dvt", "0"}, {"Day 1 score", "11"}};
  const json answer = calculate(client, typed);
  const Cells scored = score(typed);
  expect_same(answer, scored.at("prediction"), scored.at("reasons"));
  EXPECT_EQ(answer["high_risk"], nullptr);
}

TEST_F(Calculator, GivesEachHorizonTheRiskOfTheSameChart) {
  Rng rng(2);
  std::string stays = "encounter_id,admitted,discharged,onset,age\n";
  std::string chart = "encounter_id,time,name,value\n";
  for (int id = 1; id <= 120; ++id) {
    const bool dvt = id % 3 == 0;
    stays += fmt::format("{},2025-01-01 00:10,2025-01-04 00:10,{},{}\n", id,
                         dvt ? "2025-01-02 12:10" : "", 30 + rng.below(60));
    for (int hour = 8; hour < 24; ++hour) {
      chart += fmt::format(
          "{0},2025-01-01 {1:02}:10,Temp,{2}.{3}\n{0},2025-01-01 {1:02}:10,INR,1.{4}\n", id, hour,
          (dvt ? 37 : 36) + rng.below(2), rng.below(10), (dvt ? 3 : 0) + rng.below(6));
    }
  }
  folder.write("stays.csv", stays);
  folder.write("chart.csv", chart);
  output_of("clotscan risk train warning stays.csv --measurements chart.csv --folds 2 -o m");
  folder.write("stay.csv", "encounter_id,admitted,age\n1,2025-01-01 00:10,70\n");
  folder.write("today.csv",
               "encounter_id,time,name,value,unit\n1,2025-01-01 05:10,INR,1.7,\n"
               "1,2025-01-01 10:10,Temp,36.4,\n1,2025-01-01 12:10,Temp,101.3,F\n");
  output_of("clotscan risk score stay.csv --model m --measurements today.csv --latest -o out.csv");
  const Cells scored = first_row("out.csv");

  Client client = serve();
  Cells typed{{"age", "70"},
              {"inr_2h_ago", "1,7"},
              {"temperature_2h_ago", "36.4"},
              {"temperature", "101.3 F"}};
  expect_same(calculate(client, typed, 0), scored.at("risk_12h"), scored.at("reasons_12h"));
  expect_same(calculate(client, typed, 1), scored.at("risk_24h"), scored.at("reasons_24h"));
  typed["temperature"] = "101.3";
  EXPECT_THAT(entry(calculate(client, typed), "temperature").dump(), HasSubstr("impossible"));
  EXPECT_EQ(calculate(client, {{"age", "70"}})["prediction"], nullptr);
}

TEST_F(Calculator, AModelIsCheckedStoredOnceAndRemovedWithALineInTheLog) {
  train_blood();
  const std::string bytes = read("m");
  risk::RiskModel demo = risk::RiskModel::from_bytes(bytes, "m");
  risk::RiskModel unrecorded = demo;
  demo.demo_only = true;
  unrecorded.parts.front().summary = "{}";
  for (const auto& [content, words] : Cells{{demo.save(), "invented patients"},
                                            {unrecorded.save(), "damaged"},
                                            {bytes.substr(0, 200), "cut short"}}) {
    folder.write("bad", content);
    EXPECT_THAT(shell("clotscan import site.db reports.csv m bad").err, HasSubstr(words));
    EXPECT_FALSE(exists("site.db"));
  }
  EXPECT_THAT(shell("clotscan import site.db m reports.csv").err,
              AllOf(HasSubstr("Risk model added: m"), HasSubstr("Reports read")));

  Client doctor = serve();
  Client client = admin();
  const auto upload = [&](const std::string& content) {
    return client.send_bytes("POST", "/api/risk/models?name=again", content,
                             {{"Content-Type", "application/octet-stream"}});
  };
  EXPECT_EQ(upload(demo.save()).status, 422);
  EXPECT_EQ(upload(bytes).value()["added"], false);
  EXPECT_EQ(doctor.get("/api/risk/models").size(), 1);
  doctor.get("/api/risk/models/1");
  client.call("DELETE", "/api/risk/models/1");
  EXPECT_EQ(doctor.send("GET", "/api/risk/models/1").status, 404);
  output_of("clotscan backup site.db -o copy.db");
  EXPECT_EQ(test::read_file(folder.path() / "copy.db").find(bytes.substr(bytes.size() - 64)),
            std::string::npos);
  EXPECT_EQ(upload(bytes).value()["model"]["id"], 2);

  std::map<std::string, int> logged;
  const json log = client.get("/api/log");
  for (const json& line : log["items"]) ++logged[line["action"]];
  EXPECT_EQ(logged["import_risk_model"], 2);
  EXPECT_EQ(logged["remove_risk_model"], 1);
}

}  // namespace
}  // namespace clotscan::test
