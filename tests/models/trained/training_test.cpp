// Each test of a leak has a control: the same labels are learnt once the rule does not apply.
#include "models/trained/training.h"

#include <gmock/gmock.h>

#include "models/class_names.h"
#include "models/trained/decision.h"
#include "tests/models/trained/labelled_reports.h"

namespace clotscan::models {
namespace {

TrainingOptions svm(std::size_t min_patients) {
  return {.vectors = VectorMethod{.learner = learners::LinearSvmOptions{},
                                  .vectors = {.min_patients = min_patients}}};
}

double cross_validated(const LabelledReports& labels, const TrainingOptions& options) {
  const Training training(labels.reports, SiteReader(), options);
  return training.cross_validate(5).value().scores.front().score.value().value;
}

// Only the name tells the label.
std::string about(std::size_t name) {
  return "The lungs of " + test::made_up_word(1000 + name) + " are clear.";
}
std::string label_of(std::size_t name) { return name % 2 == 0 ? "even" : "odd"; }

TEST(CrossValidation, KeepsAPatientOnOneSide) {
  LabelledReports labels;
  for (std::size_t i = 0; i < 20; ++i) labels.add(6, about(i), label_of(i), std::to_string(i));
  EXPECT_LE(cross_validated(labels, svm(1)), 0.6);
  EXPECT_LE(cross_validated(labels, {}), 0.6);

  for (Report& report : labels.reports) report.patient_id.clear();
  EXPECT_GE(cross_validated(labels, svm(1)), 0.95);
  EXPECT_GE(cross_validated(labels, {}), 0.95);
}

TEST(Svm, IsNotMadeSureByWhatOnlyLinkedReportsShare) {
  LabelledReports labels;
  // The last word tells the label of 7 patients in 10.
  for (std::size_t i = 0; i < 40; ++i) {
    labels.add(6, about(i) + ((i % 2 == 0) != (i < 12) ? " Alpha." : " Beta."), label_of(i),
               std::to_string(i));
  }
  const std::string stranger = about(99) + " Alpha.";
  EXPECT_LT(classify(labels.train(svm(1)), stranger).probability.value(), 0.93);

  for (Report& report : labels.reports) report.patient_id.clear();
  EXPECT_GT(classify(labels.train(svm(1)), stranger).probability.value(), 0.98);
}

TEST(CrossValidation, KeepsIdenticalTextsOnOneSide) {
  LabelledReports copied;
  LabelledReports signed_apart;
  for (std::size_t i = 0; i < 20; ++i) {
    copied.reports.insert(copied.reports.end(), 6, {.text = about(i), .label = label_of(i)});
    signed_apart.add(6, about(i), label_of(i));
  }
  EXPECT_LE(cross_validated(copied, svm(1)), 0.6);
  EXPECT_GE(cross_validated(signed_apart, svm(1)), 0.95);
}

// Three patients share each name, so it is in a fold's vocabulary only if the tested patient's
// reports, labelled or not, were counted.
TEST(CrossValidation, FitsVectorsInsideTheFold) {
  LabelledReports labels;
  for (std::size_t i = 0; i < 60; ++i) {
    const std::string patient = std::to_string(i);
    labels.add(1, about(i / 3), label_of(i / 3), patient).add(1, about(i / 3), "", patient);
  }
  EXPECT_LE(cross_validated(labels, svm(3)), 0.6);

  for (std::size_t i = 0; i < 20; ++i) labels.add(2, about(i), "");
  EXPECT_GE(cross_validated(labels, svm(3)), 0.85);
}

TEST(CrossValidation, CountsAnUnreadReportAsAnError) {
  LabelledReports labels;
  labels.add(9, "No DVT.", "no_vte").add(2, "No DVT.", "").reports.push_back({.label = "no_vte"});
  EXPECT_EQ(cross_validated(labels, {}), 0.9);
}

TEST(CrossValidation, GivesNoScoresForOnePatient) {
  const LabelledReports labels = LabelledReports().add(9, "No DVT.", "no_vte", "p1");
  EXPECT_FALSE(Training(labels.reports, SiteReader(), {}).cross_validate(5));
}

TEST(Decider, AsksMoreOfAClassThatOverrulesTheReader) {
  const std::vector<std::string> classes{"no_vte", "pe_only"};
  const auto reason = [&](double of_embolism) {
    Prediction prediction{.reading = {.verdict = {.label = Label::no_vte}}};
    Decider(classes).decide(std::vector{1 - of_embolism, of_embolism}, prediction);
    return prediction.review_reason;
  };
  EXPECT_EQ(reason(0.25), "");
  EXPECT_EQ(reason(0.35), "low_probability");
  EXPECT_EQ(reason(0.85), "differs_from_reader");
  EXPECT_EQ(reason(0.95), "");
}

TEST(Decider, GivesTheSideOfTheClotThatFitsTheClass) {
  Prediction prediction{
      .reading = {.verdict = {.label = Label::proximal_dvt, .side = nlp::Side::bilateral},
                  .findings = {{.vessel = nlp::Vessel::femoral, .side = nlp::Side::left},
                               {.vessel = nlp::Vessel::soleal, .side = nlp::Side::right}}}};
  const std::vector<std::string> classes = seven_classes();
  Decider(classes).decide(std::vector<double>{0, 0, 0, 1, 0, 0, 0}, prediction);
  EXPECT_EQ(prediction.label, "distal_dvt");
  EXPECT_EQ(prediction.reading.verdict.side, nlp::Side::right);
}

}  // namespace
}  // namespace clotscan::models
