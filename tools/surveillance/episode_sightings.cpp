#include "tools/surveillance/episode_sightings.h"

#include <algorithm>
#include <array>

namespace clotscan::surveillance {
namespace {

using audit::Region;
using audit::Sites;
using nlp::Acuity;
using nlp::Change;
using nlp::Vessel;

Place place_of(audit::Site site, nlp::Side side) {
  static const Sites superficial_arm = extent(audit::site(Vessel::superficial_arm));
  static const Sites portal_system = bit(audit::site(Vessel::portal)) |
                                     bit(audit::site(Vessel::mesenteric)) |
                                     bit(audit::site(Vessel::splenic));
  const Region area = region(site);
  if (area == Region::lung) return {sites_in(area)};
  if ((bit(site) & superficial_arm) != 0) return {superficial_arm, side};
  if ((bit(site) & portal_system) != 0) return {portal_system};
  const bool is_its_own = area == Region::abdomen || area == Region::other;
  return {(is_its_own ? extent(site) : sites_in(area)) & ~superficial_arm, side};
}

Age age_of(const Sighting& sighting, const audit::Examination& report) {
  if (std::ranges::all_of(sighting.clots, &audit::ShownClot::is_chronic)) return Age::old;
  // Beside a fresh clot, a chronic one that is unchanged says nothing of it.
  const auto says = [&](Change change) {
    return std::ranges::any_of(report.clots, [&](const audit::Clot& clot) {
      return clot.change == change && clot.acuity != Acuity::chronic &&
             place_of(clot.site, clot.side).meets(sighting.place);
    });
  };
  const bool persists = says(Change::unchanged) || says(Change::decreased);
  if (says(Change::increased)) return Age::fresh;
  // In a vein, new thrombus beside the old has grown from it. A new embolus came by itself.
  if (says(Change::new_onset))
    return persists && !sighting.is_in_lung() ? Age::fresh : Age::another;
  if (persists) return Age::old;
  const bool is_acute =
      std::ranges::count(sighting.clots, Acuity::acute, &audit::ShownClot::acuity) > 0;
  return is_acute ? Age::fresh : Age::unstated;
}

}  // namespace

std::vector<Sighting> find_sightings(const audit::Examination& report) {
  std::vector<audit::ShownClot> clots = merge_clots(std::array{&report}, /*with_hedged=*/true);
  // So that a clot without a side, as in the vena cava, goes with the leg that it comes from.
  std::ranges::stable_partition(clots, [](auto& clot) { return clot.side != nlp::Side::none; });
  std::vector<Sighting> sightings;
  for (const audit::ShownClot& clot : clots) {
    const Place place = place_of(clot.site, clot.side);
    auto found = std::ranges::find_if(sightings, [&](auto& one) { return one.place.meets(place); });
    if (found == sightings.end()) found = sightings.insert(found, {.place = place});
    found->clots.push_back(clot);
  }
  for (Sighting& sighting : sightings) sighting.age = age_of(sighting, report);
  std::ranges::stable_partition(sightings, [](auto& one) { return !one.is_superficial(); });
  return sightings;
}

}  // namespace clotscan::surveillance
