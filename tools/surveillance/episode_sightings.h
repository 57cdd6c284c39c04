// The clots of one report, place by place, and whether the report takes them for new or old.
#pragma once

#include <vector>

#include "tools/audit/shown_clots.h"

namespace clotscan::surveillance {

// As far as one clot may reach: the lungs, the deep veins of one leg, its superficial ones.
struct Place {
  audit::Sites sites = 0;
  nlp::Side side = nlp::Side::none;  // Never bilateral. None may be either.

  [[nodiscard]] bool meets(const Place& other) const {
    return (sites & other.sites) != 0 && !are_opposite(side, other.side);
  }
};

enum class Age : std::uint8_t {
  old,  // Chronic, unchanged or smaller.
  unstated,
  fresh,    // Acute or larger, as a clot of some weeks may still be called.
  another,  // New, and not an extension.
};

struct Sighting {
  Place place;
  Age age = Age::unstated;
  std::vector<audit::ShownClot> clots;  // At least one.

  [[nodiscard]] bool is_superficial() const { return clots.front().is_superficial(); }
  [[nodiscard]] bool is_in_lung() const {
    return region(clots.front().site) == audit::Region::lung;
  }
};

// The deep ones first.
std::vector<Sighting> find_sightings(const audit::Examination& report);

}  // namespace clotscan::surveillance
