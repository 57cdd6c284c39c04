// A site's lexicon that is imported while the server runs.
#include <thread>

#include "tests/tools/server/served.h"

namespace clotscan::test {
namespace {

class NewLexicon : public ServerTest {
 protected:
  NewLexicon() {
    folder.write("a.csv", "report_id,text\na,Acute thrombus in the left popliteal vein.\n");
    output_of("clotscan import site.db a.csv");
    start();
  }

  void add_lexicon(std::string_view entries) {
    folder.write("site.txt", entries);
    output_of("clotscan import site.db a.csv --lexicon site.txt");
  }
};

TEST_F(NewLexicon, ReachesWhatTheServerClassifies) {
  Client boss = admin();
  boss.wait_for_training();
  const auto label = [&] {
    return boss.post("/api/classify",
                     {{"text", "Acute zorb in the left popliteal vein."}})["label"];
  };
  EXPECT_NE(label(), "proximal_dvt");
  add_lexicon("[thrombus]\nzorb\n");
  for (int tries = 0; tries < 200 && label() != "proximal_dvt"; ++tries)
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  EXPECT_EQ(label(), "proximal_dvt");
}

TEST_F(NewLexicon, LeavesNoCorrectionThatCannotBeSentBack) {
  Client ana = browser("ana");
  const json task = ana.post("/api/queue/next")["task"];
  json correction{{"side", "right"}};
  for (const char* name : {"start", "end", "vessel", "acuity"})
    correction[name] = task["reading"]["findings"][0][name];
  ana.label(task["report"], "proximal_dvt", {{"corrections", {correction}}});
  add_lexicon("[ignore]\nthrombus | acute thrombus\n");
  EXPECT_EQ(ana.get("/api/reports/1")["own"]["corrections"], json::array());
}

}  // namespace
}  // namespace clotscan::test
