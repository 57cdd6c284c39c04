// Encounters and diagnoses in a workspace, and the audit that follows them.
#include <filesystem>
#include <set>

#include "corpora/rng.h"
#include "tests/tools/workspace/site.h"
#include "tools/workspace/access_log.h"
#include "tools/workspace/apply.h"
#include "tools/workspace/decisions.h"
#include "tools/workspace/derive.h"
#include "tools/workspace/storage/database.h"

namespace clotscan::workspace {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::UnorderedElementsAre;

constexpr std::string_view scans =
    "report_id,patient_id,encounter_id,time,modality,text\n"
    "A,p1,e1,2025-01-06 08:42,US,Acute thrombus in the left popliteal vein.\n"
    "B,p2,e2,2025-02-01,CT,No pulmonary embolism.\n"
    "C,p3,e3,2025-03-15 23:59,CT,Acute saddle pulmonary embolus.\n";
constexpr std::string_view codes = "encounter_id,code\ne1,I10\ne2,I26.99\ne3,I26.92\n";

std::vector<AuditCase> cases_of(Workspace& site, const WorklistFilter& filter = {}) {
  return list_cases(site, {}, filter, {.limit = longest_page}).items;
}

// "e1 missed", as the list's stored row and the case itself both have it.
std::vector<std::string> statuses_of(Workspace& site) {
  std::vector<std::string> lines;
  for (const audit::Status status : audit::all_statuses) {
    if (status == audit::Status::no_vte) continue;
    for (const AuditCase& one : cases_of(site, {.status = status})) {
      EXPECT_EQ(one.audit.status, status);
      lines.push_back(fmt::format(
          "{} {}", one.encounter.id.empty() ? one.report_id : one.encounter.id, name(status)));
    }
  }
  std::ranges::sort(lines);
  return lines;
}

class Audited : public Site {
 protected:
  Audited() {
    import(scans);
    import(codes);
  }

  AuditCase at(std::string_view encounter) {
    for (AuditCase& one : cases_of(site)) {
      if (one.encounter.id == encounter) return one;
    }
    throw NotFoundError("no case");
  }

  Decision decide_on(const AuditCase& one, Outcome outcome, UserId user) {
    return decide(site, user, {one.id, one.revision, outcome, "Because."});
  }

