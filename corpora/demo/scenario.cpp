#include "corpora/demo/scenario.h"

#include <algorithm>
#include <array>
#include <span>

namespace clotscan::demo {
namespace {

template <typename Value>
struct Weighted {
  Value value;
  unsigned weight;
};
template <typename Value>
using Table = std::span<const Weighted<Value>>;

template <typename Value>
Value draw(Table<Value> table, Rng& rng) {
  unsigned total = 0;
  for (const auto& entry : table) total += entry.weight;
  auto ticket = rng.below(total);
  auto entry = table.begin();
  for (; ticket >= entry->weight; ++entry) ticket -= entry->weight;
  return entry->value;
}

// The counts among the study's 5,839 reports.
constexpr Weighted<Label> study_labels[]{{Label::no_vte, 4751},         {Label::pe_only, 75},
                                         {Label::proximal_dvt, 570},    {Label::distal_dvt, 286},
                                         {Label::thrombophlebitis, 58}, {Label::other_dvt, 11},
                                         {Label::pe_and_dvt, 88}};
// Among the reports of a general archive that are about clots. These weights are our own.
constexpr Weighted<Label> general_labels[]{{Label::no_vte, 900},         {Label::pe_only, 35},
                                           {Label::proximal_dvt, 22},    {Label::distal_dvt, 12},
                                           {Label::thrombophlebitis, 6}, {Label::other_dvt, 20},
                                           {Label::pe_and_dvt, 5}};

constexpr Exam chest_ct{"chest_ct", "CT"};
constexpr Exam chest_leg_ct{"chest_leg_ct", "CT"};
constexpr Exam leg_ct{"leg_ct", "CT"};
constexpr Exam leg_us{"leg_us", "US"};
constexpr Exam arm_us{"arm_us", "US"};
constexpr Exam abdomen_ct{"abdomen_ct", "CT"};

constexpr Weighted<Exam> negative_exams[]{{chest_ct, 50}, {chest_leg_ct, 8}, {leg_ct, 12},
                                          {leg_us, 27},   {arm_us, 1},       {abdomen_ct, 2}};
constexpr Weighted<Exam> lung_exams[]{{chest_ct, 9}, {chest_leg_ct, 1}};
constexpr Weighted<Exam> leg_exams[]{{leg_us, 6}, {leg_ct, 3}, {chest_leg_ct, 1}};
constexpr Weighted<Exam> other_vein_exams[]{{arm_us, 1}, {abdomen_ct, 1}};
constexpr Weighted<Exam> unrelated_exams[]{
    {chest_ct, 16},           {abdomen_ct, 20},        {{"chest_xr", "XR"}, 12},
    {{"bone_xr", "XR"}, 6},   {{"head_ct", "CT"}, 10}, {{"brain_mr", "MR"}, 8},
    {{"spine_mr", "MR"}, 10}, {{"knee_mr", "MR"}, 6},  {{"abdomen_us", "US"}, 8},
    {{"mammogram", "MG"}, 4}};

constexpr Weighted<std::string_view> sides[]{{"left", 45}, {"right", 38}, {"bilateral", 17}};
constexpr Weighted<std::string_view> acuities[]{
    {"acute", 45}, {"unspecified", 35}, {"chronic", 15}, {"acute_on_chronic", 5}};
constexpr Weighted<std::string_view> styles[]{
    {"narrative", 30}, {"structured", 25}, {"british", 15}, {"terse", 10}, {"korean", 20}};

Exam draw_exam(Label label, Rng& rng) {
  switch (label) {
    case Label::no_vte:
      return draw<Exam>(negative_exams, rng);
    case Label::pe_only:
      return draw<Exam>(lung_exams, rng);
    case Label::other_dvt:
      return draw<Exam>(other_vein_exams, rng);
    case Label::pe_and_dvt:
      return chest_leg_ct;
    default:
      return draw<Exam>(leg_exams, rng);
  }
}

void draw_facts(Scenario& scenario, Rng& rng) {
  scenario.exam = draw_exam(scenario.label, rng);
  if (scenario.label == Label::no_vte) return;
  scenario.acuity = draw<std::string_view>(acuities, rng);
  // The abdominal veins that the wording names are unpaired.
  if (scenario.exam.name != abdomen_ct.name) scenario.side = draw<std::string_view>(sides, rng);
}

}  // namespace

std::uint64_t study_count(Label label) {
  return std::ranges::find(study_labels, label, &Weighted<Label>::value)->weight;
}

Scenario draw_scenario(Label label, Rng& rng) {
  Scenario scenario{.label = label, .style = draw<std::string_view>(styles, rng)};
  draw_facts(scenario, rng);
  return scenario;
}

Scenario draw_scenario(Archive archive, Rng& rng) {
  Scenario scenario{.style = draw<std::string_view>(styles, rng)};
  if (archive == Archive::general && rng.below(10) != 0) {
    scenario.about_clots = false;
    scenario.exam = draw<Exam>(unrelated_exams, rng);
    return scenario;
  }
  scenario.label = draw<Label>(archive == Archive::clots ? study_labels : general_labels, rng);
  draw_facts(scenario, rng);
  return scenario;
}

std::vector<std::string_view> traits_of(const Scenario& scenario) {
  return {name(scenario.label), scenario.about_clots ? "about_clots" : "unrelated",
          scenario.exam.name,   scenario.side,
          scenario.acuity,      scenario.style};
}

std::vector<std::string_view> all_traits() {
  std::vector<std::string_view> traits{"about_clots", "unrelated", "none"};
  for (const Label label : all_labels) traits.push_back(name(label));
  for (const auto table : std::to_array<Table<Exam>>({negative_exams, unrelated_exams})) {
    for (const auto& exam : table) traits.push_back(exam.value.name);
  }
  for (const auto table : std::to_array<Table<std::string_view>>({sides, acuities, styles})) {
    for (const auto& entry : table) traits.push_back(entry.value);
  }
  return traits;
}

}  // namespace clotscan::demo
