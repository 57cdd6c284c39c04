// Labels, the queue, double reading, the validation sample and accounts.
#include <mutex>
#include <set>
#include <thread>

#include "tests/tools/workspace/site.h"
#include "tools/workspace/access_log.h"
#include "tools/workspace/double_reading.h"
#include "tools/workspace/queue.h"
#include "tools/workspace/validation.h"

namespace clotscan::workspace {
namespace {

using namespace std::chrono_literals;

class Labelling : public Site {
 protected:
  Labelling() {
    import(three_reports);
    write_settings(site, eve, {.validation_share = 0});
  }

  std::optional<ReportKey> next(UserId user, const std::vector<ReportKey>& ranked = {}) {
    const auto assignment = next_report(site, user, ranked);
    return assignment ? std::optional(assignment->key) : std::nullopt;
  }
};

TEST_F(Labelling, TheFinalLabelIsSingleAgreedOrAdjudicated) {
  EXPECT_EQ(label(ann, report_a, Label::distal_dvt).standing,
            (Standing{Status::single, Label::distal_dvt}));
  EXPECT_EQ(label(ben, report_a, Label::proximal_dvt).standing, Standing{Status::disputed});
  EXPECT_THAT(read_training_labels(site).labels, IsEmpty());
  EXPECT_EQ(label(ann, report_a, Label::proximal_dvt).standing,
            (Standing{Status::agreed, Label::proximal_dvt}));
  save(site, eve, {.report = report_a, .action = Action::adjudicate, .label = Label::other_dvt});
  EXPECT_EQ(label(ann, report_a, Label::no_vte).standing,
            (Standing{Status::adjudicated, Label::other_dvt}));
  EXPECT_EQ(view(report_a).history.size(), 5);
}

TEST_F(Labelling, UndoGoesBackOneStepAtATimeAndReturnsTheReport) {
  const EventId first = label(ann, report_b, Label::no_vte).event.id;
  const EventId second =
      save(site, ann, {.report = report_b, .label = Label::pe_only, .flag = true}).event.id;
  EXPECT_TRUE(view(report_b).history[0].replaced);
  EXPECT_THROW(undo(site, ben, second), NotFoundError);
  EXPECT_EQ(undo(site, ann, second).standing, (Standing{Status::single, Label::no_vte}));
  EXPECT_EQ(list_history(site, ann, {}).total, 1);
  EXPECT_EQ(undo(site, ann, first).standing, Standing{});
  EXPECT_EQ(next(ann), report_b);
  EXPECT_EQ(view(report_b).history.size(), 4);
}

TEST_F(Labelling, ARetriedSaveOrUndoCountsOnce) {
  label(ann, report_b, Label::no_vte);
  Entry entry{.report = report_a, .label = Label::no_vte, .client_key = "k"};
  const EventId id = save(site, ann, entry).event.id;
  EXPECT_EQ(save(site, ann, entry).event.id, id);
  EXPECT_FALSE(save(site, ben, entry).repeated);
  entry.label = Label::pe_only;
  EXPECT_THROW(save(site, ann, entry), ConflictError);

  EXPECT_FALSE(undo(site, ann, id).repeated);
  EXPECT_TRUE(undo(site, ann, id).repeated);
  EXPECT_EQ(count_by_user(site, ann).at(0).labelled, 1);
}

TEST_F(Labelling, CorrectedFindingsFollowTheFinalLabel) {
  const std::vector<nlp::Finding> added{{.vessel = nlp::Vessel::soleal, .side = nlp::Side::left}};
  save(site, ann, {.report = report_a, .label = Label::distal_dvt, .findings = added});
  save(site, ann, {.report = report_a, .label = Label::distal_dvt, .note = "Sure."});
  EXPECT_EQ(view(report_a).corrected, added);
  label(ann, report_a, Label::proximal_dvt);
  EXPECT_FALSE(view(report_a).corrected);
  save(site, ann,
       {.report = report_a, .label = Label::no_vte, .findings = std::vector<nlp::Finding>()});
  EXPECT_THAT(view(report_a).corrected, testing::Optional(IsEmpty()));
}

TEST_F(Labelling, WrongEntriesAreRefusedAndStoreNothing) {
  const std::vector<nlp::Finding> outside{{.span = {0, 9999}}};
  EXPECT_THROW(save(site, ann, {.report = report_a}), UsageError);
  EXPECT_THROW(save(site, ann, {.report = report_a, .label = Label::no_vte, .findings = outside}),
               UsageError);
  EXPECT_THROW(save(site, ann, {.report = report_a, .label = Label::no_vte, .note = "\xff"}),
               UsageError);
  EXPECT_THROW(label(ann, ReportKey{99}, Label::no_vte), NotFoundError);
  EXPECT_THROW(label(UserId{99}, report_a, Label::no_vte), NotFoundError);
  EXPECT_THROW(write_settings(site, eve, {.validation_share = 2}), UsageError);
  EXPECT_THAT(view(report_a).history, IsEmpty());
}

TEST_F(Labelling, TheQueueFollowsTheRankingAndHoldsAReportForItsReader) {
  const std::vector ranked{ReportKey{99}, report_c, report_b};
  EXPECT_EQ(next(ann, ranked), report_c);
  save(site, ann, {.report = report_c, .action = Action::remark, .flag = true});
  EXPECT_EQ(next(ann), report_c);
  EXPECT_EQ(next(ben, ranked), report_b);
  EXPECT_EQ(next(eve, ranked), report_a);
  label(eve, report_a, Label::no_vte);
  EXPECT_EQ(next(eve, ranked), std::nullopt);
  now += 15min;
  EXPECT_EQ(next(eve, ranked), report_c);
  EXPECT_EQ(next(ann, ranked), report_b);
}

TEST_F(Labelling, ASkippedReportGoesToOthersOnly) {
  save(site, ann, {.report = *next(ann), .action = Action::skip});
  EXPECT_EQ(next(ann), report_b);
  EXPECT_EQ(next(ben), report_a);
  EXPECT_THAT(read_training_labels(site).skipped, ElementsAre(report_a));
}

TEST_F(Labelling, ANewVersionOfALabelledReportComesFirst) {
  label(ann, report_b, Label::no_vte);
  import("id,text\nB,Acute pulmonary embolism.\n");
  const ReportKey offered = next(ann, {report_a}).value();
  EXPECT_EQ(label(ann, offered, Label::no_vte).event.purpose, Purpose::new_version);
}

TEST_F(Labelling, ASecondReadingIsBlindAndADisagreementWaitsForAdjudication) {
  write_settings(site, eve, {.validation_share = 0, .double_reading_share = 1});
  label(ann, report_a, Label::proximal_dvt);
  label(ann, report_b, Label::no_vte);
  EXPECT_FALSE(view_report(site, ann, report_a).blind);
  EXPECT_THAT(find({.classes = {Label::proximal_dvt}}, ben), IsEmpty());
  EXPECT_FALSE(summarize(site, ben, std::vector{report_a})[0].standing.label);
  EXPECT_EQ(next(ann), report_c);

  for (const Label answer : {Label::distal_dvt, Label::no_vte}) {
    const StoredReport second = next_report(site, ben).value();
    EXPECT_TRUE(second.blind);
    EXPECT_EQ(label(ben, second.key, answer).event.purpose, Purpose::second_reading);
  }
  const auto disputes = list_disputes(site, eve, {}).items;
  ASSERT_EQ(disputes.size(), 1);
  EXPECT_EQ(disputes[0].readings.at(1).user_name, "ben");

  // Giving way afterwards ends the dispute, and is no agreement.
  label(ben, report_a, Label::proximal_dvt);
  const Agreement agreement = measure_agreement(site);
  EXPECT_EQ(agreement.disputed, 0);
  EXPECT_EQ(agreement.matrix.total(), 2);
  // Chance is 1/2 x 1/2, from no_vte alone.
  EXPECT_DOUBLE_EQ(agreement.kappa->value, (0.5 - 0.25) / (1 - 0.25));
}

TEST_F(Site, AnnotatorsAtOnceGetEveryReportExactlyOnce) {
  import(numbered_reports(60));
  std::mutex mutex;
  std::multiset<ReportKey> handed;
  {
    std::vector<std::jthread> threads;
    for (const UserId user : {ann, ben, eve}) {
      threads.emplace_back([&, user] {
        Workspace own(path);
        while (const auto assignment = next_report(own, user)) {
          save(own, user, {.report = assignment->key, .label = Label::no_vte});
          const std::scoped_lock lock(mutex);
          handed.insert(assignment->key);
        }
      });
    }
  }
  EXPECT_EQ(handed.size(), 60);
  EXPECT_EQ(std::set(handed.begin(), handed.end()).size(), 60);
}

TEST_F(Site, AFifthOfTheQueueIsTheBlindSampleAndNoneOfItIsTrainedOn) {
  import(numbered_reports(100));
  std::set<ReportKey> sampled;
  for (int i = 0; i < 30; ++i) {
    const StoredReport report = next_report(site, ann).value();
    EXPECT_EQ(report.blind, i % 5 == 4);
    if (label(ann, report.key, Label::no_vte).event.purpose == Purpose::validation)
      sampled.insert(report.key);
  }
  EXPECT_THAT(select_reports(site, Selection::labelled_sample), testing::ElementsAreArray(sampled));
  EXPECT_EQ(sampled.size(), 6);

  // A copy in other letter case, under another ID.
  std::string copy = view(*sampled.begin()).report.text;
  copy[0] = 's';
  import("id,text,label\nX," + copy + ",no_vte\n");
  const TrainingLabels training = read_training_labels(site);
  EXPECT_EQ(training.labels.size(), 24);
  EXPECT_EQ(training.held_out.size(), 21);
  EXPECT_EQ(select_reports(site, Selection::training).size(), 80);
}

TEST_F(Site, TheSampleFavoursRareClassesAndFollowsTheArchive) {
  import(numbered_reports(1000));
  extend_validation_sample(site);
  const auto members = [&] { return read_training_labels(site).held_out; };
  const auto count = [&](auto fits) { return std::ranges::count_if(members(), fits); };
  // Of 200, in the ratio of the square roots of 100 and 900.
  EXPECT_NEAR(count([](ReportKey key) { return static_cast<int>(key) % 10 == 0; }), 50, 1);

  import(numbered_reports(1000, 1001));
  extend_validation_sample(site);
  // Half are expected; the standard deviation is 7.
  EXPECT_NEAR(count([](ReportKey key) { return key > ReportKey{1000}; }), 100, 45);

  const ReportKey member = members().front();
  import(fmt::format("id,text\n{},Corrected.\n", view(member).report.id));
  EXPECT_EQ(members().back(), view(member).next);
}

TEST_F(Site, TheSampleCountsOnlyAsFarAsItHasBeenHandedOut) {
  import(numbered_reports(100));
  write_settings(site, eve, {.validation_share = 1});
  const auto next = [&](UserId user) { return next_report(site, user).value().key; };
  const ReportKey held = next(ben);
  const ReportKey skipped =
      save(site, ann, {.report = next(ann), .action = Action::skip}).event.report;
  const ReportKey in_turn = label(ann, next(ann), Label::no_vte).event.report;
  const ReportKey waiting = next(ann);
  release_report(site, ann);
  // As someone who searches for positives would label them.
  for (int i = 10; i <= 100; i += 10) {
    const ReportKey key{i};
    if (!std::set{held, skipped, in_turn, waiting}.contains(key)) label(eve, key, Label::pe_only);
  }
  EXPECT_THAT(select_reports(site, Selection::labelled_sample), ElementsAre(in_turn));
  EXPECT_EQ(read_validation_sample(site).labelled.size(), 1);
}

TEST_F(Labelling, TheLogSaysWhoViewedAndChangedWhat) {
  label(ann, *next(ann), Label::no_vte);
  view_report(site, ben, report_b);
  std::vector<std::string> lines;
  for (const LogLine& line : read_log(site, {.user = ann, .report = report_a}, {}).items) {
    lines.push_back(
        fmt::format("{} {} {} {}", to_iso(line.time), line.user_name, line.action, line.report_id));
  }
  EXPECT_THAT(lines,
              ElementsAre("2025-04-01T00:00:00Z ann label A", "2025-04-01T00:00:00Z ann view A"));
}

TEST_F(Site, NamesAreUniqueAndTheLastAdminStays) {
  EXPECT_THROW(add_user(site, eve, "ANN", Role::coder), ConflictError);
  EXPECT_THROW(add_user(site, eve, "a\nb", Role::coder), UsageError);
  EXPECT_THROW(change_user(site, eve, eve, {.disabled = true}), ConflictError);
  EXPECT_FALSE(find_user(site, "Eve")->disabled);
  change_user(site, eve, ann, {.role = Role::admin});
  EXPECT_EQ(change_user(site, ann, eve, {.role = Role::coder}).role, Role::coder);
}

TEST_F(Site, TokensEndWithTheirTimeTheirPasswordOrTheirUser) {
  add_token(site, ann, {.user = ann, .expires = now + 2h}, "one");
  add_token(site, ann, {.kind = TokenKind::script, .user = ann}, "two");
  EXPECT_EQ(find_token(site, TokenKind::session, "one")->user.name, "ann");
  EXPECT_FALSE(find_token(site, TokenKind::script, "one"));
  now += 1h;
  EXPECT_TRUE(find_token(site, TokenKind::session, "one"));
  now += 1h;
  EXPECT_FALSE(find_token(site, TokenKind::session, "one"));

  const Token other = add_token(site, ann, {.user = ann}, "three");
  change_user(site, ann, ann, {.password_hash = "hash"});
  EXPECT_FALSE(remove_token(site, ann, other.id));
  EXPECT_TRUE(find_token(site, TokenKind::script, "two"));
  change_user(site, eve, ann, {.disabled = true});
  EXPECT_FALSE(find_token(site, TokenKind::script, "two"));
}

}  // namespace
}  // namespace clotscan::workspace
