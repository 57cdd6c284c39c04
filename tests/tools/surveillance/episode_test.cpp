// Worked histories of single patients, from the text of their reports.
#include "tools/surveillance/episode.h"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <deque>
#include <set>

#include "corpora/error.h"

namespace clotscan::surveillance {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

constexpr auto left = "Acute DVT in the left popliteal vein.";
constexpr auto left_plain = "Thrombus in the left popliteal vein.";
constexpr auto left_unchanged = "Unchanged thrombus in the left popliteal vein.";
constexpr auto left_chronic = "Chronic thrombus in the left popliteal vein.";
constexpr auto left_calf = "Acute thrombus in the left peroneal vein.";
constexpr auto left_clear = "Left leg venous duplex. No DVT.";
constexpr auto right = "Acute DVT in the right femoral vein.";
constexpr auto right_clear = "Right leg venous duplex. No DVT.";
constexpr auto saphenous = "Thrombus in the left great saphenous vein.";
constexpr auto pe = "Acute segmental pulmonary embolism.";
constexpr auto new_pe = "New pulmonary embolism in the left lower lobe.";

// Days count from 1 January 2025.
Time day(int number) {
  using namespace std::chrono;
  return {.value = local_days(year(2025) / 1 / 1) + days(number)};
}
Time at(int number, int hour, int minute = 0) {
  return {day(number).value + std::chrono::minutes((hour * 60) + minute), true};
}

class Patient {
 public:
  Patient& scan(std::optional<Time> time, const std::string& text,
                std::optional<std::size_t> encounter = {}, std::optional<Label> label = {}) {
    static const nlp::Reader reader;
    static audit::Examiner examiner;
    static nlp::Reader::Scratch scratch;
    models::Prediction prediction{.reading = reader.read(text, scratch)};
    const nlp::Verdict& verdict = prediction.reading.verdict;
    prediction.label = verdict.label ? name(*verdict.label) : "";
    prediction.review_reason = name(verdict.review);
    reports_.push_back(examiner.examine({.id = std::to_string(reports_.size()), .text = text}, time,
                                        prediction, {.label = label}));
    history.scans.push_back({&reports_.back(), encounter});
    return *this;
  }
  Patient& scan(int number, const std::string& text) { return scan(day(number), text); }

  Patient& stay(Time from, std::optional<Time> to, std::string_view codes = "",
                Poa poa = Poa::not_given, Setting setting = Setting::inpatient) {
    static const audit::CodeTable table;
    std::vector<Diagnosis> diagnoses;
    parse_codes(codes, Edition::icd10cm, diagnoses);
    CodedEncounter coded{.encounter = {.id = std::to_string(history.encounters.size()),
                                       .admitted = from,
                                       .discharged = to,
                                       .setting = setting},
                         .has_codes = !diagnoses.empty()};
    for (const Diagnosis& one : diagnoses) {
      if (const auto* entry = table.find(one)) coded.codes.push_back({one.code, entry, poa});
    }
    history.encounters.push_back(coded);
    return *this;
  }
  Patient& visit(Time time, Setting setting, std::string_view codes = "") {
    return stay(time, time, codes, Poa::not_given, setting);
  }

  // "proximal_dvt left: 0 1", with the IDs of its reports.
  [[nodiscard]] std::vector<std::string> groups(const EpisodeSettings& settings = {}) const {
    std::vector<std::string> lines;
    for (const Episode& episode : find_episodes(history, settings)) {
      lines.push_back(fmt::format("{}{} {}:", episode.chronic ? "old " : "", name(episode.label),
                                  name(episode.side)));
      for (const std::size_t scan : episode.scans)
        lines.back() += " " + history.scans[scan].report->report_id;
    }
    return lines;
  }
  [[nodiscard]] Episode only(const EpisodeSettings& settings = {}) const {
    const std::vector<Episode> episodes = find_episodes(history, settings);
    EXPECT_EQ(episodes.size(), 1);
    return episodes.at(0);
  }
  // "hospital_onset 0", with the stay that it is put down to.
  [[nodiscard]] std::string origin(const EpisodeSettings& settings = {}) const {
    const Episode episode = only(settings);
    return fmt::format("{}{}", name(episode.origin),
                       episode.stay ? fmt::format(" {}", *episode.stay) : "");
  }
  [[nodiscard]] std::string_view coding() const { return name(only().coding); }

  History history;

