#include "corpora/demo/hospital/hospital.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <map>

#include "corpora/demo/hospital/charting.h"
#include "corpora/demo/hospital/coding.h"
#include "corpora/demo/hospital/histories.h"
#include "corpora/error.h"
#include "corpora/table/table_reader.h"
#include "nlp/reader.h"
#include "tests/support/files.h"

namespace clotscan::demo {
namespace {

using namespace std::chrono_literals;

constexpr Calendar two_years{.now = 740 * day, .lapse_begins = 580 * day, .lapse_ends = 610 * day};

std::vector<Patient> all_patients(std::uint64_t scans, std::uint64_t stays, std::uint64_t seed) {
  Histories histories(two_years, scans, stays, Dice(seed));
  std::vector<Patient> patients;
  while (auto patient = histories.next()) patients.push_back(std::move(*patient));
  return patients;
}

std::vector<Patient> full_size(std::uint64_t seed) {
  return all_patients(study_size, 14'597, seed);
}

bool is_positive(const Scan& scan) { return scan.scenario.label != Label::no_vte; }

bool arose_in(const Visit& visit) {
  return visit.onset && *visit.onset > visit.begins + 48 && *visit.onset < two_years.now;
}

RC_GTEST_PROP(Hospital, HistoriesAreCoherentAtAnySize, (std::uint64_t seed)) {
  const auto scans = *rc::gen::inRange<std::uint64_t>(0, 120);
  const auto stays = *rc::gen::inRange<std::uint64_t>(0, 60);
  std::uint64_t scans_made = 0;
  std::uint64_t stays_made = 0;
  Dice dice(seed);
  for (const Patient& patient : all_patients(scans, stays, seed)) {
    RC_ASSERT(!patient.visits.empty());
    Hours free_from = 0;
    for (const Visit& visit : patient.visits) {
      RC_ASSERT(free_from <= visit.begins && visit.begins < visit.ends);
      free_from = visit.ends;
      stays_made += visit.ward ? 1 : 0;
      const auto is_during = [&](Hours time) {
        return visit.begins <= time && time <= std::min(visit.ends, two_years.now);
      };
      for (const Scan& scan : visit.scans) {
        ++scans_made;
        RC_ASSERT(is_during(scan.time));
        if (!is_positive(scan)) continue;
        const Clot& clot = patient.clot.value();
        RC_ASSERT(scan.scenario.label == clot.first.label && scan.scenario.side == clot.first.side);
        RC_ASSERT(scan.earlier.has_value() == (scan.time > clot.found));
        RC_ASSERT(scan.time < clot.found + 90 * day);
      }
      const Chart chart = chart_visit(patient, visit, two_years.now, dice);
      RC_ASSERT(std::ranges::all_of(chart.readings, is_during, &Reading::time));
      RC_ASSERT(std::ranges::all_of(chart.orders, is_during, &Order::time));
    }
  }
  RC_ASSERT(scans_made == scans && stays_made >= stays);
}

TEST(Hospital, HasTheStudysReportsInItsClasses) {
  std::map<Label, int> counts;
  for (const Patient& patient : full_size(7)) {
    for (const Visit& visit : patient.visits) {
      for (const Scan& scan : visit.scans) ++counts[scan.scenario.label];
    }
  }
  EXPECT_EQ(counts, (std::map<Label, int>{{Label::no_vte, 4751},
                                          {Label::pe_only, 75},
                                          {Label::proximal_dvt, 570},
                                          {Label::distal_dvt, 286},
                                          {Label::thrombophlebitis, 58},
                                          {Label::other_dvt, 11},
                                          {Label::pe_and_dvt, 88}}));
}

TEST(Hospital, CodersCatch65PercentAndAreTenDaysBehind) {
  for (const std::uint64_t seed : {1, 2, 3}) {
    Coders coders(two_years.now, Dice(seed));
    double positive = 0;
    double coded = 0;
    for (const Patient& patient : full_size(seed)) {
      for (const Visit& visit : patient.visits) {
        if (std::ranges::none_of(visit.scans, is_positive)) continue;
        const std::vector<Code> codes = coders.code(patient, visit);
        ASSERT_EQ(codes.empty(), visit.ends > two_years.now - 10 * day);
        if (codes.empty()) continue;
        ++positive;
        coded += std::ranges::any_of(codes, [](const Code& one) {
          return one.code.starts_with("I8") || one.code == "I26.99" || one.code == "I27.82";
        });
      }
    }
    EXPECT_NEAR(coded / positive, 0.65, 0.01);
  }
}

TEST(Hospital, EverySeedHasInpatientsAndABadMonthInOrthopaedics) {
  for (const std::uint64_t seed : {1, 2, 3, 4}) {
    int inpatients = 0;
    int with_clot = 0;
    int in_lapse = 0;
    int otherwise = 0;
    for (const Patient& patient : full_size(seed)) {
      for (const Visit& visit : patient.visits) {
        inpatients += visit.ends > two_years.now;
        with_clot += visit.ends > two_years.now && std::ranges::any_of(visit.scans, is_positive);
        if (visit.ward == orthopaedics && arose_in(visit)) ++(visit.lapsed ? in_lapse : otherwise);
      }
    }
    EXPECT_THAT(inpatients, testing::AllOf(testing::Gt(36), testing::Lt(110)));
    EXPECT_GE(with_clot, 2);
    EXPECT_GT(in_lapse, 5 * otherwise / 23);
  }
}

class HospitalFolder : public testing::Test {
 protected:
  HospitalFiles write(std::string_view name, std::uint64_t seed) const {
    return write_hospital(folder.path() / name,
                          {.reports = 600,
                           .admissions = 100,
                           .seed = seed,
                           .until = std::chrono::local_days(2025y / 6 / 30) + 14h});
  }

  test::TempFolder folder;
};

TEST_F(HospitalFolder, DependsOnTheSeedAloneAndReplacesNoFile) {
  const HospitalFiles files = write("first", 1);
  const HospitalFiles again = write("again", 1);
  for (const auto file : {&HospitalFiles::reports, &HospitalFiles::measurements}) {
    EXPECT_TRUE(test::read_file(files.*file) == test::read_file(again.*file));
  }
  EXPECT_FALSE(test::read_file(files.reports) == test::read_file(write("other", 2).reports));
  EXPECT_THROW(write("first", 2), UsageError);
  EXPECT_TRUE(test::read_file(files.reports) == test::read_file(again.reports));
}

// This checks the wording against the reader, and is no measure of the reader's accuracy.
TEST_F(HospitalFolder, ReportsSayWhatTheirClassIsAndLieInTheTwoYears) {
  TableReader reports(write("hospital", 1).reports);
  const auto cell = [&](std::string_view column) {
    return reports.row()[reports.find(column).value()];
  };
  const nlp::Reader reader;
  nlp::Reader::Scratch scratch;
  int misread = 0;
  while (reports.next()) {
    misread +=
        reader.read(cell("text"), scratch).verdict.label != parse_label(cell(true_class_column));
    EXPECT_TRUE(cell("time") >= "2023-06-01" && cell("time") <= "2025-06-30 14:00") << cell("time");
  }
  EXPECT_LE(misread, 3);
}

}  // namespace
}  // namespace clotscan::demo
