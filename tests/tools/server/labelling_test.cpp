// The work of the app, through its API: labelling, learning, searching, uploads and exports.
#include <set>
#include <thread>

#include "tests/corpora/feeds/messages.h"
#include "tests/tools/server/served.h"

namespace clotscan::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;
using workspace::Role;

class Labelling : public ServerTest {
 protected:
  void serve(const std::string& csv, const json& settings = json::object()) {
    import(csv);
    start();
    change_settings({{"validation_share", 0}});
    change_settings(settings);
  }

  void change_settings(const json& changes) {
    Client client = admin();
    json settings = client.get("/api/settings")["settings"];
    settings.update(changes);
    client.call("PUT", "/api/settings", settings);
    client.wait_for_training();
  }
};

json next_task(Client& client) { return client.post("/api/queue/next")["task"]; }

std::string url(const json& report) { return "/api/reports/" + report.at("id").dump(); }

// Of numbered_reports.
std::string true_label(const json& report) {
  return report["text"].get<std::string>().find("Acute") != std::string::npos ? "pe_only"
                                                                              : "no_vte";
}

TEST_F(Labelling, ClassifyAndExplainGiveWhatTheCommandsGive) {
  start();
  const std::string text = "판독 🫁\r\nAcute thrombus in the left popliteal vein.";
  folder.write("a.txt", text);
  const json row = json::parse(output_of("clotscan classify a.txt --format jsonl"));
  const json reading = admin().post("/api/classify", {{"text", text}});
  EXPECT_EQ(reading["label"], "proximal_dvt");
  EXPECT_EQ(reading["findings"], row["findings"]);
  EXPECT_EQ(reading["evidence_span"]["start"], 6);
  EXPECT_EQ(admin().post("/api/classify", {{"text", ""}})["label"], nullptr);

  json weights = json::parse(output_of("clotscan explain a.txt"));
  weights.erase("report_id");
  EXPECT_EQ(admin().post("/api/explain", {{"text", text}}), weights);
}

TEST_F(Labelling, ARetrySavesOnceAndGivesTheSameNextReport) {
  serve(numbered_reports(6));
  Client ana = browser("ana");
  const json task = next_task(ana);
  EXPECT_EQ(task["reading"]["label"], true_label(task["report"]));
  json answer{{"key", "abcdefgh"}, {"label", "distal_dvt"}, {"note", "<b>"}, {"next", true}};
  const json first = ana.post(url(task["report"]) + "/labels", answer);
  const json again = ana.post(url(task["report"]) + "/labels", answer);
  EXPECT_EQ(first["entry"], again["entry"]);
  EXPECT_NE(first["next"]["task"]["report"], task["report"]);
  EXPECT_EQ(first["next"]["task"]["report"], again["next"]["task"]["report"]);
  EXPECT_EQ(again["next"]["labelled"], 1);
  answer["label"] = "no_vte";
  EXPECT_EQ(ana.send("POST", url(task["report"]) + "/labels", answer).status, 409);
  EXPECT_EQ(ana.get("/api/labels")["total"], 1);
}

TEST_F(Labelling, UndoBringsTheReportBackAndIsOnlyForItsAuthor) {
  serve(numbered_reports(6));
  Client ana = browser("ana");
  const json report = next_task(ana)["report"];
  const std::string undo =
      "/api/labels/" + ana.label(report, "pe_only")["entry"]["id"].dump() + "/undo";
  EXPECT_EQ(browser("bo").send("POST", undo).status, 404);
  for (int i = 0; i < 2; ++i) {
    const json next = ana.post(undo);
    EXPECT_EQ(next["task"]["report"], report);
    EXPECT_EQ(next["task"]["label"], nullptr);
    EXPECT_EQ(next["labelled"], 0);
  }
}

TEST_F(Labelling, AFlagKeepsTheReportAndASkipPassesItOn) {
  serve(numbered_reports(1));
  Client ana = browser("ana");
  const json report = next_task(ana)["report"];
  EXPECT_EQ(
      ana.label(report, nullptr, {{"keep", true}, {"flagged", true}})["next"]["task"]["flagged"],
      true);
  EXPECT_EQ(ana.label(report, nullptr)["next"]["task"], nullptr);
  EXPECT_EQ(ana.get("/api/reports?flag=flagged")["total"], 1);
  Client bo = browser("bo");
  EXPECT_EQ(next_task(bo)["report"], report);
  EXPECT_EQ(bo.send("POST", url(report) + "/labels", {{"key", "abcdefgh"}}).status, 400);
}

