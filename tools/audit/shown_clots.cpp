#include "tools/audit/shown_clots.h"

#include <algorithm>
#include <tuple>
#include <utility>

namespace clotscan::audit {
namespace {

using nlp::Acuity;
using nlp::Side;
using nlp::Vessel;

// Whether `exact` says all that `vague` does.
bool tells(const ShownClot& exact, const ShownClot& vague) {
  const bool within = (extent(exact.site) & ~extent(vague.site)) == 0;
  if (exact.source->from_label_alone) return vague.source->from_label_alone && within;
  if (vague.source->from_label_alone) return (extent(exact.site) & extent(vague.site)) != 0;
  return within && (vague.side == Side::none || vague.side == exact.side) &&
         (vague.acuity == Acuity::unspecified || vague.acuity == exact.acuity);
}

// The list stays short, whatever the number of reports, since no clot in it tells another.
void add(ShownClot clot, std::vector<ShownClot>& clots) {
  const auto absorb = [](ShownClot& exact, const ShownClot& vague) {
    if (vague.hedged || vague.source->from_label_alone || !exact.hedged) return;
    if (tells(vague, exact)) exact = vague;
    exact.hedged = false;
  };
  bool told = false;
  for (ShownClot& known : clots) {
    if (!tells(known, clot)) continue;
    absorb(known, clot);
    told = true;
  }
  if (told) return;
  std::erase_if(clots, [&](const ShownClot& known) {
    if (tells(clot, known)) absorb(clot, known);
    return tells(clot, known);
  });
  clots.push_back(clot);
}

void add_parts(const Examination& report, const Clot& clot, std::vector<ShownClot>& clots) {
  for (const Side side : {Side::none, Side::right, Side::left}) {
    if (side != clot.side && (clot.side != Side::bilateral || side == Side::none)) continue;
    for (const Acuity acuity : {Acuity::unspecified, Acuity::acute, Acuity::chronic}) {
      const bool is_part = clot.acuity == Acuity::acute_on_chronic && acuity != Acuity::unspecified;
      if (acuity == clot.acuity || is_part)
        add({clot.site, side, acuity, clot.hedged, &report, &clot}, clots);
    }
  }
}

// A pulmonary embolism has one code, that of its largest artery.
void keep_largest_embolus(bool chronic, std::vector<ShownClot>& clots) {
  const auto is_embolus = [&](const ShownClot& clot) {
    return region(clot.site) == Region::lung && clot.is_chronic() == chronic;
  };
  const auto size = [](const ShownClot& clot) {
    const bool small = vessel(clot.site) == Vessel::pulmonary_subsegmental;
    return std::tuple(clot.site == Site::saddle, !small, clot.site == Site::multiple_subsegmental,
                      !clot.hedged, clot.acuity);
  };
  std::optional<ShownClot> largest;
  Side sides = Side::none;
  for (const ShownClot& clot : clots) {
    if (!is_embolus(clot)) continue;
    if (!largest || size(clot) > size(*largest)) largest = clot;
    sides = combine(sides, clot.side);
  }
  if (!largest) return;
  if (largest->site == site(Vessel::pulmonary_subsegmental) && sides == Side::bilateral)
    largest->site = Site::multiple_subsegmental;
  largest->side = Side::none;
  std::erase_if(clots, is_embolus);
  clots.push_back(*largest);
}

}  // namespace

std::vector<ShownClot> merge_clots(std::span<const Examination* const> reports, bool with_hedged) {
  std::vector<ShownClot> clots;
  // The sure ones first: a "DVT of the leg" that one of them accounts for settles no hedge.
  for (const bool hedged : {false, true}) {
    for (const Examination* report : reports) {
      for (const Clot& clot : report->clots) {
        if (clot.hedged == hedged && (with_hedged || !hedged)) add_parts(*report, clot, clots);
      }
    }
  }
  // "Chronic PE" in one sentence, and the arteries in another.
  for (ShownClot& clot : clots) {
    if (clot.acuity != Acuity::unspecified) continue;
    Acuity stated = Acuity::unspecified;
    for (const ShownClot& other : clots) {
      const bool covers =
          (extent(clot.site) & ~extent(other.site)) == 0 && !are_opposite(clot.side, other.side);
      if (covers && other.report == clot.report) stated = combine(stated, other.acuity);
    }
    if (stated != Acuity::acute_on_chronic) clot.acuity = stated;
  }
  for (const ShownClot& clot : std::exchange(clots, {})) add(clot, clots);

  for (const bool chronic : {false, true}) keep_largest_embolus(chronic, clots);
  std::ranges::stable_sort(clots, {}, [](const ShownClot& clot) {
    return std::tuple(clot.is_superficial(), clot.is_chronic(), clot.hedged,
                      clot.source->from_label_alone, region(clot.site), vessel(clot.site));
  });
  return clots;
}

std::vector<const CodeEntry*> suggest_codes(std::span<const ShownClot> clots, Edition edition,
                                            std::optional<std::chrono::local_days> day,
                                            const CodeTable& codes) {
  const auto code_for = [&](const ShownClot& clot, Side side) {
    const Acuity acuity = clot.is_chronic() ? Acuity::chronic : Acuity::acute;
    return clot.source->from_label_alone ? nullptr
                                         : codes.suggest(edition, clot.site, side, acuity, day);
  };
  std::vector<const CodeEntry*> suggested;
  for (const ShownClot& clot : clots) {
    // Clots that would share a bilateral code do.
    const CodeEntry* both = code_for(clot, Side::bilateral);
    Side sides = clot.side;
    for (const ShownClot& other : clots) {
      if (both != nullptr && other.side != clot.side && code_for(other, Side::bilateral) == both)
        sides = combine(sides, other.side);
    }
    const CodeEntry* code = code_for(clot, sides);
    if (code != nullptr && std::ranges::count(suggested, code) == 0) suggested.push_back(code);
  }
  return suggested;
}

}  // namespace clotscan::audit
