// Vessels as people name them, grouped by the class that a clot in them gives.
import { words } from "../design/format.ts";

const veins = <Name extends string>(...names: Name[]) =>
  Object.fromEntries(names.map((name) => [name, `${words(name)} vein`])) as Record<Name, string>;

const lung = {
  pulmonary: "pulmonary artery",
  pulmonary_trunk: "pulmonary trunk",
  pulmonary_main: "main pulmonary artery",
  pulmonary_lobar: "lobar pulmonary artery",
  pulmonary_segmental: "segmental pulmonary artery",
  pulmonary_subsegmental: "subsegmental pulmonary artery",
};

const proximal = {
  inferior_vena_cava: "inferior vena cava",
  ...veins("iliac", "common_femoral", "deep_femoral", "femoral", "popliteal"),
  proximal_leg: "deep vein above the knee",
  leg: "deep vein of the leg",
};

const distal = {
  tibioperoneal_trunk: "tibioperoneal trunk",
  ...veins("tibial", "peroneal", "soleal", "gastrocnemius", "calf"),
};

const superficial = veins("great_saphenous", "small_saphenous", "superficial_leg");

const other = {
  superior_vena_cava: "superior vena cava",
  ...veins("brachiocephalic", "jugular", "subclavian", "axillary", "brachial", "forearm", "arm"),
  ...veins("cephalic", "basilic", "superficial_arm"),
  ...veins("portal", "mesenteric", "splenic", "hepatic", "renal", "gonadal", "cerebral"),
  other_vein: "other vein",
};

export const vesselTitles = { ...lung, ...proximal, ...distal, ...superficial, ...other };

export const vesselGroups: Record<string, Record<string, string>> = {
  Lung: lung,
  "Leg, proximal": proximal,
  "Leg, distal": distal,
  "Leg, superficial": superficial,
  Elsewhere: other,
};
