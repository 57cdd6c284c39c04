// What hybrid learns from a site's labels, and what it must not.
#include <gmock/gmock.h>

#include "tests/models/trained/labelled_reports.h"
#include "tests/support/files.h"

namespace clotscan::models {
namespace {

constexpr auto normal = "The veins of the left leg are patent. No DVT.";
constexpr auto embolism = "Acute embolus in the right main pulmonary artery.";
constexpr auto proximal = "Acute thrombus in the left popliteal vein.";
constexpr auto distal = "Acute thrombus in the left peroneal vein.";
constexpr auto chronic = "Chronic thrombus in the left popliteal vein.";
constexpr auto doubtful = "Possible thrombus in the left popliteal vein.";

LabelledReports usual_labels() {
  return LabelledReports()
      .add(30, normal, "no_vte")
      .add(10, embolism, "pe_only")
      .add(10, proximal, "proximal_dvt");
}

TEST(Hybrid, FollowsTheReaderDespiteAFewWrongLabels) {
  const auto model = usual_labels()
                         .add(1, distal, "no_vte")
                         .add(1, chronic, "pe_only")
                         .add(1, normal, "pe_only")
                         .train();
  EXPECT_EQ(classify(model, normal).label, "no_vte");
  EXPECT_EQ(classify(model, distal).label, "distal_dvt");
  EXPECT_EQ(classify(model, chronic).label, "proximal_dvt");
  EXPECT_EQ(classify(model, "Thrombus in the portal vein.").label, "other_dvt");
}

TEST(Hybrid, StillFindsClotsWhenEveryLabelIsNegative) {
  const auto model = LabelledReports().add(50, normal, "no_vte").add(5, embolism, "no_vte").train();
  EXPECT_EQ(classify(model, embolism).label, "pe_only");
}

TEST(Hybrid, LearnsThatASiteDoesNotCountChronicThrombus) {
  const auto model = usual_labels().add(8, chronic, "no_vte").train();
  const std::string text = "Leg veins. There is chronic thrombus in the right femoral vein.";
  const Prediction prediction = classify(model, text);
  EXPECT_EQ(prediction.label, "no_vte");
  EXPECT_EQ(prediction.reading.verdict.side, nlp::Side::none);
  EXPECT_EQ(prediction.reading.verdict.evidence.begin, text.find("There"));
  EXPECT_EQ(classify(model, "Acute thrombus in the right femoral vein.").label, "proximal_dvt");
}

TEST(Hybrid, LearnsASitesOwnWordAndItsDenial) {
  const auto model = usual_labels()
                         .add(12, "The left leg has grade kappa.", "distal_dvt")
                         .add(12, "The left leg has no grade kappa.", "no_vte")
                         .train();
  const Prediction prediction = classify(model, "Today the leg has grade kappa.");
  EXPECT_EQ(prediction.label, "distal_dvt");
  EXPECT_EQ(prediction.reading.verdict.acuity, nlp::Acuity::unspecified);
  EXPECT_EQ(classify(model, "Today the leg has no grade kappa.").label, "no_vte");
}

TEST(Hybrid, LearnsASitesClassesAndFlagsWhatNoLabelCovered) {
  const auto model = LabelledReports()
                         .add(30, normal, "routine")
                         .add(10, embolism, "urgent")
                         .add(10, proximal, "urgent")
                         .train();
  const Prediction known = classify(model, "Clot fills the right external iliac vein.");
  EXPECT_EQ(known.label, "urgent");
  EXPECT_EQ(known.review_reason, "");
  EXPECT_EQ(classify(model, "The lungs are clear.").label, "routine");
  EXPECT_EQ(classify(model, distal).review_reason, "low_probability");
}

TEST(Hybrid, IsAsSureAsTheReaderIsRightOnSuchReports) {
  const auto model = LabelledReports()
                         .add(300, normal, "no_vte")
                         .add(120, proximal, "proximal_dvt")
                         .add(50, proximal, "distal_dvt")
                         .add(50, proximal, "no_vte")
                         .train();
  EXPECT_GT(classify(model, normal).probability, 0.98);
  const Prediction positive = classify(model, proximal);
  EXPECT_NEAR(positive.probability.value(), 120.0 / 220, 0.06);
  EXPECT_EQ(positive.review_reason, "low_probability");
  EXPECT_EQ(classify(model, doubtful).review_reason, "equivocal");
}

TEST(Hybrid, BalancedWeightsFavourARareClass) {
  const LabelledReports labels = LabelledReports()
                                     .add(80, normal, "common")
                                     .add(12, proximal, "common")
                                     .add(8, proximal, "rare");
  EXPECT_EQ(classify(labels.train(), proximal).label, "common");
  EXPECT_EQ(classify(labels.train({.balance_classes = true}), proximal).label, "rare");
}

// It fails if the layout, or the hash of a word or a fact, has changed.
TEST(Hybrid, ReadsAModelOfFormatOne) {
  const auto model = TrainedClassifier::load(test::source_path("tests/models/data/hybrid_1.model"));
  EXPECT_EQ(classify(model, "Clot fills the right external iliac vein.").label, "clot");
  EXPECT_EQ(classify(model, "There is a fracture.").label, "fracture");
  EXPECT_EQ(classify(model, "There is no fracture.").label, "neither");
}

}  // namespace
}  // namespace clotscan::models
