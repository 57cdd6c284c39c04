#include "corpora/feeds/examination.h"

#include <algorithm>
#include <array>

#include "corpora/ascii.h"
#include "corpora/feeds/report_text.h"

namespace clotscan {
namespace {

struct Modality {
  std::string_view name;
  std::string_view sections;
  std::string_view words;
};

constexpr auto modalities = std::to_array<Modality>({
    {"NM", "NMS NM", "nm vq spect pet scintigraphy ventilation"},
    {"CT", "CT", "ct cta ctv ctpa computed"},
    {"MR", "NMR MR MRI", "mr mri mra mrv resonance"},
    {"US", "RUS VUS CUS OUS US",
     "us ultrasound ultrasonography sonography sonogram doppler duplex echo echocardiogram 초음파"},
    {"XA", "XRC XA CTH", "angiogram angiography venogram venography"},
    {"XR", "RX XR CR DX", "xr xray ray cxr radiograph dxa dexa mammogram"},
    {"", "RAD IMG imaging radiology Imaging Radiology LP29684-5 394914008", "imaging radiology"},
});

constexpr std::string_view laboratory_sections =
    "LAB HM CH BG BLB MB MCB MYC SR TX VR IMM SP CP CY GE OSL PAT URN laboratory LP29693-6 "
    "LP7839-6 vital-signs";
// Table 0074's others, such as EC for electrocardiograms, and LOINC's codes of clinical notes.
constexpr std::string_view other_sections =
    "AU EC EN ICU NRS OT PF PHR PT RC RT 34117-2 51847-2 11506-3 18842-5 11488-4";
// These outweigh a modality's: "CT/NG PCR" is for chlamydia.
constexpr std::string_view sure_laboratory_words = "pcr naat culture assay cytology histology";
constexpr std::string_view other_test_words =
    "panel dimer gas gases serum plasma urine urinalysis stool swab csf cbc antibody antigen "
    "pathology smear inr aptt ptt troponin ecg ekg electrocardiogram eeg";
// A "vascular lab" does a "blood flow study".
constexpr std::string_view unsure_laboratory_words = "blood count lab laboratory";
constexpr std::string_view vascular_words = "dvt vascular vasc";
constexpr std::string_view clot_words =
    "dvt thrombus thrombi thrombosis thrombosed embolism embolus emboli";

bool any_among(const std::vector<std::string_view>& sections, std::string_view codes) {
  return std::ranges::any_of(sections, [&](auto section) { return is_among(section, codes); });
}

}  // namespace

bool Examination::names_imaging() const {
  return std::ranges::any_of(modalities, [&](const Modality& one) {
    return any_among(sections, one.sections) || has_word(name, one.words);
  });
}

void Examination::add_result(std::string_view test, std::string_view value) {
  has_d_dimer = has_d_dimer || has_word(test, "dimer ddimer");
  speaks_of_clots = speaks_of_clots || has_word(value, clot_words);
}

bool Examination::is_in_imaging_section() const {
  return std::ranges::any_of(
      modalities, [&](const Modality& one) { return any_among(sections, one.sections); });
}

bool Examination::is_imaging() const {
  if (is_in_imaging_section()) return true;
  if (has_specimen || has_word(name, sure_laboratory_words)) return false;
  if (any_among(sections, laboratory_sections)) {
    // Some vascular laboratories send theirs as LAB.
    return has_word(name, "duplex doppler");
  }
  if (names_imaging()) return true;
  if (any_among(sections, other_sections) || has_word(name, other_test_words)) return false;
  if (has_imaging_parts) return true;
  // Its comment speaks of clots too.
  if (has_d_dimer) return false;
  if (speaks_of_clots || is_bare || has_word(name, vascular_words)) return true;
  return !has_word(name, unsure_laboratory_words) && !is_mostly_values;
}

std::string Examination::modality() const {
  for (const std::string_view section : sections) {
    for (const Modality& one : modalities) {
      if (!one.name.empty() && is_among(section, one.sections)) return std::string(one.name);
    }
  }
  for (const Modality& one : modalities) {
    if (has_word(name, one.words)) return std::string(one.name);
  }
  return {};
}

}  // namespace clotscan
