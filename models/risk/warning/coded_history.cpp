// Outcomes from a stay's own diagnosis codes, and history from those of earlier stays.
#include <algorithm>
#include <chrono>

#include "corpora/error.h"
#include "models/risk/warning/stay_index.h"
#include "models/risk/warning/stay_reader.h"

namespace clotscan::risk::warning {
namespace {

constexpr std::chrono::days cancer_stays_active(183);

struct Coded {
  bool anything = false;
  bool dvt = false;
  bool dvt_on_admission = false;
  bool new_vte = false;
  bool any_vte = false;
  bool cancer = false;
  bool thrombophilia = false;
};

// Malignant neoplasms, without those of the skin that are not melanoma.
bool is_cancer(const Diagnosis& diagnosis) {
  const std::string_view category = std::string_view(diagnosis.code).substr(0, 3);
  if (diagnosis.edition == Edition::icd9cm) {
    return category >= "140" && category <= "208" && category != "173";
  }
  return category.starts_with('C') && category != "C44";
}

void note(const Diagnosis& diagnosis, CodedClot clot, Coded& coded) {
  const std::string& code = diagnosis.code;
  coded.anything = true;
  if (clot == CodedClot::dvt) {
    (diagnosis.poa == Poa::yes ? coded.dvt_on_admission : coded.dvt) = true;
  }
  if (clot == CodedClot::dvt || clot == CodedClot::other) coded.new_vte = true;
  if (clot != CodedClot::none) coded.any_vte = true;
  if (is_cancer(diagnosis)) coded.cancer = true;
  if (code.starts_with("D685") || code.starts_with("D686") || code == "28981") {
    coded.thrombophilia = true;
  }
}

void set_outcome(const Coded& coded, Stay& stay) {
  if (!coded.anything) return;
  stay.event = coded.dvt;
  if (coded.dvt_on_admission) {
    stay.set_aside = "a DVT was present on admission";
  } else if (coded.new_vte && !coded.dvt) {
    stay.set_aside = "a new VTE is coded, but no DVT";
  }
}

void add_history(const Coded& coded, const Stay& earlier, Stay& stay) {
  const std::optional<Time>& discharged = earlier.encounter.discharged;
  if (!coded.anything || !discharged || !stay.encounter.admitted) return;
  const auto since = stay.start() - surely_by(*discharged);
  if (since.count() < 0) return;
  const auto raise = [&](const char* item, bool holds) {
    double& value = stay.history[item];
    value = std::max(value, holds ? 1.0 : 0.0);
  };
  raise("previous_vte", coded.any_vte);
  raise("thrombophilia", coded.thrombophilia);
  raise("cancer_history", coded.cancer);
  if (since <= cancer_stays_active) raise("active_cancer", coded.cancer);
}

}  // namespace

void add_diagnoses(DiagnosisReader& diagnoses, const ClotCodes& clot_of, bool as_outcome,
                   std::span<Stay> stays) {
  const StayIndex index(stays);
  std::vector<Coded> coded(stays.size());
  for (DiagnosisRow row; diagnoses.next(row);) {
    const auto stay = index.with_id(row.encounter_id);
    if (!stay) continue;
    for (const Diagnosis& diagnosis : row.diagnoses)
      note(diagnosis, clot_of(diagnosis), coded[*stay]);
  }
  if (as_outcome && std::ranges::none_of(coded, &Coded::anything)) {
    throw InputError("{}: no code belongs to any of the stays; check --diagnosis-encounter-column",
                     diagnoses.table().reader().name());
  }
  for (std::size_t stay = 0; stay < stays.size(); ++stay) {
    if (as_outcome) set_outcome(coded[stay], stays[stay]);
    for (const std::size_t other : index.of_patient(stays[stay].encounter.patient_id)) {
      if (other != stay) add_history(coded[other], stays[other], stays[stay]);
    }
  }
}

void add_coded_history(std::span<const std::vector<Diagnosis>> codes, const ClotCodes& clot_of,
                       std::span<Stay> stays) {
  for (std::size_t earlier = 0; earlier < stays.size(); ++earlier) {
    Coded coded;
    for (const Diagnosis& diagnosis : codes[earlier]) note(diagnosis, clot_of(diagnosis), coded);
    for (Stay& stay : stays) {
      if (&stay != &stays[earlier]) add_history(coded, stays[earlier], stay);
    }
  }
}

}  // namespace clotscan::risk::warning
