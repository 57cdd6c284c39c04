// Worked histories, through `surveil` and through the API.
#include "tests/tools/server/served.h"

namespace clotscan::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

// p1: a clot with two follow-up scans, and later one in the other leg. p2 and p3: readmitted with a
// PE on days 89 and 91. p4: a PE in May, when nobody is admitted. p5: never admitted. p6: a chronic
// clot. p7: a code without imaging.
constexpr std::string_view worked_reports = R"(report_id,patient_id,time,text
r0,p0,2024-01-01 09:00,No pulmonary embolism.
r1,p1,2024-01-10 09:00,Acute thrombus in the left popliteal vein.
r2,p1,2024-01-15 09:00,Persistent thrombus in the left popliteal vein.
r3,p1,2024-02-02 09:00,Thrombus in the left popliteal vein is unchanged.
r4,p1,2024-03-01 09:00,Acute thrombus in the right femoral vein.
r5,p2,2024-04-08 12:00,Acute pulmonary embolism.
r6,p3,2024-04-10 12:00,Acute pulmonary embolism.
r7,p4,2024-05-10 09:00,Acute pulmonary embolism.
r8,p5,2024-03-05 09:00,Acute thrombus in the left peroneal vein.
r9,p6,2024-03-04 09:00,Chronic thrombus in the right femoral vein.
r10,p0,2024-06-30 09:00,No deep vein thrombosis.
)";
constexpr std::string_view worked_stays = R"(encounter_id,patient_id,admitted,discharged,ward
e1,p1,2024-01-05 08:00,2024-01-20 10:00,East
e2,p2,2024-01-02 08:00,2024-01-10 10:00,=West
e3,p2,2024-04-08 08:00,2024-04-12 10:00,East
e4,p3,2024-01-02 08:00,2024-01-10 10:00,=West
e5,p3,2024-04-10 08:00,2024-04-14 10:00,East
e6,p4,2024-04-20 08:00,2024-04-25 10:00,East
e7,p6,2024-03-03 08:00,2024-03-09 10:00,=West
e8,p7,2024-02-03 08:00,2024-02-09 10:00,East
)";
constexpr std::string_view worked_codes = R"(encounter_id,code,poa
e1,I82.432,N
e2,I10,Y
e3,I26.99,Y
e4,I10,Y
e5,I10,Y
e6,I10,Y
e7,I10,Y
e8,I26.99,Y
)";

class Surveillance : public ServerTest {
 protected:
  // Other patients bring each month but May to 100 admissions. June's have no codes yet.
  Surveillance() {
    std::string stays(worked_stays);
    std::string codes(worked_codes);
    for (const auto& [month, count] : {std::pair(1, 97), {2, 99}, {3, 99}, {4, 97}, {6, 100}}) {
      for (int i = 0; i < count; ++i) {
        stays += fmt::format("f{0}-{1},q{0}-{1},2024-0{0}-{2:02} 08:00,2024-0{0}-{2:02} 20:00,\n",
                             month, i, i % 28 + 1);
        if (month != 6) codes += fmt::format("f{}-{},I10,Y\n", month, i);
      }
    }
    folder.write("r.csv", worked_reports);
    folder.write("e.csv", stays);
    folder.write("d.csv", codes);
    output_of("clotscan import site.db r.csv e.csv d.csv");
  }

  // The columns that `cut` picks, without their names.
  std::string table(std::string_view options, std::string_view columns) const {
    return output_of(
        fmt::format("clotscan surveil site.db {} -o t.csv && tail -n +2 t.csv | cut -d, -f{}",
                    options, columns));
  }
};

TEST_F(Surveillance, WorkedHistoriesGiveTheirEpisodes) {
  EXPECT_EQ(table("", "1,3,5,6,10,13"),
            "p1,proximal_dvt,hospital_onset,true,e1,3\n"
            "p1,proximal_dvt,hospital_associated,true,e1,1\n"
            "p6,proximal_dvt,chronic,false,e7,1\n"
            "p5,distal_dvt,community,true,,1\n"
            "p2,pe_only,hospital_associated,true,e2,1\n"
            "p3,pe_only,present_on_admission,true,e5,1\n"
            "p4,pe_only,hospital_associated,true,e6,1\n");
  EXPECT_EQ(table("--what patients", "1,2,7"),
            "p1,r1,2\np6,r9,1\np5,r8,1\np2,r5,1\np3,r6,1\np4,r7,1\n");
  // The second clot of p1 does not become a first one.
  EXPECT_EQ(table("--what patients --from 2024-03 --class proximal_dvt", "1"), "p6\n");
  EXPECT_EQ(table("--what stays --codes vte", "1,7-9"),
            "e1,proximal_dvt,hospital_onset,2\n"
            "e8,pe_only,present_on_admission,0\n"
            "e3,pe_only,hospital_associated,1\n");
}

