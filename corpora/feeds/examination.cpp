#include "corpora/feeds/examination.h"

#include <algorithm>
#include <array>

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
    {"", "RAD IMG imaging radiology LP29684-5 394914008", "imaging radiology dvt"},
});

constexpr std::string_view laboratory_sections =
    "LAB HM CH BG BLB MB MCB MYC SR TX VR IMM SP CP CY GE OSL PAT URN laboratory LP29693-6 "
    "LP7839-6 vital-signs";
// Table 0074's others, such as EC for electrocardiograms.
constexpr std::string_view other_sections = "AU EC EN ICU NRS OT PF PHR PT RC RT";
// These outweigh a modality's: "CT/NG PCR" is for chlamydia.
constexpr std::string_view sure_laboratory_words = "pcr naat culture dimer assay";
constexpr std::string_view laboratory_words =
    "panel gas gases blood serum plasma urine urinalysis stool swab csf cbc count antibody antigen "
    "pathology "
    "cytology histology smear inr aptt ptt troponin lab laboratory";

bool any_among(const std::vector<std::string_view>& sections, std::string_view codes) {
  return std::ranges::any_of(sections, [&](auto section) { return is_among(section, codes); });
}

}  // namespace

bool Examination::names_imaging() const {
  return std::ranges::any_of(modalities, [&](const Modality& one) {
    return any_among(sections, one.sections) || has_word(name, one.words);
  });
}

bool Examination::is_imaging() const {
  const auto in_section = [&](std::string_view codes) { return any_among(sections, codes); };
  if (std::ranges::any_of(modalities, in_section, &Modality::sections)) return true;
  if (in_section(laboratory_sections) || has_specimen) return false;
  if (has_word(name, sure_laboratory_words)) return false;
  if (names_imaging()) return true;
  if (in_section(other_sections) || has_word(name, laboratory_words)) return false;
  return has_imaging_parts || !is_mostly_values;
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
