// The usual names of the columns of a table of encounters.
#pragma once

#include <vector>

#include "corpora/clinical/encounter_reader.h"

namespace clotscan {

struct EncounterLayout {
  EncounterLayout(const EncounterColumns& chosen, const ClinicalOptions& options)
      : id{chosen.id, "--encounter-id-column", options.encounter_names() + " id"},
        patient_id{chosen.patient_id, "--encounter-patient-column", options.patient_names()},
        admitted{chosen.admitted, "--admitted-column",
                 "admitted admittime admitted_at admit_datetime admission_datetime admit_dttm "
                 "hosp_admsn_time visit_start_datetime start_datetime admit_date admission_date "
                 "adm_date admidate visit_start_date start_date admission_time admission admit "
                 "start_time encounter_start start intime encounter_date visit_date contact_date "
                 "입원일시 입원일"},
        discharged{chosen.discharged, "--discharged-column",
                   "discharged dischtime discharged_at discharge_datetime disch_datetime "
                   "discharge_dttm hosp_disch_time visit_end_datetime end_datetime discharge_date "
                   "disch_date disdate visit_end_date end_date discharge_time discharge end_time "
                   "encounter_end end stop outtime 퇴원일시 퇴원일"},
        setting{chosen.setting, "--setting-column",
                "setting patient_class encounter_class encounter_type visit_type patient_type "
                "care_setting visit_concept_id class type"},
        ward{chosen.ward, "--ward-column",
             "ward ward_name unit nursing_unit careunit first_careunit department location 병동"},
        age{chosen.age, "--age-column", "age age_years age_at_admission admission_age 나이"},
        born{chosen.born, "--birth-column", "birth_date date_of_birth dob birth_datetime 생년월일"},
        sex{chosen.sex, "--sex-column", "sex gender 성별"} {}

  [[nodiscard]] std::vector<SoughtColumn> beside_id() const {
    return {patient_id, admitted, discharged, setting, ward, age, born, sex};
  }

  SoughtColumn id, patient_id, admitted, discharged, setting, ward, age, born, sex;
};

}  // namespace clotscan