TEST_F(Surveillance, WorkedHistoriesGiveTheirRates) {
  EXPECT_EQ(table("--what rates", "1-6,9,12,14,21"),
            "2024-01,100,1,10,0.253,55.716,10,complete,8,0\n"
            "2024-02,100,0,0,0,36.889,10,complete,8,0\n"
            "2024-03,100,1,10,0.253,55.716,0,complete,8,1\n"
            "2024-04,100,2,20,2.422,72.247,10,complete,8,0\n"
            "2024-05,0,1,,,,,complete,,0\n"
            "2024-06,100,0,0,0,36.889,,missing,8,0\n");
  EXPECT_EQ(table("--what wards", "1-4"), ",492,0,0\n'=West,3,1,333.333\nEast,5,4,800\n");
  EXPECT_EQ(table("--what classes --origin acquired", "1,3,8"), "pe_only,2,1\nproximal_dvt,2,1\n");
}

TEST_F(Surveillance, ACorrectedReportAndAChangedWindowMoveTheRates) {
  const auto april = [&](std::string_view more) {
    return table(fmt::format("--what rates --from 2024-04 --to 2024-04 {}", more), "3,19,20");
  };
  EXPECT_EQ(april("--set discharge_days=91"), "2,2,0\n");
  EXPECT_THAT(shell("clotscan surveil site.db").err, HasSubstr("discharge_days=91"));
  folder.write("fix.csv", "report_id,patient_id,time,text\nr6,p3,2024-04-10 12:00,No embolism.\n");
  output_of("clotscan import site.db fix.csv");
  EXPECT_EQ(april(""), "1,1,0\n");
}

