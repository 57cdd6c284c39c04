// The published tables of points. docs/clinical-scores.md defines each item.
#include <cmath>
#include <initializer_list>
#include <limits>

#include "models/risk/scores/clinical_score.h"

namespace clotscan {
namespace {

double over(double limit) { return std::nextafter(limit, std::numeric_limits<double>::max()); }

// Adds a criterion for each yes-or-no item.
void add(ClinicalScore& score, int points, std::initializer_list<std::string_view> items) {
  for (const std::string_view item : items) score.criteria.push_back({{item, points}});
}

// Spyropoulos, Chest 2011;140:706. Ages count in whole years, so "over 60" starts at 61.
ClinicalScore improve() {
  ClinicalScore score{.name = "IMPROVE", .at_risk_from = 2, .criteria = {{{"age", 1, 61}}}};
  add(score, 3, {"previous_vte"});
  add(score, 2, {"thrombophilia", "leg_paralysis", "active_cancer"});
  add(score, 1, {"immobile_7_days", "icu_stay"});
  return score;
}

// Gibson, TH Open 2017;1:e56.
ClinicalScore improvedd() {
  ClinicalScore score = improve();
  score.name = "IMPROVEDD";
  score.criteria.push_back({{"d_dimer_times_limit", 2, 2}});
  return score;
}

// The two-level score of NICE NG158, from Wells 2003.
ClinicalScore wells() {
  ClinicalScore score{.name = "Wells",
                      .at_risk_from = 2,
                      .criteria = {{{"leg_paralysis", 1}, {"plaster_cast", 1}},
                                   {{"bedridden_3_days", 1}, {"major_surgery_12_weeks", 1}}}};
  add(score, 1,
      {"active_cancer", "deep_vein_tenderness", "whole_leg_swollen", "calf_swollen_3_cm",
       "pitting_oedema", "collateral_veins", "previous_dvt"});
  add(score, -2, {"other_diagnosis_likely"});
  return score;
}

// Barbar, J Thromb Haemost 2010;8:2450.
ClinicalScore padua() {
  ClinicalScore score{.name = "Padua",
                      .at_risk_from = 4,
                      .criteria = {{{"age", 1, 70}},
                                   {{"bmi", 1, 30}},
                                   {{"heart_failure", 1}, {"respiratory_failure", 1}},
                                   {{"acute_mi", 1}, {"recent_stroke", 1}}}};
  add(score, 3, {"active_cancer", "previous_vte", "bedridden_3_days", "thrombophilia"});
  add(score, 2, {"recent_trauma_or_surgery"});
  add(score, 1, {"infection_or_rheumatic_disorder", "hormone_treatment"});
  return score;
}

// Dis Mon 2005;51:70.
ClinicalScore caprini() {
  ClinicalScore score{.name = "Caprini",
                      .at_risk_from = 5,
                      .criteria = {{{"age", 1, 41}, {"age", 2, 61}, {"age", 3, 75}},
                                   {{"bmi", 1, over(25)}},
                                   {{"active_cancer", 2}, {"past_cancer", 2}}}};
  add(score, 1,
      {"minor_surgery_planned", "recent_major_surgery", "varicose_veins",
       "inflammatory_bowel_disease", "swollen_legs", "acute_mi", "heart_failure", "recent_sepsis",
       "serious_lung_disease", "copd", "medical_bed_rest", "hormone_treatment",
       "pregnant_or_postpartum", "pregnancy_loss"});
  add(score, 2,
      {"arthroscopy", "major_surgery", "laparoscopy", "bedridden_3_days", "plaster_cast",
       "central_line"});
  add(score, 3,
      {"previous_vte", "family_thrombosis", "factor_v_leiden", "prothrombin_20210a",
       "raised_homocysteine", "lupus_anticoagulant", "anticardiolipin",
       "heparin_induced_thrombocytopenia", "other_thrombophilia"});
  add(score, 5,
      {"leg_arthroplasty", "hip_pelvis_or_leg_fracture", "recent_stroke", "multiple_trauma",
       "spinal_cord_injury"});
  return score;
}

}  // namespace

std::span<const ClinicalScore> clinical_scores() {
  static const std::vector<ClinicalScore> scores{improve(), improvedd(), wells(), padua(),
                                                 caprini()};
  return scores;
}

const ClinicalScore& improve_score() { return clinical_scores().front(); }

}  // namespace clotscan
