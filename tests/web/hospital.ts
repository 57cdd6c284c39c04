// A hospital small enough to work out by hand: ten admissions in each of January, February and
// March 2025, half of them to ward 4A and half to 4B.
//
// | patient | episode                              | origin                    | coding |
// | MRN-1   | left proximal DVT, 10 Jan, two scans | hospital-onset, 4A        | missed |
// | MRN-2   | PE, 10 Feb, on a readmission         | hospital-associated, 4B   | coded  |
// | MRN-3   | right distal DVT, 7 Jan              | present on admission      | coded  |
// | MRN-21  | PE, 9 Mar, one scan                  | hospital-onset, 4A        | missed |
import { importRows, type Site } from "./site.ts";

const usualStays = Array.from({ length: 30 }, (_, place) => ({
  encounter_id: `E${String(place + 1)}`,
  patient_id: `MRN-${String(place + 1)}`,
  admitted: `2025-0${String(1 + Math.floor(place / 10))}-06 08:00`,
  discharged: `2025-0${String(1 + Math.floor(place / 10))}-15 11:00`,
  setting: "inpatient",
  ward: place % 2 === 0 ? "4A" : "4B",
  age: 50 + place,
  sex: place % 3 === 0 ? "female" : "male",
}));

const stays = usualStays.map((stay) =>
  stay.encounter_id === "E12"
    ? { ...stay, patient_id: "MRN-2", admitted: "2025-02-10 08:00" }
    : stay,
);

const scans = [
  ["R1", "E1", "2025-01-10 09:30", "US", "Acute thrombus in the left popliteal vein."],
  ["R2", "E1", "2025-01-14 10:00", "US", "Unchanged thrombus in the left popliteal vein."],
  ["R3", "E1", "2025-01-07 12:00", "CT", "No pulmonary embolism."],
  ["R4", "E12", "2025-02-10 10:00", "CT", "Acute pulmonary embolism in the right lower lobe."],
  ["R5", "E3", "2025-01-07 09:00", "US", "Acute thrombus in the right peroneal vein."],
  ["R6", "E21", "2025-03-09 15:00", "CT", "Acute pulmonary embolism in the left lower lobe."],
  ["R7", "E30", "2025-03-14 09:00", "US", "No deep vein thrombosis."],
].map(([report_id, encounter_id, time, modality, text]) => {
  const { patient_id } = stays.find((stay) => stay.encounter_id === encounter_id) ?? {};
  return { report_id, patient_id, encounter_id, time, modality, text };
});

const clotCodes: Record<string, string> = { E3: "I82.451", E12: "I26.99" };

const codes = stays.map(({ encounter_id }) => ({
  encounter_id,
  code: clotCodes[encounter_id] ?? "I10",
  poa: "Y",
}));

/** Imports it, and signs the page in as the admin. */
export async function openHospital(site: Site): Promise<void> {
  importRows(stays);
  importRows(codes);
  await site.open(scans);
}
