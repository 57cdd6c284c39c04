// Episodes and stays as a workspace stores them, and the patient's timeline.
#include "corpora/rng.h"
#include "tests/tools/workspace/site.h"
#include "tools/workspace/access_log.h"
#include "tools/workspace/decisions.h"
#include "tools/workspace/derive.h"
#include "tools/workspace/episode_settings.h"
#include "tools/workspace/storage/database.h"
#include "tools/workspace/timeline.h"

namespace clotscan::workspace {
namespace {

std::vector<std::string> episodes_of(Workspace& site) {
  derive(site);
  return site.database().column<std::string>(
      "SELECT concat_ws(' ', patient_id, nullif(month, ''), label, origin, nullif(ward, ''), "
      "coding, reports) FROM episodes AS e LEFT JOIN patients AS p ON p.id = e.patient ORDER BY 1");
}

class Episodes : public Site {
 protected:
  void import_history() {
    import(
        "report_id,patient_id,encounter_id,time,text\n"
        "A,p1,e1,2025-01-06 08:42,Acute thrombus in the left popliteal vein.\n"
        "B,p1,,2025-02-01,Thrombus in the left popliteal vein.\n"
        "C,p2,e3,2025-04-04,Acute saddle pulmonary embolus.\n");
    import(
        "encounter_id,patient_id,admitted,discharged,ward\n"
        "e1,p1,2025-01-01,2025-01-09,4B\ne2,p2,2025-01-01,2025-01-05,ICU\n"
        "e3,p2,2025-04-04,2025-04-09,4B\n");
    import("encounter_id,code,poa\ne1,I10,Y\ne3,I26.92,Y\n");
  }

