#include "tests/corpora/feeds/messages.h"
#include "tests/tools/workspace/site.h"
#include "tools/workspace/queue.h"
#include "tools/workspace/storage/database.h"
#include "tools/workspace/training_data.h"
#include "tools/workspace/validation.h"
#include "tools/workspace/worklist.h"

namespace clotscan::workspace {
namespace {

using test::clot;
using test::no_clot;
using test::obx;
using test::platelets;
using Sent = test::Order;

class Feeds : public Site {
 protected:
  std::vector<std::string> texts() {
    auto all = site.database().column<std::string>(
        "SELECT text FROM current_reports JOIN texts ON report = key ORDER BY key");
    EXPECT_EQ(archive_size(site), all.size());
    return all;
  }

  std::vector<double> values() {
    return site.database().column<double>("SELECT value FROM current_measurements ORDER BY key");
  }

  const std::string first = Sent{}.saying(clot);
  const std::string corrected = Sent{.status = "C", .hour = 14}.saying(no_clot);
  const std::string cancelled = Sent{.status = "X", .hour = 15}.with("");
  const std::string addendum = Sent{.status = "C", .hour = 13}.with(obx("TX", "&ADT", "Called."));
  const std::string amended = std::string(clot) + "\n\nADDENDUM:\nCalled.";
};

TEST_F(Feeds, OneFileGivesReportsAndMeasurements) {
  const ImportSummary summary = import(first + platelets("90"));
  EXPECT_EQ(summary.added, 1);
  EXPECT_EQ(summary.measurements, (Tally{.added = 1}));
  EXPECT_EQ(view(report_a).classification.label, Label::pe_only);
  EXPECT_EQ(view(report_a).report.time, "2025-01-06 08:42");
}

TEST_F(Feeds, ACorrectionIsANewVersionThatOldFilesDoNotUndo) {
  import(first);
  label(ann, report_a, Label::pe_only);
  const ImportSummary summary = import(corrected);
  EXPECT_EQ(summary.new_versions, 1);
  EXPECT_EQ(summary.back_to_review, 1);
  for (const std::string& old : {first, corrected, Sent{.status = "P", .hour = 23}.saying("Draft."),
                                 Sent{.hour = 11}.saying("Never seen.")}) {
    EXPECT_EQ(import(old).unchanged, 1);
    EXPECT_THAT(texts(), ElementsAre(no_clot));
  }
  import(Sent{.status = "C", .hour = 16}.saying(clot));
  EXPECT_THAT(texts(), ElementsAre(clot));
}

TEST_F(Feeds, SendingsWithoutTimesDoNotComeBackEither) {
  const auto saying = [](std::string_view text) {
    return test::resource("DiagnosticReport", "A", "final",
                          fmt::format(R"(,"conclusion":"{}")", text));
  };
  for (const auto text : {clot, no_clot, clot}) import(saying(text));
  EXPECT_THAT(texts(), ElementsAre(HasSubstr(no_clot)));
}

TEST_F(Feeds, AnAddendumJoinsItsReportWhicheverComesFirst) {
  import(addendum);
  EXPECT_EQ(view(report_a).classification.label, std::nullopt);
  for (const std::string& file : {first, addendum, first}) {
    import(file);
    EXPECT_THAT(texts(), ElementsAre(amended));
  }
  import(corrected);
  import(addendum);
  EXPECT_THAT(texts(), ElementsAre(no_clot));
}

TEST_F(Feeds, AFeedAmendsAndWithdrawsWhatCameInATable) {
  const std::string table = fmt::format("report_id,patient_id,text\nA,p1,{}\nA,p2,Other.\n", clot);
  import(table);
  import(addendum);
  EXPECT_THAT(texts(), ElementsAre("Other.", amended));
  const std::string whose = Sent{.patient = "", .status = "X"}.with("");
  EXPECT_THAT(import(whose).notes, ElementsAre(HasSubstr("not applied")));
  import(cancelled);
  import(table);
  EXPECT_THAT(texts(), ElementsAre("Other."));
}

TEST_F(Feeds, AWithdrawnReportLeavesEverythingButKeepsItsLabels) {
  import(first);
  import("encounter_id,patient_id,admitted,discharged\ne1,p1,2025-01-01,2025-01-09\n");
  label(ann, report_a, Label::pe_only);
  const auto episodes = [&] { return site.database().value("SELECT count(*) FROM episodes"); };
  ASSERT_THAT(exported({.kind = ExportKind::audit}), HasSubstr("pe_only"));
  ASSERT_EQ(episodes(), 1);

  EXPECT_EQ(import(cancelled).withdrawn, 1);
  EXPECT_EQ(import(first + cancelled).withdrawn, 0);
  import(first);
  EXPECT_THAT(texts(), IsEmpty());
  EXPECT_THAT(find({.words = "embolism"}), IsEmpty());
  EXPECT_EQ(count_reports(site).reports, 0);
  EXPECT_THAT(read_training_labels(site).labels, IsEmpty());
  EXPECT_FALSE(next_report(site, ben, {}));
  EXPECT_THAT(exported({}), Not(HasSubstr("pe_only")));
  EXPECT_THAT(exported({.kind = ExportKind::audit}), Not(HasSubstr("pe_only")));
  EXPECT_EQ(episodes(), 0);
  EXPECT_THAT(exported({.kind = ExportKind::history}), HasSubstr("pe_only"));

  import(Sent{.hour = 16}.saying(clot));
  EXPECT_THAT(texts(), ElementsAre(clot));
  EXPECT_EQ(view(report_a).standing.label, Label::pe_only);
  EXPECT_EQ(episodes(), 1);
}

TEST_F(Feeds, AWithdrawalOfAnUnknownReportIsRemembered) {
  EXPECT_EQ(import(cancelled).withdrawn, 1);
  EXPECT_THAT(import(first).notes, ElementsAre(HasSubstr("already replaced or withdrawn: 1")));
  import("report_id,patient_id,text\nA,p1,Late.\nA,p2,Other.\n");
  EXPECT_THAT(texts(), ElementsAre("Other."));
}

TEST_F(Feeds, AWithdrawnReportDoesNotHoldUpTheValidationSample) {
  import(numbered_reports(20));
  extend_validation_sample(site);
  const auto drawn =
      site.database().column<ReportKey>("SELECT report FROM validation ORDER BY position");
  const std::string id = view(drawn.at(0)).report.id;
  label(ann, drawn.at(1), Label::no_vte);
  ASSERT_THAT(select_reports(site, Selection::labelled_sample), IsEmpty());
  import(Sent{.id = id, .status = "X"}.with(""));
  EXPECT_THAT(select_reports(site, Selection::labelled_sample), ElementsAre(drawn[1]));
}

TEST_F(Feeds, EveryVersionOfAWithdrawnReportSaysSo) {
  import(first);
  import(corrected);
  EXPECT_FALSE(view(report_a).withdrawn);
  import(cancelled);
  EXPECT_TRUE(view(report_a).withdrawn);
  EXPECT_TRUE(view(view(report_a).next.value()).withdrawn);
}

TEST_F(Feeds, AFailedImportWithdrawsAndRemembersNothing) {
  import(first + platelets("90"));
  const std::string good = folder.write("good.hl7", cancelled + platelets("", "D", 13));
  const std::string bad = folder.write("bad.hl7", "\x0B" + first);
  EXPECT_THROW(import_files(site, {}, {good, bad}, {}), InputError);
  EXPECT_THAT(texts(), ElementsAre(clot));
  EXPECT_THAT(values(), ElementsAre(90));
  const ImportSummary summary = import_files(site, {}, {good}, {});
  EXPECT_EQ(summary.withdrawn, 1);
  EXPECT_EQ(summary.measurements_withdrawn, 1);
}

TEST_F(Feeds, ResultsAreCorrectedAndDeletedAcrossImports) {
  // A count and a share under one name.
  import(platelets("90") + obx("NM", "1^Platelets^L", "7"));
  EXPECT_EQ(import(platelets("190", "C", 13)).measurements, (Tally{.updated = 1}));
  EXPECT_EQ(import(platelets("90")).measurements, (Tally{.unchanged = 1}));
  EXPECT_THAT(values(), ElementsAre(7, 190));
  EXPECT_EQ(import(Sent{.id = "L", .status = "X", .hour = 14, .service = ""}.with(""))
                .measurements_withdrawn,
            2);
  import(platelets("190", "C", 13) + obx("NM", "2^Late^L", "1"));
  EXPECT_THAT(values(), IsEmpty());
}

TEST_F(Feeds, AResultOfTwoOrdersStaysUntilBothAreCancelled) {
  for (const char* id : {"L", "M"}) {
    import(Sent{.id = id, .service = "^CBC", .section = "HM"}.with(
        obx("NM", "777-3^Platelets^LN", "90")));
  }
  import(Sent{.id = "L", .status = "X", .hour = 14, .service = ""}.with(""));
  EXPECT_THAT(values(), ElementsAre(90));
  import(Sent{.id = "M", .status = "X", .hour = 14, .service = ""}.with(""));
  EXPECT_THAT(values(), IsEmpty());
}

TEST_F(Feeds, AWithdrawnReportWithoutAnEncounterLeavesTheWorklist) {
  import("encounter_id,code\ne9,I10\n");
  import(first);
  EXPECT_EQ(total_audit(site).waiting, 1);
  import(cancelled);
  EXPECT_EQ(total_audit(site).waiting, 0);
  import(Sent{.status = "C", .hour = 16}.saying(clot));
  EXPECT_EQ(total_audit(site).waiting, 1);
}

TEST_F(Feeds, TheTimeZoneIsKeptAndAnotherMovesTheTimes) {
  const std::string scan =
      test::resource("DiagnosticReport", "A", "final",
                     R"(,"conclusion":"No PE.","effectiveDateTime":"2025-01-06T20:00:00Z")");
  import(scan, {.reading = {.time_zone = "America/Chicago"}});
  EXPECT_EQ(import(scan, {.reading = {.time_zone = "Asia/Seoul"}}).updated, 1);
  EXPECT_EQ(import(scan).unchanged, 1);
  EXPECT_EQ(view(report_a).report.time, "2025-01-07 05:00");
}

// The counts are the files' rows, less 15 that are marked as errors.
TEST_F(Feeds, TheMimicDemoImports) {
  const auto in = [](std::string_view table) {
    return test::shared_path(fmt::format("tables/mimic3_demo/{}.csv.gz", table)).string();
  };
  if (!std::filesystem::exists(in("admissions"))) GTEST_SKIP() << "no shared data";
  const ImportSummary summary =
      import_files(site, {},
                   {in("admissions"), in("diagnoses_icd"), in("labevents"),
                    in("chartevents_vitals"), in("prescriptions")},
                   {.items = {in("d_labitems"), in("d_items_vitals")}});
  EXPECT_EQ(summary.encounters.added, 129);
  EXPECT_EQ(summary.code_lists.added, 129);
  EXPECT_EQ(summary.measurements.total(), 76'074 + 81'827 - 15);
  EXPECT_EQ(summary.drug_orders.total(), 10'398);
}

}  // namespace
}  // namespace clotscan::workspace
