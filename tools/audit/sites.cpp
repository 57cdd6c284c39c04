#include "tools/audit/sites.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace clotscan::audit {
namespace {

using nlp::Territory;
using nlp::Vessel;

struct Refinement {
  std::string_view name;
  Vessel vessel;
};

// In the order of Site.
constexpr auto refinements = std::to_array<Refinement>({
    {"saddle", Vessel::pulmonary_trunk},
    {"multiple_subsegmental", Vessel::pulmonary_subsegmental},
    {"calf_muscular", Vessel::calf},
    {"leg_phlebitis", Vessel::superficial_leg},
    {"external_jugular", Vessel::jugular},
    {"deep_arm", Vessel::arm},
    {"outside_leg", Vessel::other_vein},
    {"any_deep_vein", Vessel::other_vein},
});
constexpr int vessel_count = static_cast<int>(Site::saddle);
constexpr int site_count = vessel_count + refinements.size();
static_assert(site_count == static_cast<int>(Site::any_deep_vein) + 1 && site_count <= 64);

constexpr Vessel vessel_of(int site) {
  return site < vessel_count ? static_cast<Vessel>(site) : refinements[site - vessel_count].vessel;
}

constexpr Sites all_where(auto test) {
  Sites found = 0;
  for (int site = 0; site < static_cast<int>(Site::outside_leg); ++site) {
    if (test(vessel_of(site))) found |= Sites{1} << site;
  }
  return found;
}

constexpr Sites all_in(Territory wanted) {
  return all_where([=](Vessel vessel) { return territory(vessel) == wanted; });
}

constexpr Sites only(auto... vessels) { return (bit(site(vessels)) | ...); }

constexpr Sites lung = all_in(Territory::lung);
constexpr Sites proximal =
    all_in(Territory::proximal_leg) & ~only(Vessel::inferior_vena_cava, Vessel::leg);
constexpr Sites distal = all_in(Territory::distal_leg);
constexpr Sites deep_leg = proximal | distal | only(Vessel::leg);
constexpr Sites superficial_leg = all_in(Territory::superficial_leg);
constexpr Sites arm = all_where(nlp::is_in_arm);
constexpr Sites superficial_arm = arm & all_where(nlp::is_superficial);
constexpr Sites deep_arm = arm & ~superficial_arm & ~bit(Site::external_jugular);
constexpr Sites veins = all_where([](Vessel) { return true; }) & ~lung;

constexpr auto groups = std::to_array<std::pair<std::string_view, Sites>>({
    {"all_lung", lung},
    {"all_proximal_leg", proximal},
    {"all_distal_leg", distal},
    {"all_deep_leg", deep_leg},
    {"all_superficial_leg", superficial_leg},
    {"all_arm", arm},
    {"all_deep_arm", deep_arm},
    {"all_superficial_arm", superficial_arm},
    {"all_outside_leg", all_in(Territory::other)},
    {"all_veins", veins},
});

std::string_view name(Site site) {
  const int index = static_cast<int>(site);
  return index < vessel_count ? name(vessel(site)) : refinements[index - vessel_count].name;
}

// Sites whose words are not "{side}{name} vein".
constexpr auto wordings = std::to_array<std::pair<Site, std::string_view>>({
    {site(Vessel::inferior_vena_cava), "inferior vena cava"},
    {site(Vessel::superior_vena_cava), "superior vena cava"},
    {site(Vessel::proximal_leg), "proximal deep veins of the {}leg"},
    {site(Vessel::leg), "deep veins of the {}leg"},
    {site(Vessel::tibioperoneal_trunk), "{}tibioperoneal trunk"},
    {site(Vessel::calf), "{}calf veins"},
    {site(Vessel::superficial_leg), "superficial veins of the {}leg"},
    {site(Vessel::arm), "veins of the {}arm"},
    {site(Vessel::superficial_arm), "superficial veins of the {}arm"},
    {site(Vessel::cerebral), "cerebral veins or sinuses"},
    {site(Vessel::other_vein), "veins"},
    {Site::saddle, "pulmonary arteries (saddle)"},
    {Site::calf_muscular, "{}calf muscular veins"},
    {Site::leg_phlebitis, "superficial veins of the {}leg"},
    {Site::deep_arm, "deep veins of the {}arm"},
    {Site::outside_leg, "veins outside the legs"},
    {Site::any_deep_vein, "deep veins"},
});

}  // namespace

Vessel vessel(Site site) { return vessel_of(static_cast<int>(site)); }

Region region(Site site) {
  const Vessel place = vessel(site);
  if (territory(place) == Territory::lung) return Region::lung;
  if (territory(place) == Territory::superficial_leg) return Region::superficial_leg;
  if (territory(place) != Territory::other) return Region::deep_leg;
  if (place == Vessel::superior_vena_cava || is_in_arm(place)) return Region::upper_body;
  if (place == Vessel::cerebral) return Region::head;
  return place == Vessel::other_vein ? Region::other : Region::abdomen;
}

Sites sites_in(Region wanted) {
  return all_where([=](Vessel vessel) { return region(site(vessel)) == wanted; });
}

Sites extent(Site place) {
  constexpr auto wider = std::to_array<std::pair<Site, Sites>>({
      {site(Vessel::pulmonary), lung},
      {site(Vessel::pulmonary_subsegmental), bit(Site::multiple_subsegmental)},
      {site(Vessel::leg), deep_leg},
      {site(Vessel::proximal_leg), proximal},
      {site(Vessel::calf), distal},
      {Site::calf_muscular, only(Vessel::soleal, Vessel::gastrocnemius)},
      {site(Vessel::superficial_leg), superficial_leg},
      {site(Vessel::arm), arm},
      {Site::deep_arm, deep_arm & ~only(Vessel::arm)},
      {site(Vessel::superficial_arm), superficial_arm},
      {Site::outside_leg, all_in(Territory::other)},
      {Site::any_deep_vein, veins & ~superficial_leg},
  });
  const auto* found = std::ranges::find(wider, place, &std::pair<Site, Sites>::first);
  return bit(place) | (found == wider.end() ? 0 : found->second);
}

std::optional<Sites> parse_sites(std::string_view text) {
  for (const auto& [group, sites] : groups) {
    if (text == group) return sites;
  }
  for (int index = 0; index < static_cast<int>(Site::outside_leg); ++index) {
    if (text == name(static_cast<Site>(index))) return Sites{1} << index;
  }
  return std::nullopt;
}

std::string describe(Site site, nlp::Side side) {
  const std::string sided = side == nlp::Side::none ? "" : fmt::format("{} ", name(side));
  const auto* found = std::ranges::find(wordings, site, &std::pair<Site, std::string_view>::first);
  if (found != wordings.end()) return fmt::format(fmt::runtime(found->second), sided);
  if (region(site) == Region::lung) return "pulmonary arteries";
  std::string words(name(site));
  std::ranges::replace(words, '_', ' ');
  return fmt::format("{}{} vein", sided, words);
}

}  // namespace clotscan::audit