  std::vector<std::string> statuses() { return statuses_of(site); }
  std::size_t waiting() { return total_audit(site).waiting; }
};

TEST_F(Audited, TheMissedAcuteClotComesFirstWithItsEvidenceAndCode) {
  EXPECT_THAT(statuses(), ElementsAre("e1 missed", "e2 unsupported", "e3 coded"));
  const auto list = cases_of(site, {.needs_look = true});
  ASSERT_EQ(list.size(), 2);
  EXPECT_EQ(list[0].audit.evidence, "Acute thrombus in the left popliteal vein.");
  EXPECT_EQ(list[0].audit.suggested.at(0).code, "I82.432");
  EXPECT_EQ(next_case(site, {.needs_look = true}, list[0].id), list[1].id);
  EXPECT_EQ(next_case(site, {.needs_look = true}, list[1].id), list[0].id);
  EXPECT_EQ(next_case(site, {.month = "2025-01"}, list[0].id), std::nullopt);
  EXPECT_EQ(cases_of(site, {.label = Label::pe_only}).at(0).encounter.id, "e3");

  const AuditTotals totals = total_audit(site);
  EXPECT_EQ(totals.summary.capture.hits, 1);
  EXPECT_EQ(totals.summary.capture.trials, 2);
  EXPECT_THAT(totals.months, ElementsAre("2025-03", "2025-02", "2025-01"));
}

TEST_F(Audited, AReportOfAnotherPatientIsPointedOut) {
  const auto warning = Contains(HasSubstr("different patient IDs"));
  EXPECT_THAT(at("e1").audit.reasons, testing::Not(warning));
  import("encounter_id,patient_id,admitted\ne1,p9,2025-01-05\n");
  EXPECT_THAT(at("e1").audit.reasons, warning);
}

TEST_F(Site, CodesInEAndVLeaveAStayInIcd9) {
  import(scans);
  import("encounter_id,code\ne1,V58.61\ne1,401.9\ne1,E849.7\n");
  EXPECT_EQ(cases_of(site).at(0).audit.suggested.at(0).code, "453.41");
}

TEST_F(Audited, TheSameFilesAgainWriteNoRow) {
  constexpr std::string_view stays =
      "encounter_id,patient_id,admitted,discharged,ward\n"
      "e1,p1,2025-01-05,2025-01-07,ICU\ne1,p1,2025-01-07,2025-01-09,4B\n";
  EXPECT_EQ(import(stays).encounters, Tally{.added = 1});
  EXPECT_EQ(to_string(*at("e1").encounter.admitted), "2025-01-05");
  EXPECT_EQ(to_string(*at("e1").encounter.discharged), "2025-01-09");
  const auto marks = [&] {
    return site.database().value("SELECT seq FROM sqlite_sequence WHERE name = 'stale'");
  };
  const std::int64_t before = marks();
  EXPECT_EQ(import(stays).encounters, Tally{.unchanged = 1});
  EXPECT_EQ(import(codes).code_lists, Tally{.unchanged = 3});
  EXPECT_EQ(import("encounter_id,admitted,ward\ne1,,\n").encounters, Tally{.unchanged = 1});
  import(scans);
  apply_model(site, {}, std::nullopt);
  EXPECT_EQ(marks(), before);
}

TEST_F(Audited, ACodeThatAFileLeavesOutGoesOnlyWhenAsked) {
  constexpr std::string_view partial = "encounter_id,code\ne3,E11.9\n";
  const ImportSummary added = import(partial);
  EXPECT_EQ(added.codes_kept, 1);
  EXPECT_THAT(added.notes, ElementsAre(HasSubstr("--replace-codes")));
  EXPECT_THAT(statuses(), Contains("e3 coded"));

  EXPECT_EQ(import(partial, {.replace_codes = true}).codes_removed, 1);
  EXPECT_THAT(statuses(), ElementsAre("e1 missed", "e2 unsupported", "e3 missed"));
}

TEST_F(Audited, AListThatIsSplitOverFilesReplacesAsOne) {
  import_files(site, {},
               {folder.write("1.csv", "encounter_id,code\ne1,I82.432\n"),
                folder.write("2.csv", "encounter_id,code\ne1,E11.9\n")},
               {.replace_codes = true});
  EXPECT_THAT(statuses(), Contains("e1 coded"));
}

TEST_F(Audited, AFlagIsCorrectedButNotErased) {
  import("encounter_id,code,poa\ne3,I26.92,Y\n");
  import("encounter_id,code,poa\ne3,I26.92,N\n");
  EXPECT_EQ(import(codes).code_lists, Tally{.unchanged = 3});
  ASSERT_EQ(at("e3").audit.recorded.size(), 1);
  EXPECT_EQ(at("e3").audit.recorded[0].poa, Poa::no);
}

TEST_F(Audited, AnImportThatFailsChangesNothing) {
  import("encounter_id,patient_id,admitted\ne1,p1,2025-01-05\n");
  const std::vector<std::string> files{
      folder.write("stays.csv", "encounter_id,patient_id,admitted\ne1,p1,2025-01-01\n"),
      folder.write("codes.csv", "encounter_id,code\ne1,I82.432\n"),
      folder.write("shared.csv", "encounter_id,patient_id,code\ne7,p1,I10\ne7,p2,I10\n")};
  expect_refusal(
      [&] { import_files(site, {}, files, {.codes = CodeSettings{.edition = Edition::icd10}}); },
      {"shared.csv, row 3", "another patient"});
  import(three_reports);
  EXPECT_EQ(to_string(*at("e1").encounter.admitted), "2025-01-05");
  EXPECT_EQ(at("e1").audit.status, audit::Status::missed);
  EXPECT_EQ(read_code_settings(site), CodeSettings{});
  EXPECT_EQ(site.database().value("SELECT count(*) FROM encounters"), 1);
}

TEST_F(Audited, AnImportIsOutOfSightAndLetsPeopleWorkUntilItEnds) {
  Workspace other(path);
  bool looked = false;
  const auto look = [&](std::size_t, const Progress&) {
    save(other, ann, {.report = report_b, .label = Label::no_vte});
    EXPECT_THAT(statuses_of(other), ElementsAre("e1 missed", "e2 unsupported", "e3 coded"));
    EXPECT_EQ(cases_of(other).at(0).encounter.admitted, std::nullopt);
    looked = true;
  };
  import_files(site, {},
               {folder.write("stays.csv", "encounter_id,admitted\ne1,2025-01-01\n"),
                folder.write("new.csv", "report_id,encounter_id,text\nD,e2,Acute PE.\n")},
               {.on_progress = look});
  EXPECT_TRUE(looked);
  EXPECT_THAT(statuses(), Contains("e2 coded"));
  EXPECT_NE(at("e1").encounter.admitted, std::nullopt);
}

TEST_F(Audited, ALabelItsUndoingAndACorrectionAllReachTheAudit) {
  const EventId answer = label(ann, report_a, Label::no_vte).event.id;
  EXPECT_THAT(statuses(), ElementsAre("e2 unsupported", "e3 coded"));
  undo(site, ann, answer);
  EXPECT_THAT(statuses(), Contains("e1 missed"));

  import("encounter_id,code\ne1,I82.431\n");
  EXPECT_THAT(statuses(), Contains("e1 mismatch"));
  std::vector<nlp::Finding> findings = view(report_a).classification.reading.findings;
  findings.at(0).side = nlp::Side::right;
  save(site, ann, {.report = report_a, .label = Label::proximal_dvt, .findings = findings});
  EXPECT_THAT(statuses(), Contains("e1 coded"));
}

TEST_F(Audited, ApplyingAClassifierReachesTheAudit) {
  import("report_id,encounter_id,text\nD,e2,Acute glorp in the pulmonary arteries.\n");
  EXPECT_THAT(statuses(), Contains("e2 unsupported"));
  set_site_lexicons(site, {}, {"[thrombus]\nglorp\n"});
  apply_model(site, {}, std::nullopt);
  EXPECT_THAT(statuses(), Contains("e2 coded"));
}

TEST_F(Audited, AReportThatMovesOrIsCorrectedLeavesItsOldEncounter) {
  import("report_id,encounter_id,text\nA,e4,Acute thrombus in the left popliteal vein.\n");
  EXPECT_THAT(statuses(), ElementsAre("e2 unsupported", "e3 coded", "e4 no_code_data"));
  import("report_id,text\nC,No pulmonary embolism.\n");
  EXPECT_THAT(statuses(), Contains("e3 unsupported"));
}

TEST_F(Audited, AnUnjoinedReportIsListedUntilItsStayComes) {
  import("report_id,patient_id,time,text\nD,0044,2025-04-02,Acute PE.\nE,,,No DVT.\n");
  EXPECT_THAT(statuses(), AllOf(Contains("D unjoined"), Contains("E unjoined")));
  import("encounter_id,patient_id,admitted,discharged,dx1\n007,44.0,2025-04-01,2025-04-05,I10\n");
  EXPECT_THAT(statuses(),
              ElementsAre("007 missed", "E unjoined", "e1 missed", "e2 unsupported", "e3 coded"));
  import("encounter_id,code\n7,I26.99\n");
  EXPECT_THAT(statuses(), Contains("007 coded"));
}

TEST_F(Audited, ManyUnjoinedReportsOfOnePatientAreEachListed) {
  std::string csv = "report_id,patient_id,text\n";
  for (int i = 0; i < 150; ++i) csv += fmt::format("R{},anon,No PE.\n", i);
  import(csv);
  std::set<std::string> ids;
  for (const AuditCase& one : cases_of(site, {.status = audit::Status::unjoined})) {
    ids.insert(one.report_id);
  }
  EXPECT_EQ(ids.size(), 150);
  EXPECT_EQ(waiting(), 2);
}

TEST_F(Site, DiagnosesThatShareNoEncounterWithTheReportsAreNoted) {
  import(scans);
  EXPECT_THAT(import("encounter_id,code\nH-001,I10\n").notes,
              ElementsAre(HasSubstr("a9 and A-999")));
  EXPECT_THAT(import(codes).notes, IsEmpty());
}

TEST_F(Audited, AnotherEditionOrTableAuditsAgain) {
  import("encounter_id,code\ne1,I80.2\n");
  write_code_settings(site, eve, {.edition = Edition::icd10});
  EXPECT_EQ(at("e1").audit.suggested.at(0).code, "I80.2");
  EXPECT_THAT(statuses(), Contains("e1 coded"));

  expect_refusal([&] { write_code_settings(site, eve, {.table = "no such table\n"}); },
                 {"the code table"});
  EXPECT_EQ(read_code_settings(site).edition, Edition::icd10);
}

TEST_F(Audited, ADecisionSurvivesImportsAndReopensOnlyOnNewEvidence) {
  decide_on(at("e1"), Outcome::dismissed, eve);
  import(scans);
  import("encounter_id,code\ne1,E11.9\n");
  import("report_id,encounter_id,text\nD,e1,No pulmonary embolism.\n");
  EXPECT_EQ(at("e1").outcome, Outcome::dismissed);
  EXPECT_EQ(waiting(), 1);

  import("report_id,encounter_id,text\nE,e1,Acute pulmonary embolism.\n");
  const AuditCase reopened = at("e1");
  EXPECT_EQ(reopened.outcome, Outcome::open);
  EXPECT_EQ(reopened.decision->user_name, "eve");
  EXPECT_THAT(reopened.came,
              UnorderedElementsAre("Report E: Acute pulmonary embolism.", "Suggested: I26.99"));
  EXPECT_THAT(reopened.went, IsEmpty());
  EXPECT_EQ(waiting(), 2);

  label(ann, ReportKey{5}, Label::no_vte);
  EXPECT_EQ(waiting(), 1);
}

TEST_F(Audited, TheCodeThatWasMissingReopensNothing) {
  decide_on(at("e1"), Outcome::confirmed, eve);
  import("encounter_id,code\ne1,I82.432\n");
  EXPECT_EQ(cases_of(site, {.outcome = Outcome::confirmed}).at(0).audit.status,
            audit::Status::coded);
}

TEST_F(Audited, NobodyDecidesOnACaseThatHasChangedSinceTheySawIt) {
  const AuditCase seen = at("e1");
  const Decision first = decide_on(seen, Outcome::queried, ann);
  expect_refusal<ConflictError>([&] { decide_on(seen, Outcome::dismissed, ben); },
                                {"queried by ann"});
  const Decision second = decide_on(at("e1"), Outcome::confirmed, ben);
  expect_refusal<ConflictError>([&] { undo_decision(site, ann, first.id); }, {"confirmed by ben"});
  expect_refusal<NotFoundError>([&] { undo_decision(site, ann, second.id); }, {"of yours"});

  const AuditCase before_label = at("e2");
  label(ann, report_b, Label::pe_only);
  expect_refusal<ConflictError>([&] { decide_on(before_label, Outcome::confirmed, ben); },
                                {"has changed"});
}

TEST_F(Audited, UndoingBringsBackTheDecisionBeforeAndKeepsTheHistory) {
  decide_on(at("e1"), Outcome::queried, ann);
  const DecisionEntry entry{
      .audit_case = at("e1").id, .revision = at("e1").revision, .client_key = "k"};
  const Decision second = decide(site, ann, entry);
  EXPECT_EQ(decide(site, ann, entry).id, second.id);
  undo_decision(site, ann, second.id);
  undo_decision(site, ann, second.id);
  EXPECT_EQ(cases_of(site, {.outcome = Outcome::queried}).size(), 1);

  const CaseFile file = view_case(site, ben, entry.audit_case);
  ASSERT_EQ(file.history.size(), 2);
  EXPECT_TRUE(file.history[0].undone);
  EXPECT_EQ(read_log(site, {.user = ben, .report = report_a}, {}).total, 1);
  for (const char* sql : {"UPDATE decisions SET note = ''", "DELETE FROM decisions"}) {
    expect_refusal<Error>([&] { site.database().run(sql); }, {"append-only"});
  }
  expect_refusal<UsageError>(
      [&] { decide(site, ann, {at("e1").id, at("e1").revision, Outcome::dismissed, " "}); },
      {"reason"});
}

TEST_F(Audited, TheExportHasDecisionsAndFreeTextOnlyOnRequest) {
  decide_on(at("e1"), Outcome::dismissed, eve);
  EXPECT_THAT(exported({.kind = ExportKind::audit}),
              AllOf(HasSubstr("\ne1,p1,missed,proximal_dvt,I82.432,,,"),
                    HasSubstr(",dismissed,false,eve,2025-04-01T00:00:00Z,\n"),
                    Not(HasSubstr("Acute thrombus"))));
  EXPECT_THAT(
      exported(
          {.kind = ExportKind::audit, .with_text = true, .cases = {.outcome = Outcome::dismissed}}),
      AllOf(HasSubstr("Acute thrombus"), HasSubstr("Because."), Not(HasSubstr("e2"))));
}

TEST_F(Audited, WhatIsLeftToDeriveIsCountedAndTakenUpLater) {
  label(ann, report_a, Label::no_vte);
  label(ann, report_b, Label::pe_only);
  EXPECT_EQ(derive(site, 1), 1);
  EXPECT_EQ(derive(site), 0);
  EXPECT_THAT(statuses(), ElementsAre("e2 coded", "e3 coded"));
}

// One import of one row, with few enough IDs that the rows often meet.
std::string any_file(Rng& rng) {
  const auto one_of = [&](std::initializer_list<const char*> values) {
    return std::string(values.begin()[rng.below(values.size())]);
  };
  const std::string patient = one_of({"1", "2", ""});
  const std::string day = one_of({"2025-01-02", "2025-01-20"});
  const std::string encounter = one_of({"1", "01", "2", "3"});
  switch (rng.below(4)) {
    case 0:
    case 1:
      return fmt::format("report_id,patient_id,encounter_id,time,text\n{},{},{},{},{}\n",
                         one_of({"A", "B"}), patient, one_of({encounter.c_str(), ""}), day,
                         one_of({"Acute PE.", "No PE.", "Acute left femoral DVT."}));
    case 2:
      return fmt::format("encounter_id,patient_id,admitted,discharged\n{0},{1},{2},{2}\n",
                         encounter, patient, day);
    default:
      return fmt::format("encounter_id,patient_id,code\n{},{},{}\n", encounter, patient,
                         one_of({"I10", "I26.99"}));
  }
}

// One long walk, since a workspace for each of RapidCheck's trials would take too long.
TEST_F(Audited, DerivingChangeByChangeGivesWhatDerivingAnewDoes) {
  Database& database = site.database();
  const auto stored = [&] {
    return database.column<std::string>(
        "SELECT concat_ws(' ', encounter, origin, report, status, label, month, priority) "
        "FROM audit_cases WHERE status <> 'no_vte' ORDER BY 1");
  };
  Rng rng(1);
  for (int round = 0; round < 15; ++round) {
    for (int step = 0; step < 3; ++step) import(any_file(rng), {.replace_codes = true});
    const std::vector<std::string> stepwise = stored();
    database.run_script(
        "DELETE FROM audit_cases; INSERT INTO stale (due, patient, encounter, report) "
        "SELECT 0, patient, encounter, key FROM reports UNION ALL "
        "SELECT 0, patient, encounter, NULL FROM code_lists");
    derive(site);
    ASSERT_EQ(stepwise, stored()) << "round " << round;
  }
}

TEST(Audit, WorksOnAWorkspaceOfFormat1) {
  const test::TempFolder folder;
  const std::string path = folder.path() / "old.db";
  std::filesystem::copy(test::source_path("tests/tools/workspace/data/format_1.db"), path);
  Workspace site(path);
  EXPECT_EQ(site.database().value<std::string>("PRAGMA integrity_check"), "ok");
  EXPECT_EQ(search(site, {}, {.words = "popliteal"}, {}).total, 1);
  EXPECT_EQ(view_report(site, {}, report_b).history.at(0).note, "An artefact.");
  EXPECT_EQ(find_user(site, "ann")->role, Role::coder);

  import_files(site, {}, {folder.write("codes.csv", "encounter_id,code\ne2,I26.99\ne3,I10\n")}, {});
  EXPECT_THAT(statuses_of(site), ElementsAre("e1 no_code_data", "e2 unsupported", "e3 missed"));
}

}  // namespace
}  // namespace clotscan::workspace
