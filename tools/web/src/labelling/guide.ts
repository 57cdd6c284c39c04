// The class guide that annotators see: a short form of docs/classes.md.
import type { Api } from "../api/client.ts";

/** In the order of the keys 1 to 7. */
export const classHints: Record<Api["Label"], string> = {
  no_vte: "No clot in a lung artery or a vein",
  pe_only: "Lung artery, and no deep vein",
  proximal_dvt: "IVC, iliac, any femoral, popliteal",
  distal_dvt: "Tibial, peroneal, other calf veins",
  thrombophlebitis: "Saphenous or varicose leg veins",
  other_dvt: "Arm, neck, chest, abdomen, brain",
  pe_and_dvt: "PE together with class 3, 4 or 6",
};

export const labels = Object.keys(classHints) as Api["Label"][];

export const rules: Record<string, string> = {
  "Only this examination":
    "Leave out the indication, the history, earlier studies and recommendations.",
  "Several sites":
    "PE and DVT comes first, then PE, proximal, distal, other, thrombophlebitis. PE with a saphenous clot alone is PE only.",
  "Old clots count":
    "Chronic, residual and unchanged ones too. A resolved clot, or scarring alone, does not.",
  Hedges:
    "“Probable”, “suspicious for” and “R/O” in an impression count. “Possible” and “cannot exclude” do not: flag those.",
  "The vein decides":
    "A distal femoral vein is proximal, and a proximal peroneal vein distal. With no leg vein named, choose proximal and flag it.",
  "Signs count":
    "A vein that does not compress, or a filling defect, is a clot unless another cause is given. A clot on a line takes its vein’s class.",
  Contradictions:
    "An addendum beats the report, and the impression beats the findings. A clot that the impression only omits still counts.",
  "Not VTE":
    "Clots in the heart, systemic arteries, pulmonary veins, grafts or dialysis access. Tumour thrombus. Septic, fat, air or cement emboli.",
};