TEST_F(Surveillance, TheHtmlFileNamesNobodyAndHidesSmallCounts) {
  EXPECT_EQ(output_of("clotscan surveil site.db -o totals.html"), "");
  const std::string page = read("totals.html");
  const std::size_t start = page.find(R"({"kind":"surveillance")");
  const std::string data = page.substr(start, page.find("</script>", start) - start);
  EXPECT_THAT(data, Not(testing::ContainsRegex(R"("[per][0-9]|2024-..-|thrombus)")));
  const json rates = json::parse(data)["rates"];
  EXPECT_EQ(rates["total"]["episodes"], 5);
  for (const char* part : {"months", "classes", "wards", "origins"}) {
    for (const json& row : rates[part]) {
      for (const char* count : {"admissions", "episodes", "by_codes"}) {
        EXPECT_TRUE(row[count].is_null() || row[count] == 0 || row[count] >= 5) << row;
      }
    }
  }
}

TEST_F(Surveillance, AWrongCallIsExplainedAndChangesNothing) {
  for (const auto& [options, words] : {std::pair("--from 2024-13", "written as 2025-01"),
                                       {"--from 2024-05 --to 2024-04", "swap"},
                                       {"--what rates --coding missed", "only with"},
                                       {"--set onset_hours=1,days=3", "discharge_days=90"},
                                       {"--set onset_hours=1.5", "whole number"},
                                       {"--report site.db", "is a workspace"}}) {
    const Outcome run = shell(fmt::format("clotscan surveil site.db {}", options));
    EXPECT_EQ(run.exit_code, 2) << options;
    EXPECT_THAT(run.err, HasSubstr(words));
  }
  EXPECT_THAT(shell("clotscan surveil site.db").err, HasSubstr("onset_hours=48"));
}

TEST_F(Surveillance, EachFigureIsTheLengthOfTheListBehindIt) {
  start();
  Client client = admin();
  const json overview = client.get("/api/overview");
  const auto listed = [&](const std::string& list) { return client.get("/api/" + list)["total"]; };
  const auto check = [&](const json& row, const std::string& filter) {
    EXPECT_EQ(listed("episodes?counts=true&" + filter), row["episodes"]) << filter;
    EXPECT_EQ(listed("stays?codes=vte&" + filter), row["by_codes"]) << filter;
    EXPECT_EQ(listed("episodes?counts=true&coding=captured&" + filter), row["capture"]["coded"]);
  };
  const json& rates = overview["rates"];
  ASSERT_EQ(rates["months"].size(), 6);
  for (const json& row : rates["months"]) {
    const std::string month = fmt::format("from={0}&to={0}", row["name"].get<std::string>());
    check(row, "origin=admitted&" + month);
    EXPECT_EQ(listed("stays?" + month), row["admissions"]);
  }
  for (const json& row : rates["origins"]) check(row, "origin=" + row["name"].get<std::string>());
  check(rates["acquired"], "origin=acquired");
  check(rates["classes"][0], "origin=admitted&class=pe_only");
  check(rates["wards"][2], "origin=admitted&ward=East");
  EXPECT_EQ(listed("stays?ward=(none)"), 492);
  EXPECT_EQ(listed("episodes?counts=false"), rates["left_out"]);
  EXPECT_EQ(overview["choices"]["wards"], json({"(none)", "=West", "East"}));

  const json audit = client.get("/api/audit/totals");
  EXPECT_EQ(overview["audit_capture"]["share"]["value"], audit["summary"]["capture"]["rate"]);
  EXPECT_EQ(overview["waiting"]["audit_cases"], audit["waiting"]);
}

TEST_F(Surveillance, ALabelShowsOnTheNextLoadAndListsAreLogged) {
  start();
  Client client = admin();
  const json newest = client.get("/api/episodes?limit=1")["items"][0];
  EXPECT_EQ(newest["patient_id"], "p4");
  client.label({{"id", newest["report"]}}, "no_vte");
  EXPECT_EQ(client.get("/api/overview")["rates"]["total"]["episodes"], 4);

  EXPECT_EQ(client.get("/api/stays?codes=vte&offset=2")["items"][0]["encounter_id"], "e1");
  EXPECT_THAT(client.send("GET", "/api/overview/export?table=episodes&ward=%3DWest").body,
              AllOf(HasSubstr("p2,"), HasSubstr("'=West"), Not(HasSubstr("p1,"))));
  EXPECT_THAT(client.get("/api/log").dump(),
              AllOf(HasSubstr("patient p4"), HasSubstr("encounter e1"),
                    HasSubstr("surveillance: episodes")));
  EXPECT_EQ(client.send("GET", "/api/episodes?origin=ours").status, 400);
}

TEST_F(Surveillance, AMistypedYearDoesNotMoveThePeriod) {
  folder.write("typo.csv", "report_id,patient_id,time,text\nr99,p9,2204-06-01,No embolism.\n");
  output_of("clotscan import site.db typo.csv");
  EXPECT_EQ(table("--what rates --from 2024-06", "1"), "2024-06\n");
}

using SurveilCommand = ProgramTest;

// The demo has 129 admissions, with dates shifted into the next century, and no reports. 13
// have a code under 415.1 or 451 to 453, two of them only for a superficial or migrating phlebitis.
TEST_F(SurveilCommand, MimicsAdmissionsHaveARateByCodesAndAreMarkedAsWithoutReports) {
  const auto demo = shared_path("tables/mimic3_demo");
  if (!std::filesystem::exists(demo)) GTEST_SKIP() << "no shared data";
  output_of(fmt::format("clotscan import m.db '{0}/admissions.csv.gz' '{0}/diagnoses_icd.csv.gz'",
                        demo.string()));
  const Outcome run = shell("clotscan surveil m.db --what rates --report m.html");
  EXPECT_THAT(run.err, AllOf(HasSubstr(": 129\n"), HasSubstr("VTE code: 11, 85.3 per"),
                             HasSubstr("too low")));
  EXPECT_THAT(run.out,
              AllOf(HasSubstr("no_reports"), Not(HasSubstr("nan")), Not(HasSubstr("inf"))));
  EXPECT_TRUE(is_owner_only("m.html"));
}

}  // namespace
}  // namespace clotscan::test
