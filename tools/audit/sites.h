// Where a clot is, as finely as ICD codes tell places apart.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "corpora/label.h"
#include "nlp/reading.h"

namespace clotscan::audit {

// A vessel of the reader's, or one of the few further distinctions that codes make.
enum class Site : std::uint8_t {
  saddle = static_cast<int>(nlp::Vessel::other_vein) + 1,
  multiple_subsegmental,
  calf_muscular,
  leg_phlebitis,  // Of a superficial vein.
  external_jugular,
  deep_arm,
  // What a class alone says.
  outside_leg,
  any_deep_vein,
};

// One bit for each site.
using Sites = std::uint64_t;

constexpr Site site(nlp::Vessel vessel) { return static_cast<Site>(vessel); }
constexpr Sites bit(Site site) { return Sites{1} << static_cast<int>(site); }

// Clots in different regions each need a code of their own.
enum class Region : std::uint8_t {
  lung,
  deep_leg,
  upper_body,
  abdomen,
  head,
  other,
  superficial_leg
};

// The vessel that the site is, or is a case of.
nlp::Vessel vessel(Site site);
Region region(Site site);
Sites sites_in(Region region);
// Where a clot may be that a report places here: "the leg" is any of its deep veins.
Sites extent(Site site);

// Reads the name of a site, or of a group such as "all_lung".
std::optional<Sites> parse_sites(std::string_view name);
// "left popliteal vein", "deep veins of the right leg"
std::string describe(Site site, nlp::Side side);

}  // namespace clotscan::audit
