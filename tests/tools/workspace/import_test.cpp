// Importing, searching, applying a model and exporting.
#include <rapidcheck.h>

#include <set>

#include "models/trained/training.h"
#include "tests/tools/workspace/site.h"
#include "tools/workspace/access_log.h"
#include "tools/workspace/apply.h"
#include "tools/workspace/storage/database.h"
#include "tools/workspace/stored_models.h"
#include "tools/workspace/training_data.h"

namespace clotscan::workspace {
namespace {

using namespace std::chrono;

TEST_F(Site, ImportStoresEachReportWithWhatTheReaderFinds) {
  EXPECT_EQ(import(three_reports).added, 3);
  const StoredReport stored = view(report_a);
  EXPECT_EQ(stored.report.patient_id, "p1");
  EXPECT_EQ(stored.report.time, "2025-01-06 08:42");
  EXPECT_EQ(stored.classification.label, Label::proximal_dvt);
  EXPECT_EQ(view(report_b).report.time, "2025-02-01");
}

TEST_F(Site, EveryStoredReadingIsTheReadersOwn) {
  import_files(site, {}, {test::source_path("corpora/samples/reports.csv")}, {.threads = 3});
  const nlp::Reader reader;
  nlp::Reader::Scratch scratch;
  const auto keys = select_reports(site, Selection::all);
  ASSERT_GT(keys.size(), 10);
  for (const ReportKey key : keys) {
    const StoredReport stored = view(key);
    EXPECT_EQ(stored.classification.reading, reader.read(stored.report.text, scratch));
  }
}

TEST_F(Site, ImportingAgainAddsNothingEvenWithOtherLineBreaks) {
  import("id,text\nA,\"No PE.\nNo DVT.\"\n");
  const Revision before = read_revision(site);
  EXPECT_EQ(import("id,text\r\nA,\"No PE.\r\nNo DVT. \"\r\n").unchanged, 1);
  EXPECT_EQ(read_revision(site), before);
}

TEST_F(Site, NewTextIsANewVersionAndItsLabelGoesBackForReview) {
  import(three_reports);
  label(ann, report_b, Label::no_vte);
  const ImportSummary summary =
      import("id,text,label\nB,Addendum: acute pulmonary embolism.,no_vte\n");
  EXPECT_EQ(summary.new_versions, 1);
  EXPECT_EQ(summary.back_to_review, 1);
  const StoredReport newer = view(*view(report_b).next);
  EXPECT_EQ(newer.version, 2);
  EXPECT_EQ(newer.standing, Standing{Status::outdated});
  EXPECT_EQ(newer.previous_label, Label::no_vte);
  EXPECT_EQ(newer.report.patient_id, "p2");
  EXPECT_EQ(archive_size(site), 3);

  EXPECT_EQ(import(three_reports).unchanged, 3);
  EXPECT_THAT(find({.words = "addendum"}), ElementsAre("B"));
  EXPECT_THAT(find({.words = "\"no pulmonary\""}), IsEmpty());
}

TEST_F(Site, ALabelThatArrivesForAReplacedTextIsKeptAndReviewed) {
  import(three_reports);
  import("id,text\nB,Acute pulmonary embolism.\n");
  EXPECT_EQ(label(ann, report_b, Label::no_vte).standing.label, Label::no_vte);
  EXPECT_EQ(view(*view(report_b).next).standing.status, Status::outdated);
}

TEST_F(Site, ReportsThatShareAnIdInOneFileAreAllKept) {
  const std::string csv = "id,text\nA,Acute pulmonary embolism.\nA,No DVT.\nA,No DVT.\n";
  EXPECT_THAT(import(csv).notes, ElementsAre(HasSubstr("share an ID"), HasSubstr("repeat")));
  EXPECT_EQ(import(csv).unchanged, 3);
  // Which of the two it corrects cannot be told.
  EXPECT_EQ(import("id,text\nA,Chronic DVT.\n").added, 1);
  EXPECT_THAT(find(), ElementsAre("A", "A", "A"));
}

TEST_F(Site, ATextThatIsStillInTheFileIsNotReplacedByAnEarlierRow) {
  import("id,text\nA,Acute pulmonary embolism.\n");
  EXPECT_EQ(import("id,text\nA,No DVT.\nA,Acute pulmonary embolism.\n").new_versions, 0);
  EXPECT_EQ(archive_size(site), 2);
}

TEST_F(Site, OnePatientsReportNeverReplacesAnothers) {
  import(three_reports);
  EXPECT_EQ(import("id,mrn,text\nA,p9,No DVT.\n").added, 1);
  EXPECT_FALSE(view(report_a).next);
}

TEST_F(Site, AReportWhosePatientIsCorrectedMovesWithItsEpisode) {
  const auto send = [&](std::string_view rows) {
    return import(fmt::format("id,mrn,time,text\n{}", rows));
  };
  const auto patients = [&] {
    return site.database().column<std::string>(
        "SELECT patient_id FROM episodes JOIN patients ON patients.id = episodes.patient ORDER BY "
        "1");
  };
  constexpr std::string_view wrong = "A,p1,2025-01-06 08:42,Acute PE.\n";
  send(wrong);
  EXPECT_EQ(send("A,p2,2025-01-06 08:42,Acute PE.\n").new_versions, 1);
  EXPECT_EQ(send(wrong).unchanged, 1);
  EXPECT_THAT(patients(), ElementsAre("p2"));
  // A bare date, another time, or a file that has both is no correction.
  send("B,p3,2025-01-06,Acute PE.\n");
  EXPECT_EQ(send("B,p4,2025-01-06,Acute PE.\nA,p5,2025-01-06 08:43,Acute PE.\n").added, 2);
  EXPECT_EQ(send("A,p6,2025-01-06 08:42,Acute PE.\nA,p2,2025-01-06 08:42,Acute PE.\n").added, 1);
  EXPECT_THAT(patients(), ElementsAre("p2", "p3", "p4", "p5", "p6"));
}

TEST_F(Site, FilesWithoutIdsNeitherCollideNorDouble) {
  EXPECT_EQ(import("text\nNo DVT.\nNo DVT.\nNo PE.\n").added, 3);
  EXPECT_EQ(import("text\nAcute PE.\n").added, 1);
  EXPECT_EQ(import("text\nNo PE.\nNo DVT.\nNo DVT.\nAcute DVT.\n").added, 1);
  const auto ids = find();
  EXPECT_EQ(std::set(ids.begin(), ids.end()).size(), 5);
}

TEST_F(Site, AnIdThatIsOnEveryRowIsRefused) {
  std::string csv = "id,text\n";
  for (int i = 0; i < 1001; ++i) csv += "0,No PE.\n";
  expect_refusal([&] { import(csv); }, {"report 1001", "--id-column"});
}

TEST_F(Site, LaterFilesAddLabelsAndDetailsButEraseNone) {
  import(three_reports);
  const std::string csv = "id,hadm_id,text,label\nB,e2,No pulmonary embolism.,No VTE\n";
  EXPECT_EQ(import(csv).updated, 1);
  EXPECT_EQ(import(csv).unchanged, 1);
  const StoredReport stored = view(report_b);
  EXPECT_EQ(stored.report.encounter_id, "e2");
  EXPECT_EQ(stored.report.patient_id, "p2");
  EXPECT_EQ(stored.standing, (Standing{Status::imported, Label::no_vte}));
}

TEST_F(Site, WhateverTheIdsImportLosesNoTextAndIsIdempotent) {
  // The cases share a workspace, each under IDs and texts of its own.
  int number = 0;
  EXPECT_TRUE(rc::check([&] {
    ++number;
    std::vector<std::string> files;
    std::set<std::string> texts;
    for (const char* file : {"first.csv", "second.csv"}) {
      std::string csv = "id,mrn,text\n";
      texts.clear();
      for (int rows = *rc::gen::inRange(1, 7); rows > 0; --rows) {
        const std::string id = *rc::gen::element<std::string>(fmt::format("A{}", number),
                                                              fmt::format("B{}", number), "");
        const std::string text =
            fmt::format("Study {}{}", number, *rc::gen::element('a', 'b', 'c'));
        csv += fmt::format("{},{},{}\n", id, *rc::gen::element<std::string>("p", "q", ""), text);
        texts.insert(text);
      }
      files.push_back(folder.write(file, csv));
    }
    import_files(site, {}, files, {});
    const std::vector<ReportKey> keys = select_reports(site, Selection::all);
    visit_reports(site, keys, [&](std::span<const Report> batch) {
      for (const Report& report : batch) texts.erase(report.text);
    });
    RC_ASSERT(texts.empty());
    RC_ASSERT(archive_size(site) == keys.size());
    const ImportSummary again = import_files(site, {}, {files[1]}, {});
    RC_ASSERT(again.unchanged == again.rows);
  }));
}

TEST_F(Site, AFailedImportLeavesNothing) {
  import(three_reports);
  const std::string before = exported({.with_text = true});
  const std::vector<std::string> files{
      folder.write("good.csv", numbered_reports(600) + "A,No DVT.\n"),
      folder.write("labelled.csv",
                   "id,text,label\nB,No pulmonary embolism.,no_vte\nD,No PE.,no_vte\n"),
      folder.write("bad.csv", "id,text,label\nX,No PE.,no_vte\nY,No PE.,maybe\n")};
  expect_refusal([&] { import_files(site, {}, files, {}); },
                 {"bad.csv, report 2", "--label-column"});
  EXPECT_EQ(exported({.with_text = true}), before);

  // The keys are used again, and nothing of the failure clings to them.
  import("id,text\nE,Normal.\n");
  EXPECT_THAT(find({.words = "study"}), IsEmpty());
  EXPECT_THAT(find(), ElementsAre("C", "B", "A", "E"));
}

TEST_F(Site, DuringAnImportLabelsAreSavedAndItsReportsAreUnseen) {
  import(three_reports);
  Workspace other(path);
  int calls = 0;
  import(numbered_reports(600), {.on_progress = [&](std::size_t, const Progress&) {
           ++calls;
           save(other, ann, {.report = report_a, .label = Label::proximal_dvt});
           EXPECT_EQ(search(other, {}, {}, {}).total, 3);
           EXPECT_THROW(apply_model(other, {}, {}), ConflictError);
         }});
  EXPECT_GT(calls, 1);
  EXPECT_EQ(count_reports(other).reports, 603);
}

TEST_F(Site, TheOrderOfDayAndMonthIsSettledByTheRestOfTheColumn) {
  std::string csv = "id,date,text\n";
  for (int i = 0; i < 600; ++i) csv += fmt::format("R{},01/02/2024,No PE.\n", i);
  expect_refusal([&] { import(csv); }, {"in.csv, report 1", "--date-order"});
  import(csv + "Z,02/13/2024,No PE.\n");
  EXPECT_EQ(view(ReportKey{1}).report.time, "2024-01-02");
}

TEST_F(Site, SearchFindsWordsPhrasesAndIds) {
  import(three_reports);
  EXPECT_THAT(find({.words = "ACUTE"}), ElementsAre("C", "A"));
  EXPECT_THAT(find({.words = "lobe acute"}), ElementsAre("C"));
  EXPECT_THAT(find({.words = "thromb"}), ElementsAre("A"));
  EXPECT_THAT(find({.words = "pul"}), IsEmpty());
  EXPECT_THAT(find({.words = "\"acute pulmonary\""}), ElementsAre("C"));
  EXPECT_THAT(find({.words = "\"acute embolism\""}), IsEmpty());
  EXPECT_THAT(find({.words = " p2 "}), ElementsAre("B"));
}

TEST_F(Site, SearchFindsKoreanInsideWordsAndIgnoresAccents) {
  import("id,text\nK,좌측 심부정맥혈전증이 관찰됨. DVT가 의심됨.\nF,Phlébite. 전혈.\n");
  EXPECT_THAT(find({.words = "혈전"}), ElementsAre("K"));
  EXPECT_THAT(find({.words = "\u1112\u1167\u11af\u110c\u1165\u11ab"}), ElementsAre("K"));
  EXPECT_THAT(find({.words = "dvt"}), ElementsAre("K"));
  EXPECT_THAT(find({.words = "phlebite"}), ElementsAre("F"));
}

TEST_F(Site, SearchWordsAreNeverSyntax) {
  import(three_reports);
  for (const char* words :
       {"acute OR no", "acute NOT lobe", "NEAR(acute", "text:acute", "*", "\"", "' --"}) {
    EXPECT_THAT(find({.words = words}), IsEmpty()) << words;
  }
  for (const char* words : {"-lobe", "^lobe", "(lobe", "lobe\"", "lobe ＂", "lobe & +"}) {
    EXPECT_THAT(find({.words = words}), ElementsAre("C")) << words;
  }
  EXPECT_THROW(find({.words = std::string(longest_search + 1, 'a')}), UsageError);
}

TEST_F(Site, SearchFiltersByClassFlagAndDateAndPages) {
  import(three_reports);
  save(site, ann, {.report = report_b, .label = Label::pe_only, .flag = true});
  EXPECT_THAT(find({.classes = {Label::pe_only}}), ElementsAre("C", "B"));
  EXPECT_THAT(find({.classes = {Label::no_vte}}), IsEmpty());
  EXPECT_THAT(find({.flagged = true}), ElementsAre("B"));
  EXPECT_THAT(find({.statuses = {Status::unlabelled}}), ElementsAre("C", "A"));
  EXPECT_THAT(find({.from = 2025y / 2 / 1, .to = 2025y / 3 / 15}), ElementsAre("C", "B"));
  const auto page = search(site, {}, {}, {.offset = 2, .limit = 2});
  EXPECT_EQ(page.total, 3);
  EXPECT_THAT(page.items, ElementsAre(testing::Field(&ReportSummary::id, "A")));

  import("id,text\nD,Cannot exclude pulmonary embolism.\n");
  EXPECT_THAT(find({.needs_review = true}), ElementsAre("D"));
}

// It calls any report with the word "quokka" distal_dvt.
std::string quokka_model() {
  std::vector<Report> reports;
  reports.reserve(40);
  for (int i = 0; i < 40; ++i) {
    reports.push_back(
        {.text = fmt::format("Study {}. {}", i, i % 2 == 0 ? "Quokka seen." : "Lungs clear."),
         .label = i % 2 == 0 ? "distal_dvt" : "no_vte"});
  }
  return models::Training(reports, models::SiteReader(), {}).train().save();
}

TEST_F(Site, ApplyingAModelListsWhatChangedAndServesLaterImports) {
  import("id,text\nA,Quokka seen.\nB,Lungs clear.\n");
  const ModelId model = store_model(site, eve, "hybrid", 40, quokka_model());
  const auto stop = [](std::size_t, std::size_t) { throw Error("stopped"); };
  EXPECT_THROW(apply_model(site, eve, model, {.on_progress = stop}), Error);
  EXPECT_EQ(view(report_a).classification.label, Label::no_vte);
  EXPECT_FALSE(applied_model(site));

  EXPECT_EQ(apply_model(site, eve, model, {.threads = 2}).changed, 1);
  const auto changes = list_class_changes(site, eve, {}).items;
  ASSERT_EQ(changes.size(), 1);
  EXPECT_EQ(changes[0].report.id, "A");
  EXPECT_EQ(changes[0].before, Label::no_vte);
  EXPECT_EQ(changes[0].after, Label::distal_dvt);
  import("id,text\nC,Study 99. Quokka seen.\n");
  EXPECT_THAT(find({.classes = {Label::distal_dvt}}), ElementsAre("A", "C"));

  EXPECT_EQ(apply_model(site, eve, std::nullopt).changed, 2);
  EXPECT_EQ(count_reports(site).predicted[0], 3);
}

TEST_F(Site, AppliedModelsAndTheNewestThreeAreKept) {
  const std::string bytes = quokka_model();
  const ModelId first = store_model(site, eve, "first", 40, bytes);
  apply_model(site, eve, first);
  for (int i = 0; i < 5; ++i) store_model(site, eve, "later", 40, bytes);
  ASSERT_EQ(list_models(site).size(), 4);
  EXPECT_TRUE(list_models(site).back().applied);
  EXPECT_EQ(applied_model(site), first);
  EXPECT_THROW(store_model(site, eve, "junk", 0, "junk"), InputError);
}

TEST_F(Site, TheCurveKeepsScoresThatAreUnset) {
  add_curve_point(site, {.labels = 8, .accuracy = metrics::Estimate{0.5, 0.25, 0.75}});
  const auto curve = read_curve(site);
  ASSERT_EQ(curve.size(), 1);
  EXPECT_EQ(curve[0].accuracy->high, 0.75);
}

TEST_F(Site, TwoFilesOfOneImportEachAddTheirOwnDetails) {
  import("id,text\nA,No PE.\n");
  import_files(site, {},
               {folder.write("times.csv", "id,time,text\nA,2025-01-06 08:42,No PE.\n"),
                folder.write("rest.csv", "id,patient_id,label,text\nA,p1,no_vte,No PE.\n")},
               {});
  EXPECT_EQ(view(report_a).report.time, "2025-01-06 08:42");
  EXPECT_EQ(view(report_a).report.patient_id, "p1");
  EXPECT_EQ(view(report_a).standing, (Standing{Status::imported, Label::no_vte}));
}

TEST_F(Site, PredictionsThatWereExportedDoNotComeBackAsLabelsUnasked) {
  import(three_reports);
  const std::string table = exported({.with_text = true});
  EXPECT_THROW(import(table), InputError);
  EXPECT_EQ(import(table, {.reading = {.columns = {.label = "none"}}}).unchanged, 3);
  EXPECT_EQ(import(table, {.reading = {.columns = {.label = "label"}}}).labels, 3);
}

TEST_F(Site, ExportGivesAPersonsLabelAndCorrectionsOverThePrediction) {
  import(three_reports);
  auto findings = view(report_a).classification.reading.findings;
  findings.at(0).side = nlp::Side::right;
  save(site, ann, {.report = report_a, .label = Label::proximal_dvt, .findings = findings});
  label(ann, report_c, Label::no_vte);
  EXPECT_EQ(
      exported({}),
      "report_id,label,review,review_reason,side,acuity,evidence,patient_id,time,status,predicted\n"
      "A,proximal_dvt,false,,right,acute,,p1,2025-01-06 08:42,single,proximal_dvt\n"
      "B,no_vte,false,,none,none,,p2,2025-02-01,unlabelled,no_vte\n"
      "C,no_vte,false,,none,none,,p3,2025-03-15 23:59,single,pe_only\n");
  EXPECT_THAT(exported({.kind = ExportKind::labels}), Not(HasSubstr("\nB,")));
  EXPECT_THAT(exported({.kind = ExportKind::predictions}), HasSubstr("A,proximal_dvt,false,,left"));
  EXPECT_THAT(exported({.kind = ExportKind::findings}),
              HasSubstr("A,proximal_dvt,single,true,popliteal,false,right"));
}

TEST_F(Site, FreeTextLeavesOnlyWhenAskedForAndNeverEntersTheLog) {
  import("id,text\nA,Acute quokka thrombus in the left popliteal vein.\n");
  save(site, ann, {.report = report_a, .label = Label::proximal_dvt, .note = "Ask quokka"});
  find({.words = "quokka"}, ann);
  for (int number = 0; number <= static_cast<int>(ExportKind::log); ++number) {
    const auto kind = static_cast<ExportKind>(number);
    for (const TableFormat format : {TableFormat::csv, TableFormat::jsonl}) {
      EXPECT_THAT(exported({kind, format}), Not(HasSubstr("quokka"))) << name(kind);
      EXPECT_EQ(exported({kind, format, true}).find("quokka") != std::string::npos,
                kind != ExportKind::log);
    }
  }
  EXPECT_THAT(read_log(site, {.action = "export"}, {.limit = 1}).items.at(0).detail,
              "log, with text");
}

TEST_F(Site, ANewResultForOneTestAndMomentCorrectsTheOld) {
  const auto results = [&](std::string_view rows) {
    return import(fmt::format("encounter_id,time,name,code,value\n{}", rows)).measurements;
  };
  const auto values = [&] {
    return site.database().column<double>("SELECT value FROM current_measurements ORDER BY value");
  };
  constexpr std::string_view twice =
      "e1,2025-01-06 08:00,Hb,718-7,9\ne1,2025-01-06 08:00,Hb,718-7,10\n";
  EXPECT_EQ(results(twice), Tally{.added = 2});
  EXPECT_EQ(results(twice), Tally{.unchanged = 2});
  EXPECT_EQ(results("e1,2025-01-06 08:00,Hb,718-7,11\ne1,2025-01-06 08:00,Hb,718-7,10\n"),
            (Tally{.updated = 1, .unchanged = 1}));
  results("e1,2025-01-07,Hb,718-7,12\n");
  results("e1,2025-01-07,Hb,718-7,13\n");
  EXPECT_THAT(values(), ElementsAre(10, 11, 12, 13));
}

TEST_F(Site, DrugOrdersAreOnlyAddedAndEachOnce) {
  constexpr std::string_view order =
      "patient_id,time,drug,dose\np1,2025-01-06 08:00,Heparin,5000\n";
  EXPECT_EQ(import(order).drug_orders, Tally{.added = 1});
  EXPECT_EQ(import(fmt::format("{}p1,2025-01-06 08:00,Heparin,7500\n", order)).drug_orders,
            (Tally{.added = 1, .unchanged = 1}));
  EXPECT_EQ(site.database().value("SELECT count(*) FROM current_drug_orders"), 2);
}

}  // namespace
}  // namespace clotscan::workspace
