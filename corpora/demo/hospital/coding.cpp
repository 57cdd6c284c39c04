#include "corpora/demo/hospital/coding.h"

#include <fmt/format.h>

#include <algorithm>

namespace clotscan::demo {
namespace {

constexpr double coded_share = 0.65;
constexpr Hours backlog = 10 * day;

// {} is the side.
struct VeinCodes {
  std::string_view vein, acute, chronic;
};

constexpr auto vein_codes = std::to_array<VeinCodes>({
    {"common femoral", "I82.41{}", "I82.51{}"},
    {"femoral", "I82.41{}", "I82.51{}"},
    {"external iliac", "I82.42{}", "I82.52{}"},
    {"popliteal", "I82.43{}", "I82.53{}"},
    {"posterior tibial", "I82.44{}", "I82.54{}"},
    {"peroneal", "I82.45{}", "I82.55{}"},
    {"soleal", "I82.46{}", "I82.56{}"},
    {"gastrocnemius", "I82.46{}", "I82.56{}"},
    {"great saphenous", "I82.81{}", "I82.81{}"},
    {"small saphenous", "I82.81{}", "I82.81{}"},
    {"axillary", "I82.A1{}", "I82.A2{}"},
    {"subclavian", "I82.B1{}", "I82.B2{}"},
    {"internal jugular", "I82.C1{}", "I82.C2{}"},
    {"main portal", "I81", "I81"},
});

std::string vein_code(const Clot& clot) {
  const VeinCodes& codes = *std::ranges::find(vein_codes, clot.vein, &VeinCodes::vein);
  const std::string_view side = clot.first.side;
  return fmt::format(fmt::runtime(clot.first.acuity == "chronic" ? codes.chronic : codes.acute),
                     side == "right"  ? 1
                     : side == "left" ? 2
                                      : 3);
}

}  // namespace

// An embolus is seldom missed, and a calf clot often. What is owed keeps the total at the share.
// A later visit mostly copies the first.
bool Coders::notices(const Clot& clot, const Visit& visit) {
  if (clot.found < visit.begins) {
    is_known_ = is_known_ || dice_.chance(0.04);
  } else {
    const Label label = clot.first.label;
    const bool in_lungs = label == Label::pe_only || label == Label::pe_and_dvt;
    const double usual = in_lungs ? 0.87 : label == Label::proximal_dvt ? 0.68 : 0.48;
    is_known_ = dice_.chance(usual + 0.1 * owed_);
  }
  owed_ += coded_share - (is_known_ ? 1 : 0);
  return is_known_;
}

void Coders::add_clot(Clot clot, const Visit& visit, std::vector<Code>& codes) {
  const Label label = clot.first.label;
  const bool came_with_it = (clot.found < visit.begins + 2 * day) != dice_.chance(0.05);
  const std::string_view poa = came_with_it ? "Y" : "N";
  if (label == Label::pe_only || label == Label::pe_and_dvt) {
    codes.push_back({clot.first.acuity == "chronic" ? "I27.82" : "I26.99", poa});
  }
  if (label == Label::pe_only) return;
  if (dice_.chance(0.07)) clot.first.side = clot.first.side == "left" ? "right" : "left";
  codes.push_back({vein_code(clot), poa});
}

std::vector<Code> Coders::code(const Patient& patient, const Visit& visit) {
  if (visit.ends > now_ - backlog) return {};
  constexpr std::array<std::string_view, 3> complaints{"R06.02", "R60.0", "M79.606"};
  const std::string_view reason = dice_.one_of(visit.ward ? visit.ward->reasons : complaints);
  std::vector<Code> codes{{std::string(reason), "Y"}};
  if (patient.has_cancer && visit.ward != oncology) codes.push_back({"C80.1", "Y"});
  if (dice_.chance(patient.age / 200)) codes.push_back({"I10", "Y"});

  const bool shows_clot = std::ranges::any_of(
      visit.scans, [](const Scan& scan) { return scan.scenario.label != Label::no_vte; });
  if (shows_clot) {
    if (notices(*patient.clot, visit)) add_clot(*patient.clot, visit, codes);
  } else if (patient.clot) {
    if (patient.clot->found < visit.begins && dice_.chance(0.6)) codes.push_back({"Z86.718", "Y"});
  } else if (dice_.chance(visit.scans.empty() ? 0.001 : 0.006)) {
    // A suspicion, coded as if it had been confirmed.
    const bool of_lungs = !visit.scans.empty() && visit.scans[0].scenario.exam.name == "chest_ct";
    codes.push_back({of_lungs ? "I26.99" : "I82.409", "Y"});
  }
  if (!visit.ward) {
    for (Code& code : codes) code.poa = {};
  }
  return codes;
}

}  // namespace clotscan::demo
