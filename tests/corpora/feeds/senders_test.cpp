// What real systems send, where it is not what the standards say.
#include <gmock/gmock.h>

#include "corpora/error.h"
#include "corpora/feeds/incomplete.h"
#include "tests/corpora/feeds/feed.h"
#include "tests/corpora/feeds/messages.h"

namespace clotscan::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

TEST_F(Feed, AVascularLaboratorysStudyIsImaging) {
  const std::string values =
      obx("NM", "^Peak velocity", "12") + obx("TX", "^Comment", "Femoral thrombus.");
  for (const Order& order : {Order{.service = "93970"}, Order{.service = "^Venous blood flow"},
                             Order{.service = "^Venous duplex", .section = "LAB"},
                             Order{.service = "^CT chest, raised D-dimer"}}) {
    EXPECT_THAT(text(order.with(values)), HasSubstr("thrombus")) << order.service;
  }
  EXPECT_EQ(text(Order{.service = "^Vascular lab, legs"}.saying("Normal.")), "Normal.");
  EXPECT_THAT(states(Order{.service = "^Blood flow"}.with(values) +
                     Order{.status = "X", .service = "^Blood flow"}.with("")),
              ElementsAre("A withdrawn "));
  EXPECT_THAT(text(resource("DiagnosticReport", "A", "final",
                            R"(,"category":[{"text":"Imaging"}],"code":{"text":"Lab, veins"},)"
                            R"("conclusion":"Normal.")")),
              HasSubstr("Normal."));
}

TEST_F(Feed, OtherTestsAndNotesAreNoNegativeReports) {
  const std::string dimer =
      obx("NM", "48065-7^D-dimer^LN", "4200") + obx("TX", "^Comment", "Under 500 excludes DVT.");
  for (const std::string_view name : {"^DVT panel", "^DVT screen"}) {
    EXPECT_THAT(reports(Order{.service = name}.with(dimer)), IsEmpty());
    EXPECT_THAT(results(Order{.service = name}.with(dimer)), testing::Contains(HasSubstr("4200")));
  }
  EXPECT_THAT(reports(Order{.service = "^ECG 12 lead"}.saying("Sinus rhythm.") +
                      Order{.service = "^Cytology, US guided"}.saying("Benign.")),
              IsEmpty());
  EXPECT_THAT(
      reports(resource("DiagnosticReport", "A", "final",
                       R"(,"category":[{"coding":[{"code":"34117-2"}]}],"conclusion":"x")")),
      IsEmpty());
}

TEST_F(Feed, FinalReportsOfTwoExaminationsDoNotReplaceEachOther) {
  const std::string chest = Order{}.saying("Chest.");
  const std::string pelvis = Order{.hour = 13, .service = "^CT pelvis"}.saying("Pelvis.");
  EXPECT_EQ(text(chest + pelvis + chest + pelvis), "Chest.\n\nPelvis.");
  EXPECT_EQ(text(pelvis + chest), "Pelvis.\n\nChest.");
  EXPECT_EQ(text(Order{.status = "P"}.saying("Draft.") + pelvis), "Pelvis.");
  EXPECT_THAT(states(Order{.id = "A&1"}.saying("One.") + Order{.id = "A&2"}.saying("Two.")),
              ElementsAre("A&1 final One.", "A&2 final Two."));
}

TEST_F(Feed, AClinicalReportOrImpressionIsNoIndication) {
  EXPECT_EQ(text(Order{}.with(obx("TX", "^Clinical information", "Pain") +
                              obx("TX", "^Clinical report", "Clot.") +
                              obx("TX", "^Clinical impression", "PE."))),
            "INDICATION:\nPain\n\nFINDINGS:\nClot.\n\nIMPRESSION:\nPE.");
  EXPECT_EQ(text(Order{}.with(obx("TX", "^Report with comparison", "Clot."))), "Clot.");
}

TEST_F(Feed, AFileThatEndsWithinAHeaderIsRefused) {
  EXPECT_THAT([&] { text(Order{}.saying("Clot.") + "MSH|^~\\&|RIS|H"); },
              testing::ThrowsMessage<InputError>(testing::HasSubstr("cut short")));
}

TEST_F(Feed, TextOfAnyTypeIsNotCutAtADelimiter) {
  for (const std::string_view type : {"tx", "TEXT", "CE"}) {
    EXPECT_EQ(text(Order{}.with(obx(type, "", "Clear & a clot."))), "Clear & a clot.") << type;
  }
  EXPECT_EQ(text(Order{}.with("OBX|1|TX|||No effusion|No mass|Clot.\r")),
            "No effusion\nNo mass\nClot.");
}

TEST_F(Feed, StatusesAreReadInAnySpelling) {
  const std::string first = Order{}.saying("First.");
  for (const std::string_view status : {"x", "X^Cancelled", "Cancelled"}) {
    EXPECT_THAT(states(first + Order{.status = status, .hour = 13}.with("")),
                ElementsAre("A withdrawn "));
  }
  EXPECT_EQ(text(first + Order{.status = "Prelim", .hour = 13}.saying("Draft.")), "First.");
  EXPECT_THAT(states(first + Order{.status = "", .hour = 13}.with(obx("TX", "", "Second.", "A"))),
              ElementsAre("A corrected Second."));
}

TEST_F(Feed, AnAddendumThatIsOnlyAttachedMakesItsReportIncomplete) {
  const std::string attached =
      obx("TX", "", "Addendum: see attached") + obx("ED", "", "^AP^PDF^Base64^JVBERi0xLjM=");
  EXPECT_THAT(text(Order{}.saying(no_clot) + Order{.status = "C", .hour = 13}.with(attached)),
              StartsWith(std::string(incomplete_mark)));
}

TEST_F(Feed, AKeptTextIsTheOneThatIsClassified) {
  const auto all = reports(Order{}.saying("First.") + Order{}.saying("Addendum: more."),
                           {.columns = {.kept = {"text"}}});
  EXPECT_EQ(all.at(0).kept.at(0), "First.\n\nAddendum: more.");
}

TEST_F(Feed, FhirFindingsMayBeGroupedInterpretedOrBesideALink) {
  EXPECT_THAT(
      text(resource(
          "DiagnosticReport", "A", "final",
          R"(,"result":[{"reference":"#g"}],"contained":[)"
          R"({"resourceType":"Observation","id":"g","hasMember":[{"reference":"#o"}]},)"
          R"({"resourceType":"Observation","id":"o","code":{"text":"PE"},"interpretation":[{"text":"Positive"}]}])")),
      "PE: Positive");
  EXPECT_EQ(text(resource("DiagnosticReport", "A", "final",
                          R"(,"presentedForm":[{"contentType":"text/html","url":"Binary/1"}],)"
                          R"("result":[{"reference":"Observation/o"}])") +
                 resource("Observation", "o", "final", R"(,"valueString":"Clot.")")),
            "Clot.");
}

}  // namespace
}  // namespace clotscan::test
