#include "models/evaluation/evaluation.h"

#include <gmock/gmock.h>

#include <map>

#include "corpora/error.h"

namespace clotscan::models {
namespace {

using nlp::Acuity;
using nlp::Side;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::ThrowsMessage;

const ClassifierInfo classifier{.classes = {"no_vte", "proximal_dvt", "other_dvt"}};

Prediction predict(std::string_view label, Side side = Side::none, std::string_view reason = "") {
  return {.label = label,
          .review_reason = reason,
          .reading = {{.side = side, .acuity = Acuity::acute, .evidence = {0, 5}}}};
}

Evaluation evaluate(const std::vector<std::pair<AnswerCells, Prediction>>& cases,
                    const ClassifierInfo& info = classifier) {
  Evaluator evaluator(info);
  int number = 0;
  for (const auto& [cells, prediction] : cases) {
    evaluator.add({.id = "R" + std::to_string(++number), .text = "Clot. More."},
                  parse_answer(cells, info.classes), prediction);
  }
  return std::move(evaluator).finish(1);
}

std::map<std::string_view, double> values(const Evaluation& evaluation) {
  std::map<std::string_view, double> all;
  for (const auto& [key, title, score] : evaluation.scores) {
    if (score) all[key] = score->value;
  }
  return all;
}

TEST(Answer, ReadsCellsAsPeopleWriteThem) {
  const Answer answer =
      parse_answer({" Proximal DVT ", "Lt.", "Acute on chronic", "TRUE"}, classifier.classes);
  EXPECT_EQ(answer.label, 1U);
  EXPECT_EQ(answer.side, Side::left);
  EXPECT_EQ(answer.acuity, Acuity::acute_on_chronic);
  EXPECT_EQ(answer.needs_review, true);
  EXPECT_FALSE(parse_answer({.label = " "}, classifier.classes).label);
}

TEST(Answer, UnknownCellIsAnErrorThatDoesNotQuoteIt) {
  for (const AnswerCells& cells : {AnswerCells{.label = "Jane Doe"},
                                   {.side = "Jane Doe"},
                                   {.acuity = "Jane Doe"},
                                   {.review = "Jane Doe"}}) {
    EXPECT_THAT([&] { parse_answer(cells, classifier.classes); },
                ThrowsMessage<InputError>(AllOf(HasSubstr("is none of"), Not(HasSubstr("Jane")))));
  }
}

TEST(Evaluation, UnreadIsAnErrorAndUnlabelledIsLeftOut) {
  const Evaluation evaluation = evaluate({{{"no_vte"}, predict("no_vte")},
                                          {{"no_vte"}, predict("", Side::none, "empty_text")},
                                          {{""}, predict("other_dvt")}});
  EXPECT_EQ(values(evaluation).at("accuracy"), 0.5);
  EXPECT_EQ(values(evaluation).at("specificity"), 0.5);
  EXPECT_THAT(to_text(evaluation),
              AllOf(HasSubstr("counted as errors: 1"), HasSubstr("left out: 1"),
                    HasSubstr("R2: labelled no_vte, unread, flagged empty_text\n    Clot.")));
  EXPECT_THAT(to_json(evaluation),
              AllOf(HasSubstr(R"("sensitivity": null)"), Not(HasSubstr("side_accuracy"))));
}

TEST(Evaluation, SideAndAcuityAreScoredOverPositivesWithMissesWrong) {
  const auto scores =
      values(evaluate({{{"proximal_dvt", "left", "acute"}, predict("other_dvt", Side::left)},
                       {{"proximal_dvt", "left", "acute"}, predict("proximal_dvt", Side::right)},
                       {{"other_dvt", "none", "acute"}, predict("no_vte")},
                       {{"other_dvt", "none", "chronic"}, predict("other_dvt")},
                       {{"other_dvt", "none", ""}, predict("other_dvt")},
                       {{"no_vte", "none", "none"}, predict("no_vte")}}));
  EXPECT_EQ(scores.at("side_accuracy"), 3.0 / 5);
  EXPECT_EQ(scores.at("acuity_accuracy"), 2.0 / 4);
  EXPECT_EQ(scores.at("sensitivity"), 4.0 / 5);
  EXPECT_EQ(scores.at("positives_accuracy"), 3.0 / 5);
}

TEST(Evaluation, FlagsAreScoredApartForThoseThatNeedReview) {
  const Prediction flagged = predict("no_vte", Side::none, "equivocal");
  const AnswerCells needed{.label = "no_vte", .review = "yes"};
  const AnswerCells plain{.label = "no_vte", .review = "no"};
  const auto scores =
      values(evaluate({{needed, flagged}, {plain, flagged}, {plain, predict("no_vte")}}));
  EXPECT_EQ(scores.at("flagged_when_needed"), 1);
  EXPECT_EQ(scores.at("flagged_otherwise"), 0.5);
}

TEST(Evaluation, ClassesOfASiteHaveNoScoresOfDetection) {
  const auto scores =
      values(evaluate({{{"urgent"}, predict("urgent")}}, {.classes = {"routine", "urgent"}}));
  EXPECT_EQ(scores.at("macro_f1"), 1);
  EXPECT_FALSE(scores.contains("sensitivity"));
}

}  // namespace
}  // namespace clotscan::models
