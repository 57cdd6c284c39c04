#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <algorithm>

#include "corpora/demo/report_generator.h"
#include "nlp/lexicon/lexicon.h"
#include "nlp/verdict.h"
#include "tests/nlp/read_text.h"

namespace clotscan::nlp {
namespace {

TEST(Reader, DescribesEachFindingAndPointsAtItsWords) {
  const std::string_view text =
      "🙂 Lungs clear.\r\nNew acute thrombus around the PICC in the right basilic vein. No PE.";
  const Reading reading = read_text(text);
  ASSERT_EQ(reading.findings.size(), 2);
  const Finding& clot = reading.findings[0];
  EXPECT_EQ(clot.vessel, Vessel::basilic);
  EXPECT_EQ(clot.side, Side::right);
  EXPECT_EQ(clot.acuity, Acuity::acute);
  EXPECT_EQ(clot.change, Change::new_onset);
  EXPECT_TRUE(clot.catheter_related);
  EXPECT_EQ(clot.span.of(text), "thrombus");
  EXPECT_EQ(reading.findings[1].certainty, Certainty::absent);
  EXPECT_EQ(reading.verdict.evidence.of(text),
            "New acute thrombus around the PICC in the right basilic vein.");
}

TEST(Reader, NotesSaddleAndStrainOnlyWhenAffirmed) {
  const Finding severe = read_text("Saddle embolus. Right heart strain is present.").findings.at(0);
  EXPECT_TRUE(severe.saddle && severe.right_heart_strain);
  const Finding mild =
      read_text("Lobar PE without a saddle component. No right heart strain.").findings.at(0);
  EXPECT_FALSE(mild.saddle || mild.right_heart_strain);
}

TEST(Reader, CombinesSideAndAcuityOverTheClotsThatCount) {
  const Verdict both =
      read_text(
          "Acute thrombus in the left femoral vein. Chronic thrombus in the right soleal vein.")
          .verdict;
  EXPECT_EQ(both.side, Side::bilateral);
  EXPECT_EQ(both.acuity, Acuity::acute_on_chronic);
  const Verdict one =
      read_text("LEFT LEG DUPLEX\nThrombus in both peroneal veins. No acute DVT on the right.")
          .verdict;
  EXPECT_EQ(one.side, Side::left);
  EXPECT_EQ(one.acuity, Acuity::unspecified);
  EXPECT_EQ(read_text("Thrombus in the right portal vein.").verdict.side, Side::none);
}

TEST(Reader, WhatItCannotReadIsNeverNegative) {
  const auto unread = std::to_array<std::pair<std::string_view, Review>>({
      {" \r\n", Review::empty_text},
      {"N/A", Review::unreadable_text},
      {"12345 ---", Review::unreadable_text},
      {"{\\rtf1 the lungs are clear}", Review::unreadable_text},
      {"DVT ?? ?? ???", Review::unreadable_text},
      {"Thrombus \uFFFD\uFFFD in the left femoral vein and the right one too",
       Review::unreadable_text},
      {"No se observan signos de trombosis venosa profunda.", Review::unsupported_language},
      {"Kein Nachweis einer Lungenembolie.", Review::unsupported_language},
      {"Тромбоз подколенной вены.", Review::unsupported_language},
      {"The heart and the lungs and the pleura and the bones are normal. 無 DVT",
       Review::unsupported_language},
  });
  for (const auto& [text, reason] : unread)
    EXPECT_EQ(read_text(text).verdict, Verdict{.review = reason}) << text;
}

TEST(Reader, FindsAClotAtTheEndOfAMegabyteWithNoFullStop) {
  std::string text;
  while (text.size() < 1'000'000) text += "no thrombus in the femoral vein, ";
  EXPECT_EQ(read_text(text + "\n\nEmbolus in the lingular artery").verdict.label, Label::pe_only);
}

TEST(Verdict, FollowsTheRankingOfSites) {
  const auto label = [](std::initializer_list<Vessel> vessels) {
    std::vector<Finding> findings;
    for (const Vessel vessel : vessels) findings.push_back({.vessel = vessel});
    return decide(findings).label;
  };
  using enum Vessel;
  EXPECT_EQ(label({}), Label::no_vte);
  EXPECT_EQ(label({great_saphenous, portal}), Label::other_dvt);
  EXPECT_EQ(label({portal, soleal}), Label::distal_dvt);
  EXPECT_EQ(label({soleal, inferior_vena_cava}), Label::proximal_dvt);
  EXPECT_EQ(label({pulmonary, great_saphenous}), Label::pe_only);
  EXPECT_EQ(label({cephalic, pulmonary}), Label::pe_and_dvt);
}

void expect_same_when_read_in_full(std::string_view text) {
  static const Reader thorough({.skip_quiet_reports = false});
  Reader::Scratch scratch;
  EXPECT_EQ(read_text(text), thorough.read(text, scratch)) << text;
}

TEST(Shortcut, ChangesNothingInAGeneralArchive) {
  const demo::ReportGenerator generator({.archive = demo::Archive::general});
  for (std::size_t index = 0; index < 1000; ++index)
    expect_same_when_read_in_full(generator.report(index).text);
}

const std::vector<std::string>& every_phrase() {
  static const std::vector<std::string> phrases = [] {
    std::vector<std::string> all;
    for (const EmbeddedFile& file : built_in_lexicons()) {
      for (const PhraseGroup& group : parse_lexicon(file.name, file.content)) {
        if (group.word_classes != 0) continue;
        for (const auto& phrase : group.phrases) all.push_back(phrase.text);
      }
    }
    return all;
  }();
  return phrases;
}

TEST(Shortcut, MissesNoPhraseOfTheLexicons) {
  for (const std::string& phrase : every_phrase()) {
    expect_same_when_read_in_full("The left femoral vein is not visualised and shows " + phrase +
                                  ": no");
  }
}

RC_GTEST_PROP(Reader, AnyJumbleOfItsPhrasesGivesSpansInsideTheText, ()) {
  const auto glue = rc::gen::element<std::string>(" ", " ", " ", ", ", ". ", "\n", ": ", "   ", "-",
                                                  " thrombus ", " femoral vein ");
  std::string text;
  for (int count = *rc::gen::inRange(0, 120); count > 0; --count)
    text += *rc::gen::elementOf(every_phrase()) + *glue;
  const Reading reading = read_text(text);
  for (const Finding& finding : reading.findings) {
    RC_ASSERT(finding.sentence.begin <= finding.span.begin);
    RC_ASSERT(finding.span.begin < finding.span.end);
    RC_ASSERT(finding.span.end <= finding.sentence.end);
    RC_ASSERT(finding.sentence.end <= text.size());
  }
  RC_ASSERT(!reading.verdict.label || reading.verdict == decide(reading.findings));
  expect_same_when_read_in_full(text);
}

}  // namespace
}  // namespace clotscan::nlp