TEST_F(Labelling, ACorrectionReachesTheRightOneOfFindingsThatShareTheirWords) {
  serve(
      "report_id,text\na,\"판독 🫁\r\nAcute thrombus in the left femoral and popliteal veins.\"\n");
  Client ana = browser("ana");
  const json task = next_task(ana);
  json corrections;
  for (const json& finding : task["reading"]["findings"]) {
    json& correction = corrections.emplace_back();
    for (const char* name : {"start", "end", "vessel", "side", "acuity"})
      correction[name] = finding[name];
  }
  ASSERT_EQ(corrections.size(), 2U);
  corrections[1]["side"] = "right";
  ana.label(task["report"], "proximal_dvt", {{"corrections", corrections}});
  EXPECT_EQ(ana.get(url(task["report"]))["own"]["corrections"], corrections);
  EXPECT_THAT(admin().send("GET", "/api/export?kind=findings").body,
              AllOf(testing::ContainsRegex("femoral[^\n]*left"),
                    testing::ContainsRegex("popliteal[^\n]*right")));

  // The page sends them again with a flag, and an empty list once they are taken back.
  const auto findings = [&] { return admin().send("GET", "/api/export?kind=findings").body; };
  ana.label(task["report"], nullptr,
            {{"keep", true}, {"flagged", true}, {"corrections", corrections}});
  browser("ben").label(task["report"], "proximal_dvt", {{"corrections", json::array()}});
  EXPECT_THAT(findings(), HasSubstr(",right,"));
  ana.label(task["report"], "proximal_dvt", {{"corrections", json::array()}});
  EXPECT_THAT(findings(), AllOf(Not(HasSubstr(",right,")), HasSubstr("agreed,false")));
}

TEST_F(Labelling, TheHistoryShowsEachReportsWordsAndTheLongestNote) {
  serve("report_id,text\na,No pulmonary embolism.\n");
  Client ana = browser("ana");
  std::string note;
  for (int i = 0; i < 4000; ++i) note += "폐";
  ana.label(next_task(ana)["report"], "no_vte", {{"note", note}});
  const json entry = ana.get("/api/labels")["items"][0];
  EXPECT_EQ(entry["snippet"], "No pulmonary embolism.");
  EXPECT_EQ(entry["note"], note);
}

TEST_F(Labelling, ADrawForTheQueueIsLearntFromAtOnce) {
  import(output_of("clotscan generate 100"));
  start();
  Client ana = browser("ana");
  EXPECT_EQ(ana.wait_for_training()["labels"], 100);
  EXPECT_EQ(next_task(ana), nullptr);
  EXPECT_EQ(ana.wait_for_training()["labels"], 80);
}

TEST_F(Labelling, ImportedLabelsGiveEstimatesThoughNobodyOpensTheQueue) {
  import(output_of("clotscan generate 100"));
  start();
  Client ana = browser("ana");
  ana.get("/api/progress");
  EXPECT_EQ(ana.wait_for_training()["labels"], 80);
  EXPECT_EQ(ana.get("/api/progress")["validation"], 20);
}

TEST_F(Labelling, AnnotatorsAtOnceGetEveryReportAndNoneTwice) {
  serve(numbered_reports(60), {{"validation_share", 0.2}});
  std::vector<std::vector<std::string>> seen(6);
  {
    std::vector<std::jthread> annotators;
    annotators.reserve(seen.size());
    for (auto& own : seen) {
      annotators.emplace_back(
          [&own, client = browser(fmt::format("a{}", annotators.size()))]() mutable {
            for (json task = next_task(client); !task.is_null();) {
              own.push_back(task["report"]["report_id"]);
              task = client.label(task["report"], true_label(task["report"]))["next"]["task"];
            }
          });
    }
  }
  std::multiset<std::string> all;
  for (const auto& own : seen) all.insert(own.begin(), own.end());
  EXPECT_EQ(all.size(), 60U);
  EXPECT_EQ(std::set(all.begin(), all.end()).size(), 60U);
}

