// Single encounters, from the text of their reports.
#include "tools/audit/audit.h"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

namespace clotscan::audit {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Not;

constexpr auto left_popliteal = "Acute DVT in the left popliteal vein.";
constexpr auto pe = "CT pulmonary angiogram. Acute segmental pulmonary embolism.";
constexpr auto no_pe = "CT pulmonary angiogram. No pulmonary embolism.";
constexpr auto left_leg_clear = "Left leg venous duplex. No DVT.";
constexpr auto equivocal = "CT pulmonary angiogram. Pulmonary embolism cannot be excluded.";

std::optional<Time> at(std::string_view text) { return TimeColumn().read(text); }

Examination scan(const std::string& text, std::string_view time = "",
                 std::optional<Label> label = {}) {
  static const nlp::Reader reader;
  static Examiner examiner;
  nlp::Reader::Scratch scratch;
  models::Prediction prediction{.reading = reader.read(text, scratch)};
  const nlp::Verdict& verdict = prediction.reading.verdict;
  prediction.label = verdict.label ? name(*verdict.label) : "";
  prediction.review_reason = name(verdict.review);
  return examiner.examine({.id = text, .text = text}, at(time), prediction, {.label = label});
}

struct Stay {
  std::vector<Examination> scans;
  std::string codes = "I10";
  Encounter encounter;
  Edition edition = Edition::icd10cm;
  Poa poa = Poa::not_given;

