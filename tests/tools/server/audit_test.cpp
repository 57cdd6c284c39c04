// The coding audit through the API. Every reply is also checked against openapi.json.
#include "tests/tools/server/served.h"

namespace clotscan::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using workspace::Role;

class Audit : public ServerTest {
 protected:
  Audit() {
    import(
        "report_id,patient_id,encounter_id,time,text\n"
        "A,p1,e1,2025-01-06,Acute thrombus in the left popliteal vein.\n"
        "B,p2,e2,2025-02-01,No pulmonary embolism.\n");
    start();
  }

  static json upload(Client& client, const std::string& csv) {
    return client
        .send_bytes("POST", "/api/uploads?name=codes.csv", csv,
                    {{"Content-Type", "application/octet-stream"}})
        .value();
  }
};

TEST_F(Audit, AnUploadIsToldByItsColumnsOrByTheUser) {
  Client client = admin();
  EXPECT_EQ(client.get("/api/audit/totals")["has_diagnoses"], false);
  EXPECT_EQ(upload(client, "hadm_id,admittime\ne1,2025-01-05\n")["kind"], "encounters");

  const json odd = upload(client, "Fall,Schluessel\ne1,I10\n");
  const std::string address = fmt::format("/api/uploads/{}/", odd["upload"].get<int>());
  json options{{"kind", "diagnoses"}};
  EXPECT_THAT(client.post(address + "preview", options)["problem"].dump(), HasSubstr("-column"));
  options["diagnosis_columns"] = {{"encounter_id", "Fall"}, {"codes", {"Schluessel"}}};
  EXPECT_EQ(client.post(address + "import", options)["code_lists"]["added"], 1);
  EXPECT_EQ(client.get("/api/audit/totals")["summary"]["statuses"]["missed"], 1);
}

TEST_F(Audit, TwoCodersWorkThroughTheListAndAllOfItIsLogged) {
  import("encounter_id,code,poa\ne1,I10,\ne2,I26.99,Y\n");
  Client first = browser("first", Role::coder);
  Client second = browser("second", Role::coder);
  const json list = first.get("/api/audit/cases?status=needs_look&outcome=open");
  ASSERT_EQ(list["total"], 2);
  const json& missed = list["items"][0];
  const std::string address = fmt::format("/api/audit/cases/{}", missed["id"].get<int>());
  EXPECT_EQ(first.get(address)["reports"]["items"][0]["reading"]["label"], "proximal_dvt");

  const json entry{{"outcome", "queried"}, {"revision", missed["revision"]}, {"note", "Secret"}};
  const json saved = first.post(address + "/decisions?outcome=open", entry);
  EXPECT_EQ(saved["next"], list["items"][1]["id"]);
  EXPECT_EQ(second.send("POST", address + "/decisions", entry).status, 409);
  EXPECT_THAT(second.send("GET", "/api/export?kind=audit&outcome=queried").body,
              AllOf(HasSubstr("e1,p1,missed"), Not(HasSubstr("e2"))));
  first.post(fmt::format("/api/audit/decisions/{}/undo", saved["decision"]["id"].get<int>()));
  EXPECT_EQ(second.get("/api/audit/totals")["waiting"], 2);

  for (const char* query :
       {"status=lost", "outcome=maybe", "class=pe", "month=January", "month=2025-13"}) {
    EXPECT_EQ(first.send("GET", fmt::format("/api/audit/cases?{}", query)).status, 400) << query;
  }
  EXPECT_THAT(admin().get("/api/log").dump(),
              AllOf(HasSubstr("audit_list"), HasSubstr("audit_view"), HasSubstr("audit_queried"),
                    HasSubstr("audit_undo"), HasSubstr("audit, without text"),
                    Not(HasSubstr("Secret")), Not(HasSubstr("popliteal"))));
}

TEST_F(Audit, ASiteCanReplaceTheCodeTableAndGoBack) {
  import("encounter_id,code\ne1,I10\n");
  Client client = admin();
  const auto suggestion = [&] {
    return client.get("/api/audit/cases")["items"][0]["suggested"][0]["title"].dump();
  };
  std::string table = client.get("/api/audit/codes")["table"];
  const std::string word = "popliteal vein";
  for (std::size_t at = 0; (at = table.find(word, at)) != table.npos;) {
    table.replace(at, word.size(), "Kniekehle");
  }
  client.call("PUT", "/api/audit/codes", {{"edition", "icd10cm"}, {"table", table}});
  EXPECT_THAT(suggestion(), HasSubstr("Kniekehle"));
  EXPECT_EQ(client.send("PUT", "/api/audit/codes", {{"edition", "icd10"}, {"table", "?"}}).status,
            422);
  client.call("PUT", "/api/audit/codes", {{"edition", "icd10cm"}, {"table", ""}});
  EXPECT_THAT(suggestion(), HasSubstr(word));
}

TEST_F(Audit, ACoderFindsAPatientAndAnAdminChangesWhatAnEpisodeIs) {
  import("encounter_id,patient_id,admitted,discharged,code\ne1,p1,2025-01-02,2025-01-09,I10\n");
  Client coder = browser("coder", Role::coder);
  const json found = coder.post("/api/patients/find", {{"patient_id", "p1"}});
  const std::string address = fmt::format("/api/patients/{}", found["id"].get<int>());
  const json timeline = coder.get(address);
  EXPECT_EQ(timeline["encounters"][0]["status"], "missed");
  EXPECT_EQ(timeline["reports"][0]["clots"][0], "acute thrombus in the left popliteal vein");
  EXPECT_EQ(timeline["episodes"][0]["origin"], "hospital_onset");
  EXPECT_EQ(coder.send("POST", "/api/patients/find", {{"patient_id", "p7"}}).status, 404);
  EXPECT_EQ(coder.send("GET", "/api/patients/99").status, 404);

  json settings = coder.get("/api/episodes/settings");
  settings["onset_hours"] = 120;
  Client client = admin();
  EXPECT_EQ(client.call("PUT", "/api/episodes/settings", settings), settings);
  EXPECT_EQ(coder.get(address)["episodes"][0]["origin"], "present_on_admission");
  settings["episode_days"] = 3;
  EXPECT_EQ(client.send("PUT", "/api/episodes/settings", settings).status, 400);
}

}  // namespace
}  // namespace clotscan::test
