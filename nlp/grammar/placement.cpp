#include "nlp/grammar/placement.h"

#include <algorithm>

namespace clotscan::nlp {
namespace {

bool implies_lung(const Statement& statement) {
  return statement.locus == Locus::implied &&
         territory(statement.finding.vessel) == Territory::lung;
}

// Whether this kind of clot can be in this place: "PE" is never in a vein, nor "DVT" in a lung.
bool suits(const Statement& statement, const Site& site, bool from_context) {
  if (site.kind == SiteKind::side) return true;
  if (statement.locus == Locus::unknown) {
    return !statement.embolic || site.in_lung() || site.kind == SiteKind::elsewhere ||
           (!from_context && !statement.finding.saddle);
  }
  if (site.kind == SiteKind::elsewhere) return statement.basis == Basis::look_alike;
  if (implies_lung(statement) || site.in_lung()) return implies_lung(statement) == site.in_lung();
  if (!from_context || statement.locus != Locus::implied || !site.vessel) return true;
  return is_superficial(*site.vessel) == is_superficial(statement.finding.vessel);
}

// A lobe places an embolus. It places a filling defect only beside the word "artery", and thrombus
// only away from the word "vein".
bool names_vessel(const Statement& statement, const Site& site, bool artery_named,
                  bool vein_named) {
  if (site.kind == SiteKind::vessel) return true;
  if (site.kind != SiteKind::region || !site.in_lung()) return false;
  return artery_named || statement.embolic || implies_lung(statement) ||
         (statement.basis == Basis::word && !vein_named && site.vessel != Vessel::pulmonary);
}

// "Left leg", "on the right"
void take_sides(Statement& statement, std::span<const Site> sites, bool from_context) {
  for (const Site& site : sites) {
    if (site.kind != SiteKind::vessel && site.kind != SiteKind::elsewhere &&
        suits(statement, site, from_context)) {
      statement.finding.side = combine(statement.finding.side, site.side);
    }
  }
}

// "In a vein", "in the calf"
void take_hints(Statement& statement, std::span<const Site> sites, bool from_context) {
  for (const Site& site : sites) {
    if (!suits(statement, site, from_context)) continue;
    if (site.kind == SiteKind::vein && statement.locus != Locus::implied) {
      statement.locus = site.vessel ? Locus::implied : Locus::venous;
      if (site.vessel) statement.finding.vessel = *site.vessel;
    } else if (site.kind == SiteKind::region &&
               statement.region.value_or(Vessel::leg) == Vessel::leg) {
      statement.region = site.vessel;
    }
  }
}

// False if none of the sites is a vessel for it.
bool place_in_vessels(const Statement& statement, std::span<const Site> sites, bool from_context,
                      Side fallback, Statements& statements) {
  const auto is_artery = [](const Site& site) {
    return site.kind == SiteKind::vessel && site.in_lung();
  };
  const bool artery_named = std::ranges::any_of(sites, is_artery);
  const bool vein_named = std::ranges::count(sites, SiteKind::vein, &Site::kind) > 0;
  const bool level_named = std::ranges::any_of(
      sites, [](const Site& site) { return site.in_lung() && site.vessel != Vessel::pulmonary; });
  const std::size_t first = statements.size();
  Side covered = Side::none;
  for (const Site& site : sites) {
    if (!names_vessel(statement, site, artery_named, vein_named) ||
        !suits(statement, site, from_context))
      continue;
    if (site.vessel == Vessel::pulmonary && level_named && combine(covered, site.side) == covered)
      continue;
    Statement placed = statement;
    placed.locus = Locus::named;
    placed.finding.vessel = *site.vessel;
    // The side that stands nearest the vessel's name holds.
    Side& side = placed.finding.side;
    if (site.side != Side::none && (!from_context || side == Side::none)) side = site.side;
    if (side == Side::none) side = fallback;
    covered = combine(covered, placed.finding.side);
    const bool repeated =
        std::any_of(statements.begin() + static_cast<std::ptrdiff_t>(first), statements.end(),
                    [&](const Statement& other) { return other.finding == placed.finding; });
    if (!repeated) statements.push_back(placed);
  }
  if (statements.size() == first) return false;
  // "Bilateral emboli, largest in the right main artery" still holds for the left.
  if (combine(covered, statement.finding.side) != covered) {
    statements.push_back(statements[first]);
    statements.back().finding.side = statement.finding.side;
  }
  return true;
}

}  // namespace

void place_statement(Statement statement, const Places& places, Statements& statements) {
  const auto is_elsewhere = [&](const Site& site) {
    return site.kind == SiteKind::elsewhere && suits(statement, site, false);
  };
  statement.finding.side = Side::none;
  const bool own_elsewhere = std::ranges::any_of(places.own, is_elsewhere);
  take_sides(statement, places.own, false);
  if (place_in_vessels(statement, places.own, false, places.side, statements)) return;
  take_hints(statement, places.own, false);
  if (own_elsewhere) {
    statement.locus = Locus::elsewhere;
  } else if (!statement.region || statement.locus != Locus::implied) {
    if (place_in_vessels(statement, places.context, true, places.side, statements)) return;
    if (std::ranges::any_of(places.context, is_elsewhere)) {
      statement.locus = Locus::elsewhere;
    } else {
      take_sides(statement, places.context, true);
      take_hints(statement, places.context, true);
    }
  }
  if (statement.finding.side == Side::none) statement.finding.side = places.side;
  statements.push_back(statement);
}

}  // namespace clotscan::nlp