  [[nodiscard]] Audit audit() const {
    static const CodeTable table;
    std::vector<Diagnosis> diagnoses;
    parse_codes(codes, edition, diagnoses);
    for (Diagnosis& diagnosis : diagnoses) diagnosis.poa = poa;
    return audit_encounter(
        {.encounter = encounter, .examinations = scans, .diagnoses = diagnoses, .edition = edition},
        table);
  }
  [[nodiscard]] std::string_view status() const { return name(audit().status); }
  [[nodiscard]] std::string suggested() const {
    std::string all;
    for (const Code& code : audit().suggested) (all += all.empty() ? "" : ";") += code.code;
    return all;
  }
};

std::string suggested(const std::string& text, Edition edition = Edition::icd10cm) {
  return Stay{.scans = {scan(text)}, .edition = edition}.suggested();
}

std::string_view status(const std::string& text, const std::string& codes) {
  return Stay{{scan(text)}, codes}.status();
}

TEST(Suggestion, IsTheMostSpecificCode) {
  for (const auto& [text, codes] : std::initializer_list<std::pair<const char*, const char*>>{
           {left_popliteal, "I82.432"},
           {"Chronic DVT of the right popliteal vein.", "I82.531"},
           {"Saddle embolus extending into both main pulmonary arteries.", "I26.92"},
           {"Portal vein thrombosis.", "I81"},
           {"Acute thrombus in both popliteal veins.", "I82.433"},
           {"Acute DVT of the left femoral vein. Chronic DVT of the right femoral vein.",
            "I82.412;I82.511"},
           {"Acute on chronic DVT of the left femoral vein.", "I82.412;I82.512"},
           {"Thrombus in the right common femoral, femoral and peroneal veins.", "I82.411;I82.451"},
           {"FINDINGS: Thrombus in the left femoral and popliteal veins. IMPRESSION: Chronic left "
            "leg DVT.",
            "I82.512;I82.532"},
           {"Single subsegmental pulmonary embolus in the right lower lobe.", "I26.93"},
           {"Bilateral subsegmental pulmonary emboli.", "I26.94"},
           {"Segmental and subsegmental pulmonary emboli.", "I26.99"},
           {"Chronic pulmonary embolism.", "I27.82"},
           {"Left femoro-popliteal DVT.", "I82.412;I82.432"},
           {"Thrombus from the left iliac vein to the popliteal vein.", "I82.422;I82.412;I82.432"},
           {"Thrombus in the left iliac and popliteal veins.", "I82.422;I82.432"},
           {"Thrombus in the left calf muscular veins.", "I82.462"},
           {"Thrombus in the right internal jugular vein.", "I82.C11"},
           {"Thrombus in the right external jugular vein.", "I82.890"},
           {"Right upper extremity DVT.", "I82.621"},
           {"Thrombus in the left cephalic vein.", "I82.612"},
           {"Thrombus in the left great saphenous vein.", "I82.812"},
           {"Thrombophlebitis of the left great saphenous vein.", "I80.02"},
           {"Superior mesenteric vein thrombosis.", ""}}) {
    EXPECT_EQ(suggested(text), codes) << text;
  }
}

TEST(Suggestion, RestsOnWhatTheSentenceSaysOfThatClot) {
  for (const auto& [text, codes] : std::initializer_list<std::pair<const char*, const char*>>{
           {"CTPA. Single subsegmental embolus, with no central emboli.", "I26.93"},
           {"CTPA. Subsegmental embolus in the right lower lobe and another in the right upper "
            "lobe.",
            "I26.94"},
           {"CTPA. Two subsegmental filling defects in the right lower lobe.", "I26.94"},
           {"CTPA. Embolus in the right lower lobe artery and its subsegmental branches.",
            "I26.99"},
           {"CTPA. Embolus straddling the bifurcation of the left main pulmonary artery.",
            "I26.99"},
           {"CTPA. Embolus in a subsegmental branch of the right posterior basal artery and seen "
            "in two planes.",
            "I26.93"},
           {"Left great saphenous vein thrombosis, no phlebitis.", "I82.812"},
           {"Right arm duplex. Thrombus in the right arm, no deep vein involvement.", "I82.601"},
           {"Thrombus in the left femoral and posterior tibial veins, unchanged from before, due "
            "to stasis.",
            "I82.412;I82.442"},
           {"FINDINGS: Thrombus in both peroneal veins. IMPRESSION: Left peroneal DVT.",
            "I82.452"}}) {
    EXPECT_EQ(suggested(text), codes) << text;
  }
}

TEST(Suggestion, IsOfIcd9ForAnUncodedStayBeforeIcd10CmBegan) {
  EXPECT_EQ((Stay{{scan(pe, "2015-09-30")}, ""}.suggested()), "415.19");
  EXPECT_EQ((Stay{{scan(pe, "2015-10-01")}, ""}.suggested()), "I26.99");
}

TEST(Suggestion, StaysHedgedThoughTheLegHasASureClotElsewhere) {
  const Stay stay{
      {scan("FINDINGS: Thrombus in the left femoral vein. Probable thrombus in the "
            "left peroneal vein. IMPRESSION: DVT of the left leg.")}};
  EXPECT_TRUE(stay.audit().hedged);
}

TEST(Evidence, IsTheImpressionWhereThatSaysAsMuch) {
  const std::string body = "FINDINGS: The left popliteal vein is noncompressible.\nIMPRESSION: ";
  EXPECT_THAT(Stay{{scan(body + left_popliteal)}}.audit().evidence, HasSubstr(left_popliteal));
  EXPECT_THAT(Stay{{scan(body + "DVT.")}}.audit().evidence, HasSubstr("noncompressible"));
}

TEST(Suggestion, FollowsTheEdition) {
  EXPECT_EQ(suggested(left_popliteal, Edition::icd10), "I80.2");
  EXPECT_EQ(suggested("Left femoral vein thrombosis.", Edition::icd10), "I80.1");
  EXPECT_EQ(suggested(pe, Edition::icd10), "I26.9");
  EXPECT_EQ(suggested(left_popliteal, Edition::icd9cm), "453.41");
}

TEST(Suggestion, IsValidOnTheDayOfDischargeElseOfTheReport) {
  Stay stay{{scan("Acute thrombus in the left peroneal vein.", "2019-09-30")}};
  EXPECT_EQ(stay.suggested(), "I82.492");
  stay.encounter.discharged = at("2019-10-01");
  EXPECT_EQ(stay.suggested(), "I82.452");
}

TEST(Suggestion, ForRightHeartStrainIsAQueryAndNeverCorPulmonale) {
  Stay stay{{scan("Saddle pulmonary embolus with right heart strain.")}, "I26.92"};
  EXPECT_EQ(stay.suggested(), "I26.92");
  EXPECT_THAT(stay.audit().query, HasSubstr("right heart strain"));
  stay.codes = "I26.02";
  EXPECT_EQ(stay.status(), "coded");
  EXPECT_EQ(stay.suggested() + stay.audit().query, "");
}

TEST(Suggestion, ForAnUnnamedLegVeinIsUnspecifiedWhateverItsClass) {
  for (const auto label : {std::optional<Label>(), {Label::proximal_dvt}, {Label::distal_dvt}}) {
    EXPECT_EQ(Stay{{scan("Acute DVT of the left leg.", "", label)}}.suggested(), "I82.402");
  }
}

TEST(Suggestion, ForUnstatedAcuityIsAcuteAndNeverAMismatch) {
  const auto* text = "Thrombus in the left popliteal vein.";
  EXPECT_EQ(suggested(text), "I82.432");
  EXPECT_EQ(status(text, "I82.432"), "coded");
  EXPECT_EQ(status(text, "I82.532"), "coded");
}

TEST(Suggestion, IsNoneForAHedgedFindingOutsideAStay) {
  Stay stay{{scan("Probable thrombus in the left popliteal vein.")}};
  for (const Setting setting : {Setting::outpatient, Setting::emergency, Setting::inpatient}) {
    stay.encounter.setting = setting;
    EXPECT_EQ(stay.suggested(), setting == Setting::inpatient ? "I82.432" : "");
    EXPECT_TRUE(stay.audit().hedged);
  }
  stay.scans.push_back(scan(left_popliteal));
  EXPECT_FALSE(stay.audit().hedged);
}

TEST(Suggestion, IsNoneForFindingsThatAPersonsLabelContradicts) {
  EXPECT_EQ(Stay{{scan(left_popliteal, "", Label::no_vte)}}.status(), "no_vte");
  for (const Label label : {Label::pe_only, Label::distal_dvt, Label::thrombophlebitis}) {
    const Stay stay{{scan(left_popliteal, "", label)}};
    EXPECT_EQ(stay.status(), "missed");
    EXPECT_EQ(stay.audit().label, label);
    EXPECT_EQ(stay.suggested(), "");
  }
  const std::string both = fmt::format("{} {}", pe, left_popliteal);
  EXPECT_EQ(Stay{{scan(both, "", Label::pe_only)}}.suggested(), "I26.99");
  EXPECT_EQ((Stay{{scan(pe, "", Label::pe_and_dvt)}, "I26.99 I82.621"}.status()), "coded");
}

TEST(Status, FollowsSiteSideAndAcuity) {
  for (const auto* codes : {"I82.432", "I82.439", "I82.402", "I82.4Y2", "I82.4", "I80.222",
                            "I82.90", "O22.31", "453.41", "453.4"}) {
    EXPECT_EQ(status(left_popliteal, codes), "coded") << codes;
  }
  for (const auto* codes : {"I82.431", "I82.433", "I82.532", "I82.412", "I82.4Z2", "I26.99"}) {
    EXPECT_EQ(status(left_popliteal, codes), "mismatch") << codes;
  }
  for (const auto* codes : {"I10", "Z86.718 Z79.01", "I26.90"}) {
    EXPECT_EQ(status(left_popliteal, codes), "missed") << codes;
  }
  EXPECT_EQ(status(left_popliteal, ""), "no_code_data");
}

TEST(Status, OfALessSpecificCodeComesWithTheBetterOne) {
  const Stay stay{{scan(left_popliteal)}, "I82.409"};
  EXPECT_THAT(stay.audit().reasons, Contains(HasSubstr("I82.432")));
  EXPECT_EQ(status("DVT of the left leg.", "I82.432"), "coded");
}

TEST(Status, NeedsACodeForEachRegionAndSideAndForAFreshClot) {
  Stay stay{{scan(pe), scan(left_popliteal)}, "I26.99"};
  EXPECT_EQ(stay.status(), "missed");
  EXPECT_EQ(stay.audit().label, Label::pe_and_dvt);
  EXPECT_EQ(stay.audit().evidence, left_popliteal);
  stay.codes = "I82.431";
  EXPECT_EQ(stay.status(), "missed");
  stay.codes = "I26.99 I82.431";
  EXPECT_EQ(stay.status(), "mismatch");
  stay.codes = "I26.99 I82.432";
  EXPECT_EQ(stay.status(), "coded");

  EXPECT_EQ(status("Thrombus in both popliteal veins.", "I82.432"), "mismatch");
  EXPECT_EQ(status("Thrombus in both popliteal veins.", "I82.431 I82.432"), "coded");
  EXPECT_EQ(status("Acute on chronic DVT of the left femoral vein.", "I82.512"), "mismatch");
  EXPECT_EQ(status("Acute on chronic DVT of the left femoral vein.", "I82.412"), "coded");
  EXPECT_EQ(status("Thrombus in the left femoral and great saphenous veins.", "I82.412"), "coded");
}

TEST(Status, OfAFurtherCodeIsAMismatchOnlyIfItsSiteWasNegative) {
  Stay stay{{scan(pe)}, "I26.99 I82.432"};
  EXPECT_EQ(stay.status(), "coded");
  stay.scans.push_back(scan(left_leg_clear));
  EXPECT_EQ(stay.status(), "mismatch");
}

TEST(Status, StaysPositiveAfterANegativeScan) {
  EXPECT_EQ((Stay{{scan(pe, "2024-01-01"), scan(no_pe, "2024-01-09")}}.status()), "missed");
}

TEST(Status, IsIndeterminateWhereAReportIsEquivocalOrUnreadable) {
  for (const auto* text : {equivocal, ""}) {
    EXPECT_EQ((Stay{{scan(text), scan(no_pe)}}.status()), "indeterminate");
    EXPECT_EQ(status(text, "I26.99"), "indeterminate");
  }
  EXPECT_EQ(Stay{{scan("")}}.audit().label, std::nullopt);
  EXPECT_EQ((Stay{{scan(equivocal, "", Label::no_vte)}, "I26.99"}.audit().imaging),
            Imaging::negative);
}

TEST(Imaging, IsNegativeOnlyWhereItCoversTheCodedSite) {
  struct Example {
    const char* text;
    const char* code;
    Imaging imaging;
  };
  using enum Imaging;
  const auto* patent = "Left leg venous duplex. The femoral and popliteal veins are patent.";
  for (const auto& [text, code, imaging] : std::initializer_list<Example>{
           {no_pe, "I26.99", negative},
           {"CTPA: Normal study.", "I26.99", negative},
           {no_pe, "I82.432", absent},
           {"Chest X-ray. Lungs are clear.", "I26.99", absent},
           {"Chest radiograph. No evidence of pulmonary embolism.", "I26.99", absent},
           {"PORTABLE CHEST\nIMPRESSION: No evidence of pulmonary embolism.", "I26.99", absent},
           {"Room 4\nEXAM: XR CHEST\nIMPRESSION: No pulmonary embolism.", "I26.99", absent},
           {"CT chest\nCOMPARISON: X-ray\nIMPRESSION: No pulmonary embolism.", "I26.99", negative},
           {"CT chest without contrast. No pulmonary embolism.", "I26.99", absent},
           {"Echocardiogram. No thrombus in the pulmonary artery.", "I26.99", absent},
           {"CT chest. No central pulmonary embolism.", "I26.99", absent},
           {"CT chest. No central pulmonary embolism.", "I26.92", negative},
           {"CT abdomen. No pulmonary embolism at the lung bases.", "I26.99", absent},
           {"US left leg veins. No above-knee DVT.", "I82.432", negative},
           {"US left leg veins. No above-knee DVT.", "I82.442", absent},
           {"Left leg venous duplex. No acute DVT.", "I82.412", negative},
           {"Left leg venous duplex. No acute DVT.", "I82.512", absent},
           {left_leg_clear, "I82.512", negative},
           {left_leg_clear, "I82.422", absent},
           {"CT venography of both legs. No DVT.", "I82.422", negative},
           {left_leg_clear, "I82.432", negative},
           {left_leg_clear, "I82.431", absent},
           {left_leg_clear, "I82.433", absent},
           {left_leg_clear, "I82.622", absent},
           {left_leg_clear, "I26.99", absent},
           {"Bilateral leg venous duplex. No DVT.", "I82.433", negative},
           {patent, "I82.432", negative},
           {patent, "I82.431", absent},
           {patent, "I82.4Y2", negative},
           {patent, "I82.402", absent},
           {"Left leg venous duplex. The femoral, popliteal and calf veins are patent.", "I82.402",
            negative},
           {patent, "I82.452", absent},
           {"CT abdomen. The portal vein is patent.", "I81", negative}}) {
    const Audit audit = Stay{{scan(text)}, code}.audit();
    EXPECT_EQ(audit.status, Status::unsupported) << text;
    EXPECT_EQ(name(audit.imaging), name(imaging)) << text << ' ' << code;
  }
  EXPECT_EQ(Stay{.codes = "I26.99"}.audit().imaging, absent);
}

TEST(Poa, ConflictsWithTheTimeOfTheFirstScan) {
  const auto conflicts = [](Poa poa, std::string_view time) {
    return Stay{.scans = {scan(pe, time), scan(pe, "2024-03-20")},
                .codes = "I26.99",
                .encounter = {.admitted = at("2024-03-01 10:00")},
                .poa = poa}
        .audit()
        .poa_conflict;
  };
  EXPECT_TRUE(conflicts(Poa::no, "2024-03-01 12:00"));
  EXPECT_FALSE(conflicts(Poa::no, "2024-03-02"));
  EXPECT_FALSE(conflicts(Poa::yes, "2024-03-03 10:00"));
  EXPECT_TRUE(conflicts(Poa::yes, "2024-03-03 10:01"));
  EXPECT_FALSE(conflicts(Poa::undetermined, "2024-03-09"));
}

TEST(Worklist, HasClearAcuteCasesFirst) {
  const auto priority = [](const char* text, const char* codes) {
    return Stay{{scan(text)}, codes}.audit().priority;
  };
  EXPECT_LT(priority(pe, "I10"), priority("Probable pulmonary embolism.", "I10"));
  EXPECT_LT(priority(pe, "I10"), priority("Chronic pulmonary embolism.", "I10"));
  EXPECT_LT(priority(no_pe, "I26.99"), priority(left_leg_clear, "I26.99"));
  EXPECT_LT(priority(left_leg_clear, "I26.99"), priority(pe, "I26.99"));
}

TEST(Query, QuotesTheReportAndNamesNoCode) {
  const std::string query = Stay{{scan(left_popliteal, "2024-03-01 10:00")}}.audit().query;
  EXPECT_THAT(query, HasSubstr(fmt::format("of 2024-03-01 says: \"{}\"", left_popliteal)));
  EXPECT_THAT(query, HasSubstr("unable to determine"));
  EXPECT_THAT(query, Not(HasSubstr("I82")));
}

TEST(Fingerprint, ChangesOnlyWithNewEvidence) {
  const std::uint64_t before = Stay{{scan(pe)}}.audit().fingerprint;
  EXPECT_EQ((Stay{{scan(left_leg_clear), scan(pe)}, "I10 J18.9"}.audit().fingerprint), before);
  EXPECT_NE((Stay{{scan(pe), scan(left_popliteal)}}.audit().fingerprint), before);
  EXPECT_NE((Stay{{scan(pe)}, "I26.99"}.audit().fingerprint), before);
}

Stay any_stay() {
  static const std::vector<Examination> scans = [] {
    std::vector<Examination> all{scan(pe), scan(no_pe), scan(equivocal), scan("Saddle embolus."),
                                 scan("Chronic pulmonary embolism.")};
    for (const auto* acuity : {"Acute", "Chronic", "Probable", "Acute on chronic"}) {
      for (const auto* side : {"left", "right", "bilateral", ""}) {
        for (const auto* vein : {"leg", "femoral vein", "soleal vein", "subclavian vein"}) {
          all.push_back(scan(fmt::format("{} DVT of the {} {}.", acuity, side, vein)));
        }
      }
    }
    return all;
  }();
  Stay stay;
  for (int count = *rc::gen::inRange(1, 6); count > 0; --count) {
    stay.scans.push_back(
        scans[*rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, scans.size()))]);
  }
  stay.edition = *rc::gen::element(Edition::icd10cm, Edition::icd10, Edition::icd9cm);
  return stay;
}

RC_GTEST_PROP(Audit, AgreesWithItsOwnSuggestions, ()) {
  Stay stay = any_stay();
  stay.codes = stay.suggested();
  RC_PRE(!stay.codes.empty());
  RC_ASSERT(std::string(stay.status()) == "coded");
  RC_ASSERT(stay.suggested() == stay.codes);
}

RC_GTEST_PROP(Audit, DoesNotDependOnTheOrderOfReports, ()) {
  const Stay stay = any_stay();
  Stay reversed = stay;
  std::ranges::reverse(reversed.scans);
  RC_ASSERT(reversed.suggested() == stay.suggested());
  RC_ASSERT(reversed.audit().fingerprint == stay.audit().fingerprint);
}

}  // namespace
}  // namespace clotscan::audit
