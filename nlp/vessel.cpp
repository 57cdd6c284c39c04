#include "nlp/vessel.h"

#include <algorithm>
#include <array>

namespace clotscan::nlp {
namespace {

struct Anatomy {
  std::string_view name;
  Territory territory;
};

// In the order of Vessel.
constexpr auto anatomy = std::to_array<Anatomy>({
    {"pulmonary", Territory::lung},
    {"pulmonary_trunk", Territory::lung},
    {"pulmonary_main", Territory::lung},
    {"pulmonary_lobar", Territory::lung},
    {"pulmonary_segmental", Territory::lung},
    {"pulmonary_subsegmental", Territory::lung},
    {"inferior_vena_cava", Territory::proximal_leg},
    {"iliac", Territory::proximal_leg},
    {"common_femoral", Territory::proximal_leg},
    {"deep_femoral", Territory::proximal_leg},
    {"femoral", Territory::proximal_leg},
    {"popliteal", Territory::proximal_leg},
    {"proximal_leg", Territory::proximal_leg},
    {"leg", Territory::proximal_leg},
    {"tibioperoneal_trunk", Territory::distal_leg},
    {"tibial", Territory::distal_leg},
    {"peroneal", Territory::distal_leg},
    {"soleal", Territory::distal_leg},
    {"gastrocnemius", Territory::distal_leg},
    {"calf", Territory::distal_leg},
    {"great_saphenous", Territory::superficial_leg},
    {"small_saphenous", Territory::superficial_leg},
    {"superficial_leg", Territory::superficial_leg},
    {"superior_vena_cava", Territory::other},
    {"brachiocephalic", Territory::other},
    {"jugular", Territory::other},
    {"subclavian", Territory::other},
    {"axillary", Territory::other},
    {"brachial", Territory::other},
    {"forearm", Territory::other},
    {"arm", Territory::other},
    {"cephalic", Territory::other},
    {"basilic", Territory::other},
    {"superficial_arm", Territory::other},
    {"portal", Territory::other},
    {"mesenteric", Territory::other},
    {"splenic", Territory::other},
    {"hepatic", Territory::other},
    {"renal", Territory::other},
    {"gonadal", Territory::other},
    {"cerebral", Territory::other},
    {"other_vein", Territory::other},
});
static_assert(anatomy.size() == static_cast<std::size_t>(Vessel::other_vein) + 1);

}  // namespace

std::string_view name(Vessel vessel) { return anatomy[static_cast<std::size_t>(vessel)].name; }

Territory territory(Vessel vessel) { return anatomy[static_cast<std::size_t>(vessel)].territory; }

bool is_superficial(Vessel vessel) {
  return territory(vessel) == Territory::superficial_leg || vessel == Vessel::cephalic ||
         vessel == Vessel::basilic || vessel == Vessel::superficial_arm;
}

bool is_in_arm(Vessel vessel) {
  return vessel >= Vessel::brachiocephalic && vessel <= Vessel::superficial_arm;
}

bool is_in_limb(Vessel vessel) {
  return is_in_arm(vessel) || (vessel >= Vessel::iliac && vessel <= Vessel::superficial_leg);
}

bool is_paired(Vessel vessel) {
  using enum Vessel;
  constexpr std::array unpaired{pulmonary_trunk, inferior_vena_cava, superior_vena_cava,
                                portal,          mesenteric,         splenic};
  return std::ranges::find(unpaired, vessel) == unpaired.end();
}

}  // namespace clotscan::nlp
