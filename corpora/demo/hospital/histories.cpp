#include "corpora/demo/hospital/histories.h"

#include <algorithm>
#include <utility>

namespace clotscan::demo {

enum class Histories::Origin : std::uint8_t {
  in_hospital,
  after_discharge,
  on_admission,
  at_home,   // Found and treated without a stay.
  in_lapse,  // In hospital, in Orthopaedics' bad month.
  just_now,  // On admission, and the patient is still there.
};

namespace {

// The vessels of each class, by Label. Each has a code in coding.cpp.
constexpr std::array<std::array<std::string_view, 4>, all_labels.size()> veins{{
    {},
    {},
    {"common femoral", "femoral", "popliteal", "external iliac"},
    {"posterior tibial", "peroneal", "soleal", "gastrocnemius"},
    {"great saphenous", "great saphenous", "great saphenous", "small saphenous"},
    {"subclavian", "axillary", "internal jugular", "subclavian"},
    {"common femoral", "femoral", "popliteal", "peroneal"},
}};
constexpr std::array<std::string_view, 4> arteries{"main", "lower lobe", "upper lobe", "segmental"};

// One visit does not begin the moment that another ends.
constexpr Hours least_gap = 2 * day;

}  // namespace

Histories::Histories(const Calendar& calendar, std::uint64_t scans, std::uint64_t stays, Dice dice)
    : calendar_(calendar), dice_(dice), stays_left_(stays) {
  scans_left(Label::no_vte) = scans;
  for (const Label label : std::span(all_labels).subspan(1)) {
    scans_left(label) = (scans * study_count(label) + study_size / 2) / study_size;
    scans_left(Label::no_vte) -= scans_left(label);
  }
}

std::optional<Patient> Histories::next() {
  const auto positives = std::accumulate(scans_left_.begin() + 1, scans_left_.end(), 0.0);
  // Roughly how many patients of each kind are still to come, so that all run out together.
  const std::array kinds{positives / 1.7, static_cast<double>(scans_left(Label::no_vte)),
                         static_cast<double>(stays_left_) / 1.7};
  if (std::ranges::max(kinds) == 0) return std::nullopt;
  const std::size_t kind = dice_.weighted(kinds);
  Patient patient = kind == 0 ? with_clot() : kind == 1 ? ruled_out() : admitted();
  for (Visit& visit : patient.visits) {
    if (visit.setting == Setting::inpatient && stays_left_ > 0) --stays_left_;
    visit.lapsed = visit.ward == orthopaedics && visit.begins >= calendar_.lapse_begins &&
                   visit.begins < calendar_.lapse_ends;
  }
  return patient;
}

Patient Histories::person(double usual_age, double cancer_share) {
  Patient patient{.sex = dice_.chance(0.52) ? Sex::female : Sex::male,
                  .has_cancer = dice_.chance(cancer_share)};
  while (patient.age < 18 || patient.age > 96) patient.age = dice_.normal(usual_age, 16);
  return patient;
}

const Ward* Histories::ward_for(const Patient& patient, double Ward::* share) {
  if (patient.has_cancer && dice_.chance(0.65)) return oncology;
  std::array<double, wards.size()> weights{};
  std::ranges::transform(wards, weights.begin(),
                         [&](const Ward& ward) { return &ward == oncology ? 0 : ward.*share; });
  return &wards[dice_.weighted(weights)];
}

Visit Histories::stay(const Ward* ward, Hours begins) {
  const Hours length = std::clamp(dice_.skewed(ward->usual_stay, 0.7), 14.0, 35 * day);
  return {.ward = ward, .begins = begins, .ends = begins + length};
}

Visit Histories::brief_visit(Setting setting, Hours around) {
  if (setting == Setting::emergency) {
    return {.setting = setting, .begins = around, .ends = around + dice_.between(4, 9)};
  }
  const Hours begins = std::floor(around / day) * day + dice_.between(8, 16);
  return {.setting = setting, .begins = begins, .ends = begins + 2};
}

// False, and nothing changes, if it is outside the records or too near another visit.
bool Histories::add(Patient& patient, Visit visit) const {
  const auto clashes = [&](const Visit& other) {
    return visit.begins < other.ends + least_gap && other.begins < visit.ends + least_gap;
  };
  const Hours last = visit.setting == Setting::inpatient ? visit.begins : visit.ends;
  if (visit.begins < 0 || last >= calendar_.now || std::ranges::any_of(patient.visits, clashes)) {
    return false;
  }
  const auto later = std::ranges::upper_bound(patient.visits, visit.begins, {}, &Visit::begins);
  patient.visits.insert(later, std::move(visit));
  return true;
}

void Histories::add_stays(Patient& patient, double chance) {
  while (stays_left_ > 0 && dice_.chance(chance)) {
    add(patient, stay(ward_for(patient, &Ward::admissions), dice_.between(0, calendar_.now)));
  }
}

Patient Histories::admitted() {
  Patient patient = person(59, 0.13);
  Visit visit = stay(ward_for(patient, &Ward::admissions), dice_.between(0, calendar_.now));
  // So that there is someone to warn of: a clot that will show itself within a day.
  if (visit.ends > calendar_.now && visit.begins < calendar_.now - 2 * day && dice_.chance(0.25)) {
    visit.onset = calendar_.now + dice_.between(4, day);
    visit.ends = *visit.onset + 4 * day;
  }
  const double readmitted = visit.onset ? 0.65 : 0.25;
  add(patient, std::move(visit));
  add_stays(patient, readmitted);
  return patient;
}

Patient Histories::ruled_out() {
  Patient patient = person(59, 0.13);
  const bool stays = stays_left_ > 0 && dice_.chance(0.4);
  const Setting setting = dice_.chance(0.6) ? Setting::emergency : Setting::outpatient;
  while (patient.visits.empty()) {
    const Hours begins = dice_.between(0, calendar_.now);
    Visit visit =
        stays ? stay(ward_for(patient, &Ward::admissions), begins) : brief_visit(setting, begins);
    const Hours length = std::min(visit.ends, calendar_.now) - visit.begins;
    Scan scan{.time = visit.begins + length * dice_.between(0.1, 0.7),
              .scenario = draw_scenario(Label::no_vte, dice_)};
    scan.doubtful = dice_.chance(0.012);
    visit.scans.push_back(scan);
    add(patient, std::move(visit));
  }
  --scans_left(Label::no_vte);
  add_stays(patient, 0.2);
  return patient;
}

Histories::Origin Histories::draw_origin(const Scenario& first) {
  if (first.acuity == "chronic" || first.label == Label::thrombophlebitis) {
    return dice_.chance(0.25) ? Origin::on_admission : Origin::at_home;
  }
  // By count and not by chance, so that every seed has them.
  if (first.label == Label::proximal_dvt || first.label == Label::distal_dvt) {
    if (++new_leg_clots_ % 150 == 1) return Origin::just_now;
    if (new_leg_clots_ % 13 == 0) return Origin::in_lapse;
  }
  return static_cast<Origin>(dice_.weighted(std::array{22.0, 18.0, 30.0, 30.0}));
}

Visit Histories::first_visit(const Patient& patient, Origin origin) {
  Hours begins = dice_.between(0, calendar_.now);
  Hours wait = dice_.between(1, 10);
  const Ward* ward = patient.has_cancer && dice_.chance(0.6) ? oncology : medicine;
  if (origin == Origin::at_home || (origin == Origin::after_discharge && dice_.chance(0.4))) {
    Visit visit = brief_visit(dice_.chance(0.6) ? Setting::emergency : Setting::outpatient, begins);
    visit.onset = (visit.begins + visit.ends) / 2;
    return visit;
  }
  if (origin == Origin::just_now) {
    begins = calendar_.now - dice_.between(30, 60);
  } else if (origin == Origin::in_lapse) {
    ward = orthopaedics;
    wait = dice_.between(54, 6 * day);
    begins = dice_.between(calendar_.lapse_begins, calendar_.lapse_ends - wait);
  } else if (origin == Origin::in_hospital) {
    ward = ward_for(patient, &Ward::clots);
    wait = 50 + dice_.skewed(40, 0.8);
  }
  return {.ward = ward,
          .begins = begins,
          .ends = begins + wait + dice_.between(3, 8) * day,
          .onset = begins + wait};
}

Patient Histories::with_clot() {
  std::array<double, all_labels.size()> weights{};
  std::copy(scans_left_.begin() + 1, scans_left_.end(), weights.begin() + 1);
  const std::size_t index = dice_.weighted(weights);
  Clot clot{.first = draw_scenario(all_labels[index], dice_),
            .vein = dice_.one_of(veins[index]),
            .artery = dice_.one_of(arteries)};
  if (clot.first.side == "none") clot.vein = "main portal";
  const Origin origin = draw_origin(clot.first);

  Patient patient = person(66, 0.24);
  while (patient.visits.empty()) {
    Visit visit = first_visit(patient, origin);
    clot.found = *visit.onset;
    if (clot.first.acuity == "chronic") visit.onset.reset();
    visit.scans.push_back(
        {.time = clot.found, .scenario = clot.first, .corrected = ++clots_ % 100 == 10});
    if (clot.found < calendar_.now) add(patient, std::move(visit));
  }
  --scans_left_[index];
  patient.clot = clot;
  if (origin == Origin::after_discharge) {
    Visit before = stay(ward_for(patient, &Ward::clots), 0);
    const Hours gap = std::min(3 * day + dice_.skewed(16 * day, 0.8), 85 * day);
    before.begins = patient.visits.front().begins - gap - before.ends;
    before.ends += before.begins;
    add(patient, std::move(before));
  }
  follow_up(patient);
  add_stays(patient, 0.2);
  return patient;
}

// The same clot again, up to four times within 90 days, and perhaps a scan that shows it gone.
void Histories::follow_up(Patient& patient) {
  const Clot& clot = *patient.clot;
  Hours last = clot.found;
  const auto rescan = [&](Label label, Hours time) {
    if (scans_left(label) == 0) return;
    Scan scan{.scenario = clot.first, .earlier = last};
    scan.scenario.style = draw_scenario(label, dice_).style;
    scan.scenario.label = label;
    if (label == Label::no_vte) {
      scan.scenario.side = scan.scenario.acuity = "none";
    } else if (clot.first.acuity != "chronic") {
      scan.scenario.acuity = "unspecified";
    }
    const auto current = std::ranges::find_if(patient.visits, [&](const Visit& visit) {
      return visit.begins < time && time < std::min(visit.ends, calendar_.now);
    });
    if (current != patient.visits.end()) {
      scan.time = time;
      current->scans.push_back(scan);
    } else {
      Visit visit = brief_visit(Setting::outpatient, time);
      scan.time = visit.begins + 0.5;
      visit.scans.push_back(scan);
      if (!add(patient, std::move(visit))) return;
    }
    last = scan.time;
    --scans_left(label);
  };
  for (int again = 0; again < 4 && dice_.chance(0.48); ++again) {
    rescan(clot.first.label, last + dice_.between(2, 21) * day);
  }
  if (dice_.chance(0.3)) rescan(Label::no_vte, clot.found + dice_.between(95, 180) * day);
}

}  // namespace clotscan::demo