  std::vector<std::string> episodes() { return episodes_of(site); }
  std::vector<std::string> stays() {
    return site.database().column<std::string>(
        "SELECT concat_ws(' ', encounter, month, ward, code_label, code_origin) FROM stays "
        "ORDER BY 1");
  }
};

TEST_F(Episodes, FollowImportsLabelsAndCorrections) {
  import_history();
  const std::string second = "p2 2025-04 pe_only hospital_associated ICU coded 1";
  EXPECT_THAT(episodes(),
              ElementsAre("p1 2025-01 proximal_dvt hospital_onset 4B missed 2", second));
  EXPECT_THAT(stays(), ElementsAre("e1 2025-01 4B", "e2 2025-01 ICU",
                                   "e3 2025-04 4B pe_only hospital_associated"));
  label(ann, report_a, Label::no_vte);
  EXPECT_THAT(episodes(),
              ElementsAre("p1 2025-02 proximal_dvt hospital_associated 4B no_code_data 1", second));
  import("report_id,text\nB,Correction: no thrombus in the left popliteal vein.\n");
  EXPECT_THAT(episodes(), ElementsAre(second));
  import("encounter_id,patient_id,admitted,setting\ne2,p2,2025-01-01,outpatient\n");
  EXPECT_THAT(episodes(), ElementsAre("p2 2025-04 pe_only present_on_admission 4B coded 1"));
  EXPECT_EQ(stays().size(), 2);
}

TEST_F(Episodes, AreDerivedAgainWhenTheSettingsChange) {
  import_history();
  const surveillance::EpisodeSettings shorter{.episode_days = 20, .discharge_days = 88};
  write_episode_settings(site, eve, shorter);
  EXPECT_EQ(read_episode_settings(site), shorter);
  EXPECT_EQ(stays().back(), "e3 2025-04 4B pe_only present_on_admission");
  EXPECT_EQ(episodes().size(), 3);
  EXPECT_EQ(read_log(site, {.action = "episode_settings"}, {}).total, 1);
  expect_refusal<UsageError>([&] { write_episode_settings(site, eve, {.onset_hours = -1}); },
                             {"hours"});
}

TEST_F(Episodes, AppearWithReportsAloneAndNoneIsDropped) {
  import(
      "report_id,patient_id,time,text\n"
      "A,p1,2025-01-06,Acute PE.\nB,,2025-01-06,Acute PE.\nC,p3,,Acute PE.\nD,p4,2025-01-06,No "
      "PE.\n");
  EXPECT_THAT(episodes(), ElementsAre("2025-01 pe_only unplaced no_code_data 1",
                                      "p1 2025-01 pe_only community no_code_data 1",
                                      "p3 pe_only unplaced no_code_data 1"));
  EXPECT_EQ(list_cases(site, {}, {}, {}).total, 0);
  label(ann, report_a, Label::no_vte);
  label(ann, report_b, Label::no_vte);
  label(ann, ReportKey{4}, Label::pe_only);
  EXPECT_THAT(episodes(), ElementsAre(HasSubstr("p3"), HasSubstr("p4")));
  EXPECT_EQ(view_timeline(site, eve, find_patient(site, "p1")).reports.total, 1);
}

TEST_F(Episodes, EndWithAClearScanThatComesInLater) {
  import("report_id,patient_id,time,text\nA,p1,2025-01-06,Acute PE.\nB,p1,2025-03-06,Acute PE.\n");
  EXPECT_EQ(episodes().size(), 1);
  import("report_id,patient_id,time,text\nC,p1,2025-02-06,No pulmonary embolism.\n");
  EXPECT_EQ(episodes().size(), 2);
}

TEST_F(Episodes, OfTwoPatientsWhoShareAnEncounterStayApart) {
  import_history();
  import("report_id,patient_id,encounter_id,time,text\nD,p9,e1,2025-01-07,Acute PE.\n");
  EXPECT_THAT(episodes(), ElementsAre(HasSubstr("p1 2025-01 proximal_dvt"), HasSubstr("p2"),
                                      "p9 2025-01 pe_only community no_code_data 1"));
  EXPECT_EQ(view_timeline(site, eve, find_patient(site, "p1")).reports.total, 2);
  EXPECT_EQ(view_timeline(site, eve, find_patient(site, "p9")).encounters.total, 0);
}

TEST_F(Episodes, TheTimelineHasTheCodersDecisionAndIsLogged) {
  import_history();
  const AuditCase missed = list_cases(site, {}, {.status = audit::Status::missed}, {}).items.at(0);
  decide(site, eve, {missed.id, missed.revision, Outcome::confirmed});
  const Timeline timeline = view_timeline(site, ben, find_patient(site, "p1"));
  EXPECT_EQ(timeline.encounters.items.at(0).audit.suggested.at(0).code, "I82.432");
  const TimelineEpisode& episode = timeline.episodes.items.at(0);
  EXPECT_THAT(episode.reports, ElementsAre(report_a, report_b));
  EXPECT_EQ(episode.audit_case, missed.id);
  EXPECT_EQ(episode.outcome, Outcome::confirmed);
  EXPECT_EQ(read_log(site, {.user = ben}, {}).items.at(0).detail, "patient p1");
  for (const char* id : {"p7", ""})
    expect_refusal<NotFoundError>([&] { find_patient(site, id); }, {"patient ID"});
}

// One import of one row, with few enough IDs that the rows often meet.
std::string any_file(Rng& rng, bool reports_only) {
  const auto one_of = [&](std::initializer_list<const char*> values) {
    return std::string(values.begin()[rng.below(values.size())]);
  };
  const std::string patient = one_of({"1", "2", "3", "", ""});
  const std::string day = one_of({"2025-01-02", "2025-01-20", "2025-02-20"});
  const std::string encounter = one_of({"1", "01", "2", "3"});
  const auto kind = reports_only ? 0 : rng.below(4);
  if (kind < 2) {
    const std::string id = one_of({"A", "B", "C", "D"});
    const std::string named = one_of({encounter.c_str(), ""});
    return fmt::format("report_id,patient_id,encounter_id,time,text\n{},{},{},{},{}\n", id, patient,
                       named, day, one_of({"Acute PE.", "No PE.", "Acute left femoral DVT."}));
  }
  if (kind == 2) {
    return fmt::format("encounter_id,patient_id,admitted,discharged\n{0},{1},{2},{2}\n", encounter,
                       patient, day);
  }
  return fmt::format("encounter_id,patient_id,code\n{},{},{}\n", encounter, patient,
                     one_of({"I10", "I26.99"}));
}

// One long walk, since a workspace for each of RapidCheck's trials would take too long.
TEST_F(Episodes, DerivedChangeByChangeAreThoseDerivedAnew) {
  Rng rng(1);
  for (int round = 0; round < 16; ++round) {
    for (int step = 0; step < 2; ++step) import(any_file(rng, round < 8), {.replace_codes = true});
    const auto stepwise = std::pair(episodes(), stays());
    site.database().run_script(
        "DELETE FROM episodes; DELETE FROM stays; INSERT INTO stale (due, patient, encounter, "
        "report) "
        "SELECT 0, patient, encounter, key FROM current_reports UNION ALL "
        "SELECT 0, patient, encounter, NULL FROM current_encounters");
    derive(site);
    ASSERT_EQ(stepwise, std::pair(episodes(), stays())) << "round " << round;
  }
  EXPECT_THAT(episodes(), Not(IsEmpty()));
}

}  // namespace
}  // namespace clotscan::workspace
