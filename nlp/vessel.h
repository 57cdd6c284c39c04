// The vessels in which a thrombus counts as venous thromboembolism.
#pragma once

#include <cstdint>
#include <string_view>

namespace clotscan::nlp {

// The part of the circulation that decides a finding's class.
enum class Territory : std::uint8_t { lung, proximal_leg, distal_leg, superficial_leg, other };

enum class Vessel : std::uint8_t {
  pulmonary,  // A pulmonary artery whose level is not given.
  pulmonary_trunk,
  pulmonary_main,
  pulmonary_lobar,
  pulmonary_segmental,
  pulmonary_subsegmental,
  inferior_vena_cava,
  iliac,
  common_femoral,
  deep_femoral,
  femoral,
  popliteal,
  proximal_leg,  // "Above the knee", with no vein named.
  leg,           // A deep vein of the leg, with neither a name nor a level.
  tibioperoneal_trunk,
  tibial,
  peroneal,
  soleal,
  gastrocnemius,
  calf,
  great_saphenous,
  small_saphenous,
  superficial_leg,
  superior_vena_cava,
  brachiocephalic,
  jugular,
  subclavian,
  axillary,
  brachial,
  forearm,
  arm,
  cephalic,
  basilic,
  superficial_arm,
  portal,
  mesenteric,
  splenic,
  hepatic,
  renal,
  gonadal,
  cerebral,
  other_vein,
};

std::string_view name(Vessel vessel);

// These rely on the order of Vessel.
constexpr Territory territory(Vessel vessel) {
  if (vessel < Vessel::inferior_vena_cava) return Territory::lung;
  if (vessel < Vessel::tibioperoneal_trunk) return Territory::proximal_leg;
  if (vessel < Vessel::great_saphenous) return Territory::distal_leg;
  return vessel < Vessel::superior_vena_cava ? Territory::superficial_leg : Territory::other;
}

// The veins of the neck included.
constexpr bool is_in_arm(Vessel vessel) {
  return vessel >= Vessel::brachiocephalic && vessel <= Vessel::superficial_arm;
}

constexpr bool is_in_limb(Vessel vessel) {
  return is_in_arm(vessel) || (vessel >= Vessel::iliac && vessel <= Vessel::superficial_leg);
}

constexpr bool is_superficial(Vessel vessel) {
  return territory(vessel) == Territory::superficial_leg ||
         (vessel >= Vessel::cephalic && vessel <= Vessel::superficial_arm);
}

// An unpaired vessel has no side, whatever its branches are called.
constexpr bool is_paired(Vessel vessel) {
  return vessel != Vessel::pulmonary_trunk && vessel != Vessel::inferior_vena_cava &&
         vessel != Vessel::superior_vena_cava &&
         (vessel < Vessel::portal || vessel > Vessel::splenic);
}

}  // namespace clotscan::nlp