void expect_blind(Client& client, const json& task) {
  EXPECT_EQ(task["blind"], true);
  const json& report = task["report"];
  const std::string search = "/api/reports?q=" + report["report_id"].get<std::string>();
  const json found = client.get(search);
  EXPECT_EQ(found["total"], 1);
  for (const json& sent : {task, client.get(url(report)), found}) {
    for (const char* secret : {"pe_only", "no_vte", "distal_dvt", "findings", "a secret note"}) {
      EXPECT_THAT(sent.dump(), Not(HasSubstr(secret)));
    }
  }
  EXPECT_THAT(found["items"][0]["snippet"].get<std::string>(), StartsWith("CT of the chest"));
  for (const char* filter : {"class=pe_only", "class=no_vte", "class=distal_dvt", "flag=flagged"}) {
    EXPECT_EQ(client.get(search + '&' + filter)["total"], 0) << filter;
  }
  EXPECT_EQ(client.get(url(report) + "/similar"), json::array());
}

TEST_F(Labelling, AValidationReportGivesNothingAwayUntilItIsLabelled) {
  serve(numbered_reports(6), {{"validation_share", 1}});
  Client ana = browser("ana");
  const json task = next_task(ana);
  expect_blind(ana, task);
  ana.label(task["report"], "no_vte");
  EXPECT_EQ(ana.get(url(task["report"]))["reading"]["label"], true_label(task["report"]));
}

TEST_F(Labelling, ASecondReadingIsBlindAndADisputeIsAdjudicated) {
  serve(numbered_reports(6), {{"double_share", 1}});
  Client ana = browser("ana");
  Client bo = browser("bo");
  Client coder = browser("cy", Role::coder);
  const json report = next_task(ana)["report"];
  ana.label(report, "distal_dvt", {{"note", "a secret note"}, {"flagged", true}});
  const json second = next_task(bo);
  ASSERT_EQ(second["report"], report);
  expect_blind(bo, second);
  bo.label(report, "pe_only");

  const json agreement = coder.get("/api/agreement");
  EXPECT_EQ(agreement["pairs"], 1);
  EXPECT_EQ(agreement["agreed"], 0);
  EXPECT_EQ(agreement["matrix"][3][1], 1);
  EXPECT_EQ(coder.get("/api/disputes")["items"][0]["entries"].size(), 2U);
  coder.post(url(report) + "/adjudication", {{"key", "abcdefgh"}, {"label", "other_dvt"}});
  EXPECT_EQ(coder.get("/api/disputes")["total"], 0);
  EXPECT_EQ(ana.get(url(report))["label"], "other_dvt");
}

TEST_F(Labelling, ProgressHasEstimatesFromTheValidationSampleAlone) {
  serve(numbered_reports(40), {{"validation_share", 0.5}});
  Client ana = browser("ana");
  EXPECT_EQ(ana.get("/api/progress")["accuracy"], nullptr);
  int blind = 0;
  json task = next_task(ana);
  for (int i = 0; i < 20; ++i) {
    blind += task["blind"] == true ? 1 : 0;
    task = ana.label(task["report"], true_label(task["report"]))["next"]["task"];
  }
  const json training = ana.wait_for_training();
  EXPECT_EQ(training["labels"], 20 - blind);
  EXPECT_EQ(training["pending"], 0);
  const json progress = ana.get("/api/progress");
  EXPECT_EQ(progress["labelled"], 20);
  EXPECT_EQ(progress["validation"], blind);
  EXPECT_EQ(progress["classes"][1]["predicted"], 20);
  EXPECT_EQ(progress["curve"].back()["labels"], 20 - blind);
  EXPECT_EQ(progress["stopping"]["stop"], false);
  EXPECT_LE(progress["prevalence"]["low"], 0.5);
  EXPECT_GE(progress["prevalence"]["high"], 0.5);
}

TEST_F(Labelling, TheChosenLearnerLearnsAConventionAndApplyingItListsTheChanges) {
  serve(numbered_reports(20), {{"learner", "svm"}, {"strategy", "margin"}});
  Client client = admin();
  const json rows = client.get("/api/reports?to=2025-01-08")["items"];
  ASSERT_EQ(rows.size(), 8U);
  for (const json& row : rows)
    client.label(row, row["predicted"] == "pe_only" ? "other_dvt" : "no_vte");
  EXPECT_THAT(client.wait_for_training()["model"].get<std::string>(), StartsWith("svm"));
  EXPECT_EQ(client.get("/api/application")["model"], nullptr);

  client.post("/api/application");
  EXPECT_EQ(client.wait_for_training()["error"], nullptr);
  const json applied = client.get("/api/application");
  EXPECT_EQ(applied["total"], 10);
  EXPECT_EQ(applied["items"][0]["before"], "pe_only");
  EXPECT_EQ(applied["items"][0]["after"], "other_dvt");

  json settings = client.get("/api/settings")["settings"];
  settings["learner"] = "oracle";
  EXPECT_EQ(client.send("PUT", "/api/settings", settings).status, 400);
}

