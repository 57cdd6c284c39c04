#include "tools/cli/clinical_options.h"

namespace clotscan::cli {
namespace {

std::vector<Option> grouped(std::string_view group, std::vector<Option> options) {
  for (Option& option : options) option.group = group;
  return options;
}

}  // namespace

Option date_order_option(std::string& order) {
  return {"--date-order", "ORDER", "dmy, mdy or ymd, where the dates themselves do not settle it",
          Text{.value = &order, .choices = {"dmy", "mdy", "ymd"}}};
}

Option codes_option(std::string& edition) {
  return {"--codes", "EDITION", "icd10cm (default), icd10 for the WHO's, or icd9cm",
          Text{.value = &edition, .choices = {"icd10cm", "icd10", "icd9cm"}}};
}

std::vector<Option> encounter_options(EncounterColumns& columns) {
  return grouped(
      "Columns of the encounters",
      {{"--encounter-id-column", "NAME", "The ID of the stay or visit", Text{&columns.id}},
       {"--encounter-patient-column", "NAME", "The patient's ID", Text{&columns.patient_id}},
       {"--admitted-column", "NAME", "The time of admission", Text{&columns.admitted}},
       {"--discharged-column", "NAME", "The time of discharge", Text{&columns.discharged}},
       {"--setting-column", "NAME", "Inpatient, outpatient or emergency", Text{&columns.setting}},
       {"--ward-column", "NAME", "The ward or unit", Text{&columns.ward}},
       {"--age-column", "NAME", "The age in years", Text{&columns.age}},
       {"--birth-column", "NAME", "The date of birth", Text{&columns.born}},
       {"--sex-column", "NAME", "The patient's sex", Text{&columns.sex}}});
}

std::vector<Option> diagnosis_options(DiagnosisColumns& columns) {
  return grouped(
      "Columns of the diagnoses",
      {{"--diagnosis-encounter-column", "NAME", "The ID of the stay or visit",
        Text{&columns.encounter_id}},
       {"--diagnosis-patient-column", "NAME", "The patient's ID", Text{&columns.patient_id}},
       {"--code-column", "NAME", "The ICD code; repeat it for several", List{&columns.codes}},
       {"--version-column", "NAME", "The code's ICD version, 9 or 10", Text{&columns.version}},
       {"--poa-column", "NAME", "Present on admission; one for each column of codes",
        List{&columns.poa}}});
}

}  // namespace clotscan::cli
