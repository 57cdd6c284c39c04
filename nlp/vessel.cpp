#include "nlp/vessel.h"

#include <array>

namespace clotscan::nlp {

std::string_view name(Vessel vessel) {
  static constexpr auto names = std::to_array<std::string_view>({"pulmonary",
                                                                 "pulmonary_trunk",
                                                                 "pulmonary_main",
                                                                 "pulmonary_lobar",
                                                                 "pulmonary_segmental",
                                                                 "pulmonary_subsegmental",
                                                                 "inferior_vena_cava",
                                                                 "iliac",
                                                                 "common_femoral",
                                                                 "deep_femoral",
                                                                 "femoral",
                                                                 "popliteal",
                                                                 "proximal_leg",
                                                                 "leg",
                                                                 "tibioperoneal_trunk",
                                                                 "tibial",
                                                                 "peroneal",
                                                                 "soleal",
                                                                 "gastrocnemius",
                                                                 "calf",
                                                                 "great_saphenous",
                                                                 "small_saphenous",
                                                                 "superficial_leg",
                                                                 "superior_vena_cava",
                                                                 "brachiocephalic",
                                                                 "jugular",
                                                                 "subclavian",
                                                                 "axillary",
                                                                 "brachial",
                                                                 "forearm",
                                                                 "arm",
                                                                 "cephalic",
                                                                 "basilic",
                                                                 "superficial_arm",
                                                                 "portal",
                                                                 "mesenteric",
                                                                 "splenic",
                                                                 "hepatic",
                                                                 "renal",
                                                                 "gonadal",
                                                                 "cerebral",
                                                                 "other_vein"});
  static_assert(names.size() == static_cast<std::size_t>(Vessel::other_vein) + 1);
  return names[static_cast<std::size_t>(vessel)];
}

}  // namespace clotscan::nlp