TEST_F(Labelling, ReportsThatAnotherProgramImportsAreLearntFrom) {
  serve(numbered_reports(2));
  import("report_id,text,label\nx,No thrombus in the leg veins.,no_vte\n");
  Client ana = browser("ana");
  while (ana.get("/api/training")["labels"] == 0)
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  EXPECT_EQ(ana.get("/api/training")["labels"], 1);
}

TEST_F(Labelling, SearchFiltersAndSimilarReportsShareTheirWords) {
  serve(numbered_reports(10));
  Client ana = browser("ana");
  EXPECT_EQ(ana.get("/api/reports?q=lungs")["total"], 5);
  const json page = ana.get("/api/reports?class=pe_only&from=2025-01-03&limit=3");
  EXPECT_EQ(page["total"], 4);
  ASSERT_EQ(page["items"].size(), 3U);
  for (const char* query : {"limit=0", "offset=-1", "class=x", "flag=x", "from=soon"}) {
    EXPECT_EQ(ana.send("GET", std::string("/api/reports?") + query).status, 400) << query;
  }
  EXPECT_EQ(ana.send("GET", "/api/reports/999").status, 404);

  const json similar = ana.get(url(page["items"][0]) + "/similar");
  ASSERT_EQ(similar.size(), 9U);
  for (std::size_t i = 0; i < similar.size(); ++i) {
    EXPECT_EQ(similar[i]["report"]["predicted"], i < 4 ? "pe_only" : "no_vte");
  }
}

TEST_F(Labelling, ALaboratorysFeedIsPreviewedByItsResults) {
  start();
  const json preview =
      admin().send_bytes("POST", "/api/uploads?name=a.hl7", platelets("90")).value();
  EXPECT_EQ(preview["kind"], "measurements");
  EXPECT_EQ(preview["problem"], nullptr);
  EXPECT_THAT(preview["rows"].dump(), HasSubstr("Platelets"));
}

TEST_F(Labelling, AnUploadIsPreviewedImportedOnceAndThenRemoved) {
  start();
  Client client = admin();
  const std::string csv = "MRN,Accession,Words\np1,a1,No embolism \xb1 here.\n";
  EXPECT_EQ(client.send_bytes("POST", "/api/uploads?name=../a.csv", csv).status, 400);
  const json first = client.send_bytes("POST", "/api/uploads?name=a.csv", csv).value();
  EXPECT_THAT(first["problem"].get<std::string>(), StartsWith("a.csv"));

  const std::string upload = "/api/uploads/" + first["upload"].dump();
  json options{{"encoding", "windows-1252"}};
  EXPECT_EQ(client.post(upload + "/preview", options)["rows"][0][2], "No embolism ± here.");
  EXPECT_EQ(client.send("POST", upload + "/import", options).status, 422);
  options["columns"]["text"] = {"Words"};
  const json preview = client.post(upload + "/preview", options);
  EXPECT_EQ(preview["problem"], nullptr);
  EXPECT_EQ(preview["chosen"]["id"], "Accession");
  EXPECT_EQ(preview["chosen"]["time"], "none");

  EXPECT_EQ(browser("other", Role::admin).send("POST", upload + "/import", options).status, 404);
  EXPECT_EQ(client.post(upload + "/import", options)["added"], 1);
  EXPECT_EQ(client.get("/api/reports")["items"][0]["patient_id"], "p1");
  EXPECT_TRUE(std::filesystem::is_empty(path + "-transfers"));
}

TEST_F(Labelling, AnExportHasTextOnlyOnRequestAndIsLogged) {
  serve(numbered_reports(3));
  Client coder = browser("cy", Role::coder);
  EXPECT_THAT(coder.send("GET", "/api/export").body,
              AllOf(HasSubstr("\nr2,"), Not(HasSubstr("emboli"))));
  EXPECT_THAT(coder.send("GET", "/api/export?format=jsonl&text=true").body,
              HasSubstr("Acute emboli"));
  EXPECT_THAT(coder.send("GET", "/api/export?format=parquet").body, StartsWith("PAR1"));
  EXPECT_TRUE(std::filesystem::is_empty(path + "-transfers"));
  const json log = admin().get("/api/log?user=cy");
  EXPECT_EQ(log["total"], 3);
  EXPECT_EQ(log["items"][0]["action"], "export");
}

}  // namespace
}  // namespace clotscan::test