 private:
  std::deque<audit::Examination> reports_;
};

TEST(Grouping, FiveFollowUpScansOfOneClotAreOneEvent) {
  Patient patient;
  patient.scan(0, left).scan(7, left).scan(30, left_unchanged).scan(85, left_plain);
  patient.scan(170, left_plain).scan(500, left_chronic);
  EXPECT_THAT(patient.groups(), ElementsAre("proximal_dvt left: 0 1 2 3 4 5"));
  EXPECT_EQ(patient.only().onset, day(0));
  EXPECT_TRUE(patient.only().counts);
}

TEST(Grouping, TheWindowIncludesItsLastDay) {
  EXPECT_EQ(Patient().scan(0, left).scan(90, left_plain).groups().size(), 1);
  EXPECT_EQ(Patient().scan(0, left).scan(91, left_plain).groups().size(), 2);
  EXPECT_EQ(Patient().scan(0, left).scan(31, left_plain).groups({.episode_days = 30}).size(), 2);
}

TEST(Grouping, FollowUpsDoNotHideALaterAcuteClot) {
  EXPECT_THAT(Patient().scan(0, left).scan(80, left_unchanged).scan(150, left).groups(),
              ElementsAre("proximal_dvt left: 0 1", "proximal_dvt left: 2"));
}

TEST(Grouping, AClotInTheOtherLegIsNewUnlessItWasFoundThatDay) {
  EXPECT_THAT(Patient().scan(0, left).scan(3, right).scan(20, left_plain).groups(),
              ElementsAre("proximal_dvt left: 0 2", "proximal_dvt right: 1"));
  EXPECT_THAT(Patient().scan(at(0, 9), left).scan(at(0, 10), right).groups(),
              ElementsAre("proximal_dvt bilateral: 0 1"));
  EXPECT_THAT(Patient().scan(0, left).scan(20, "Thrombus in both popliteal veins.").groups(),
              ElementsAre("proximal_dvt left: 0 1", "proximal_dvt right: 1"));
  EXPECT_THAT(
      Patient().scan(0, "Thrombus in the left iliac vein and the IVC.").scan(20, right).groups(),
      ElementsAre("proximal_dvt left: 0", "proximal_dvt right: 1"));
}

TEST(Grouping, APeAndTheDvtFoundWithItAreOneEvent) {
  EXPECT_THAT(Patient().scan(0, pe).scan(7, left).scan(30, left_plain).groups(),
              ElementsAre("pe_and_dvt left: 0 1 2"));
  EXPECT_THAT(Patient().scan(0, pe).scan(1, "Thrombus in both popliteal veins.").groups(),
              ElementsAre("pe_and_dvt bilateral: 0 1"));
  EXPECT_THAT(Patient().scan(0, left).scan(8, pe).groups(),
              ElementsAre("proximal_dvt left: 0", "pe_only none: 1"));
}

TEST(Grouping, AnExtensionRaisesTheClassAndANewClotIsAnotherEvent) {
  EXPECT_THAT(Patient().scan(0, left_calf).scan(14, left).groups(),
              ElementsAre("proximal_dvt left: 0 1"));
  EXPECT_THAT(
      Patient()
          .scan(0, left_calf)
          .scan(14, "Persistent left peroneal vein thrombus. New left popliteal vein thrombus.")
          .groups(),
      ElementsAre("proximal_dvt left: 0 1"));
  EXPECT_EQ(Patient().scan(0, pe).scan(40, new_pe).scan(41, new_pe).groups().size(), 2);
}

TEST(Grouping, OnlyAClearScanOfTheSamePlaceEndsAnEpisode) {
  const auto count = [](int when, const std::string& between) {
    return Patient().scan(0, left).scan(when, between).scan(when + 1, left).groups().size();
  };
  EXPECT_EQ(count(30, left_clear), 2);
  EXPECT_EQ(count(30, "The left popliteal vein thrombus has resolved."), 2);
  EXPECT_EQ(count(2, left_clear), 1);
  EXPECT_EQ(count(30, right_clear), 1);
  EXPECT_EQ(count(30, "Left leg venous duplex. DVT cannot be excluded."), 1);
  EXPECT_EQ(count(30, ""), 1);
}

TEST(Grouping, AComparisonOfSomethingElseDoesNotMakeAClotKnown) {
  for (const char* text : {"Acute pulmonary embolism with stable small pleural effusion.",
                           "Pulmonary embolism, with unchanged right upper lobe nodule.",
                           "Left femoral DVT with decreased compressibility.",
                           "Saddle embolus and smaller segmental emboli in the left lower lobe.",
                           "Left femoral DVT, with similar thrombus in the left peroneal vein."}) {
    EXPECT_TRUE(Patient().scan(0, text).only().counts) << text;
  }
  for (const char* text : {"Smaller thrombus in the left femoral vein.", "The left DVT is smaller.",
                           "Left popliteal DVT, similar to the outside study."}) {
    EXPECT_FALSE(Patient().scan(0, text).only().counts) << text;
  }
}

TEST(Grouping, ChronicAndKnownClotsAreListedButDoNotCount) {
  for (const char* text : {left_chronic, left_unchanged}) {
    Patient patient;
    patient.stay(day(0), day(9)).scan(5, text);
    EXPECT_EQ(patient.origin(), "chronic 0");
    EXPECT_FALSE(patient.only().counts);
    EXPECT_EQ(patient.origin({.count_chronic = true}), "hospital_onset 0");
    EXPECT_TRUE(patient.only({.count_chronic = true}).counts);
  }
  EXPECT_THAT(
      Patient().scan(0, left_chronic).scan(3, "Acute on chronic left popliteal DVT.").groups(),
      ElementsAre("old proximal_dvt left: 0", "proximal_dvt left: 1"));
  EXPECT_THAT(Patient().scan(0, fmt::format("{} {}", pe, left_chronic)).groups(),
              testing::UnorderedElementsAre("pe_only none: 0", "old proximal_dvt left: 0"));
}

TEST(Grouping, ASuperficialClotCountsOnlyOnRequestAndDoesNotDateADeepOne) {
  for (const char* text : {saphenous, "Thrombus in the right cephalic vein."}) {
    EXPECT_FALSE(Patient().scan(0, text).only().counts);
    EXPECT_TRUE(Patient().scan(0, text).only({.count_superficial = true}).counts);
  }
  EXPECT_THAT(Patient().scan(0, saphenous).scan(3, left).groups(),
              ElementsAre("thrombophlebitis left: 0", "proximal_dvt left: 1"));
  EXPECT_THAT(Patient().scan(0, fmt::format("{} {}", saphenous, left)).groups(),
              ElementsAre("proximal_dvt left: 0"));
}

TEST(Grouping, APersonsLabelOverridesTheReader) {
  EXPECT_THAT(Patient().scan(day(0), left, {}, Label::no_vte).groups(), IsEmpty());
  for (const Label label : std::span(all_labels).subspan(1))
    EXPECT_EQ(Patient().scan(day(0), "See the images.", {}, label).only().label, label);
  constexpr auto vague = "DVT of the left leg.";
  EXPECT_TRUE(Patient().scan(0, vague).only().needs_review);
  EXPECT_FALSE(Patient().scan(day(0), vague, {}, Label::proximal_dvt).only().needs_review);
}

TEST(Grouping, AReportWithoutATimeOrAPatientIsListedAsUnplaced) {
  EXPECT_EQ(Patient().scan(std::nullopt, left).scan(std::nullopt, left).origin(), "unplaced");
  EXPECT_FALSE(Patient().scan(std::nullopt, left).only().counts);
  EXPECT_EQ(Patient().scan(0, left).scan(std::nullopt, left).groups().size(), 2);
  EXPECT_EQ(
      Patient().stay(day(0), day(9)).scan(day(5), left, 0).scan(std::nullopt, left, 0).origin(),
      "hospital_onset 0");
  Patient nobody;
  nobody.scan(0, left).history.identified = false;
  EXPECT_EQ(nobody.origin(), "unplaced");
}

TEST(Origin, IsHospitalOnsetOnceFortyEightHoursHaveSurelyPassed) {
  const auto origin = [](Time admitted, Time scanned) {
    return Patient().stay(admitted, day(9)).scan(scanned, pe).origin();
  };
  EXPECT_EQ(origin(at(1, 8), at(3, 8)), "present_on_admission 0");
  EXPECT_EQ(origin(at(1, 8), at(3, 8, 1)), "hospital_onset 0");
  EXPECT_EQ(origin(day(1), at(3, 23)), "present_on_admission 0");
  EXPECT_EQ(origin(at(1, 23), day(4)), "hospital_onset 0");
  EXPECT_EQ(origin(at(1, 8), at(9, 20)), "hospital_onset 0");
  EXPECT_EQ(origin(at(1, 2), at(0, 22)), "present_on_admission 0");
  EXPECT_EQ(origin(at(2, 2), at(0, 22)), "community");
  EXPECT_EQ(Patient().stay(day(0), {}).scan(20, pe).origin(), "hospital_onset 0");
}

TEST(Origin, AReadmissionOnDay89IsAssociatedAndOneOnDay91IsNot) {
  const auto readmitted = [](int after, int scanned = 0) {
    Patient patient;
    patient.stay(day(-5), at(0, 9)).stay(at(after, 15), day(after + 9));
    return patient.scan(at(after + scanned, 16), pe).origin();
  };
  EXPECT_EQ(readmitted(89), "hospital_associated 0");
  EXPECT_EQ(readmitted(90), "hospital_associated 0");
  EXPECT_EQ(readmitted(91), "present_on_admission 1");
  EXPECT_EQ(readmitted(30, 3), "hospital_onset 1");
  EXPECT_EQ(Patient().stay(day(-5), day(0)).scan(89, pe).origin(), "hospital_associated 0");
  EXPECT_EQ(Patient().stay(day(-5), day(0)).scan(91, pe).origin(), "community");
  EXPECT_EQ(Patient().stay(day(-5), day(0)).scan(31, pe).origin({.discharge_days = 30}),
            "community");
}

TEST(Origin, ATransferKeepsTheClockRunning) {
  const auto moved = [](Time out, Time in, Time scanned) {
    return Patient().stay(at(0, 8), out).stay(in, day(20)).scan(scanned, pe).origin();
  };
  EXPECT_EQ(moved(at(5, 8), at(5, 9), at(5, 20)), "hospital_onset 1");
  EXPECT_EQ(moved(at(9, 8), at(5, 9), at(5, 20)), "hospital_onset 1");
  EXPECT_EQ(moved(at(0, 12), at(0, 13), at(1, 8)), "present_on_admission 1");
  EXPECT_EQ(moved(at(5, 8), at(5, 19), at(5, 20)), "hospital_associated 0");
  EXPECT_EQ(moved(day(5), day(6), day(6)), "hospital_associated 0");
}

TEST(Origin, AVisitIsNoStayAndAnUnclosedStayEndsByTheNext) {
  EXPECT_EQ(Patient().visit(day(0), Setting::emergency).scan(day(10), pe, 0).origin(), "community");
  EXPECT_EQ(Patient().stay(day(0), {}).stay(day(200), day(205)).scan(200, pe).origin(),
            "present_on_admission 1");
  EXPECT_EQ(Patient().stay(day(0), {}).stay(day(200), day(205)).scan(day(9), pe, 0).origin(),
            "hospital_onset 0");
  EXPECT_EQ(Patient().stay(day(0), {}).visit(day(200), Setting::emergency).scan(200, pe).origin(),
            "community");
}

TEST(Coding, GoesByTheCodesOfTheStayInWhichItWasFound) {
  const auto coding = [](std::string_view codes) {
    return Patient().stay(day(0), day(9), codes).scan(5, left).coding();
  };
  EXPECT_EQ(coding("I82.432"), "coded");
  EXPECT_EQ(coding("I82.431"), "mismatch");
  EXPECT_EQ(coding("I10 Z86.718"), "missed");
  EXPECT_EQ(coding(""), "no_code_data");
  Patient through_emergency;
  through_emergency.visit(at(0, 22), Setting::emergency, "R06.02").stay(at(1, 2), day(5), "I26.99");
  EXPECT_EQ(through_emergency.scan(at(0, 23), pe, 0).coding(), "coded");
}

TEST(Coding, ACodeOnALaterEncounterWithinTheWindowIsLate) {
  const auto coding = [](int when) {
    Patient patient;
    patient.stay(day(0), day(9), "I10").visit(day(when), Setting::outpatient, "I82.432");
    return patient.scan(5, left).coding();
  };
  EXPECT_EQ(coding(30), "coded_later");
  EXPECT_EQ(coding(200), "missed");
  EXPECT_EQ(coding(-30), "missed");
}

TEST(Coding, OneEpisodesCodeDoesNothingForAnother) {
  Patient patient;
  patient.stay(day(0), day(30), "I82.432").scan(3, left).scan(20, right);
  const std::vector<Episode> episodes = find_episodes(patient.history);
  EXPECT_EQ(episodes.at(0).coding, Coding::coded);
  EXPECT_EQ(episodes.at(1).coding, Coding::missed);
}

TEST(Stays, SayWhatTheirCodesAloneShow) {
  Patient patient;
  patient.stay(day(0), day(5), "I26.99 I82.432", Poa::no)
      .stay(day(94), day(99), "I82.442", Poa::yes);
  patient.stay(day(190), day(191), "I26.99", Poa::yes).stay(day(400), day(401), "I81");
  patient.stay(day(600), day(601), "I82.532 I80.02 Z86.711");
  patient.visit(day(700), Setting::emergency, "I26.99");
  std::vector<std::string> lines;
  for (const Stay& stay : find_stays(patient.history)) {
    lines.push_back(stay.label && stay.origin
                        ? fmt::format("{} {}", name(*stay.label), name(*stay.origin))
                        : "");
  }
  EXPECT_THAT(lines, ElementsAre("pe_and_dvt hospital_onset", "distal_dvt hospital_associated",
                                 "pe_only present_on_admission", "other_dvt unplaced", ""));
  EXPECT_EQ(find_stays(patient.history, {.count_chronic = true}).back().label, Label::proximal_dvt);
  EXPECT_EQ(find_stays(patient.history, {.count_superficial = true}).back().label,
            Label::thrombophlebitis);
}

TEST(Settings, OutOfRangeAreRefused) {
  EXPECT_NO_THROW(check({}));
  EXPECT_THROW(check({.onset_hours = -1}), UsageError);
  EXPECT_THROW(check({.discharge_days = 3651}), UsageError);
  EXPECT_THROW(check({.episode_days = 5}), UsageError);
}

void fill_at_random(Patient& patient) {
  const auto any_time = [] {
    const int number = *rc::gen::element(0, 0, 1, 5, 8, 40, 95, 130, 300);
    return *rc::gen::element(day(number), at(number, 9), at(number, 21));
  };
  for (int stays = *rc::gen::inRange(0, 4); stays > 0; --stays) {
    patient.stay(any_time(), *rc::gen::element<std::optional<Time>>(any_time(), std::nullopt),
                 *rc::gen::element<std::string>("", "I10", "I26.99", "I82.432"));
  }
  for (int scans = *rc::gen::inRange(0, 12); scans > 0; --scans) {
    const auto any_text = [] {
      return *rc::gen::element<std::string>(left, left_plain, left_unchanged, left_chronic,
                                            left_calf, left_clear, right, saphenous, pe, new_pe,
                                            "Portal vein thrombosis.", "Thrombus in the IVC.", "");
    };
    patient.scan(*rc::gen::element<std::optional<Time>>(any_time(), any_time(), std::nullopt),
                 any_text() + " " + any_text());
  }
}

RC_GTEST_PROP(Episodes, HoldEachPositiveReportAndNoOther, ()) {
  Patient patient;
  fill_at_random(patient);
  std::set<std::size_t> held;
  for (const Episode& episode : find_episodes(patient.history)) {
    RC_ASSERT(episode.label != Label::no_vte);
    RC_ASSERT(episode.onset == patient.history.scans[episode.scans.front()].report->time);
    RC_ASSERT(std::set(episode.scans.begin(), episode.scans.end()).size() == episode.scans.size());
    held.insert(episode.scans.begin(), episode.scans.end());
  }
  for (std::size_t i = 0; i < patient.history.scans.size(); ++i)
    RC_ASSERT(held.contains(i) == patient.history.scans[i].report->is_positive());
}

RC_GTEST_PROP(Episodes, DoNotDependOnTheOrderOfReportsOrStays, ()) {
  Patient patient;
  fill_at_random(patient);
  const auto described = [&] {
    std::vector<std::string> lines = patient.groups();
    for (const Episode& episode : find_episodes(patient.history)) {
      const auto& encounters = patient.history.encounters;
      lines.push_back(fmt::format("{} {} {}", name(episode.origin), name(episode.coding),
                                  episode.stay ? encounters[*episode.stay].encounter.id : ""));
    }
    return lines;
  };
  const std::vector<std::string> before = described();
  std::ranges::reverse(patient.history.scans);
  std::ranges::reverse(patient.history.encounters);
  RC_ASSERT(described() == before);
}

}  // namespace
}  // namespace clotscan::surveillance
