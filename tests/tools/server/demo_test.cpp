// The mark of the demo's workspace. tests/web/demo.spec.ts runs the demo itself.
#include "models/risk/risk_model.h"
#include "tests/tools/server/served.h"
#include "tools/workspace/counts.h"
#include "tools/workspace/demo_mark.h"
#include "tools/workspace/risk_models.h"

namespace clotscan::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;
using testing::ThrowsMessage;

class DemoMark : public ServerTest {
 protected:
  DemoMark() { import(numbered_reports(4)); }

  workspace::Workspace marked() const {
    workspace::Workspace site(path);
    mark_as_demo(site);
    return site;
  }
};

TEST_F(DemoMark, IsOnThePagesTheSessionAndTheExportsOfTheDemoAlone) {
  const auto page = [&] { return Client(server->origin).send("GET", "/").body; };
  start();
  EXPECT_THAT(page(), AllOf(HasSubstr("<html"), Not(HasSubstr("data-demo"))));
  EXPECT_EQ(admin().get("/api/session")["demo"], false);
  EXPECT_THAT(output_of("clotscan export site.db"), StartsWith("report_id,"));
  server.reset();

  marked();
  start();
  EXPECT_THAT(page(), HasSubstr("data-demo"));
  for (int use = 0; use < 2; ++use) {
    const json link{{"secret", server->secret}};
    EXPECT_EQ(Client(server->origin).post("/api/session/link", link)["demo"], true);
  }
  EXPECT_THAT(output_of("clotscan export site.db"),
              AllOf(StartsWith("invented,report_id,"), HasSubstr("\ntrue,r3,")));
}

TEST_F(DemoMark, KeepsEveryKindOfRecordOut) {
  output_of("clotscan generate 5 --hospital h");
  workspace::Workspace site = marked();
  for (const char* file : {"reports", "encounters", "diagnoses", "measurements", "drug_orders"}) {
    const Outcome run = shell(fmt::format("clotscan import site.db h/{}.csv", file));
    EXPECT_EQ(run.exit_code, 1) << file;
    EXPECT_THAT(run.err, HasSubstr("takes no files")) << file;
  }
  // Before any file is read.
  folder.write("odd.csv", "a,b\n1,2\n");
  EXPECT_THAT(shell("clotscan import site.db odd.csv").err, HasSubstr("takes no files"));
  EXPECT_EQ(archive_size(site), 4);
  start();
  EXPECT_EQ(admin()
                .send_bytes("POST", "/api/uploads?name=r.csv", "text\nNo DVT.\n",
                            {{"Content-Type", "application/octet-stream"}})
                .status,
            409);
}

TEST_F(DemoMark, PairsInventedModelsWithTheDemoAndRealOnesWithOtherWorkspaces) {
  std::string table = "age,fall\n";
  for (int age = 30; age < 90; ++age) table += fmt::format("{},{}\n", age, age * 7 % 40);
  folder.write("t.csv", table);
  output_of(
      "clotscan risk train improvement t.csv --target fall --learner linear --keep age -o real");
  risk::RiskModel model = risk::RiskModel::from_bytes(read("real"), "real");
  model.demo_only = true;
  const workspace::RiskModelFile invented("invented", model.save());

  workspace::Workspace other(folder.path() / "other.db", {.create = true});
  EXPECT_THAT([&] { store_risk_model(other, {}, invented); },
              ThrowsMessage<InputError>(HasSubstr("invented patients")));
  workspace::Workspace site = marked();
  EXPECT_TRUE(store_risk_model(site, {}, invented).added);
  EXPECT_THAT(shell("clotscan import site.db real").err, HasSubstr("only its own models"));
  EXPECT_EQ(list_risk_models(site).size(), 1);
}

TEST_F(DemoMark, TheCommandReplacesNoFileAndLeavesNoneWhenItIsInterrupted) {
  EXPECT_THAT(shell("clotscan demo --keep site.db").err, HasSubstr("is there already"));
  // Its first line says that it is at work, and its folder is there by then.
  EXPECT_THAT(output_of("mkdir scratch; mkfifo messages; TMPDIR=scratch clotscan demo 2>messages & "
                        "{ read line; ls scratch | wc -l; kill $!; cat >/dev/null; } <messages; "
                        "wait $!; echo $?; ls scratch | wc -l"),
              "1\n143\n0\n");
}

}  // namespace
}  // namespace clotscan::test
