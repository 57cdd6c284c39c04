add_subdirectory(scores)

# The pipeline that the recipes share, and the reading of a user's table for it.
clotscan_library(risk
  findings.cpp predictor.cpp recipe.cpp risk_model.cpp training.cpp
  reading/baselines.cpp reading/cells.cpp reading/column_kinds.cpp reading/column_values.cpp
  reading/giveaways.cpp reading/known_columns.cpp reading/patients.cpp reading/scoring_table.cpp
  reading/target.cpp reading/text_table.cpp reading/training_table.cpp reading/units.cpp
  steps/design.cpp steps/estimator.cpp steps/preparation.cpp steps/selection.cpp steps/tuning.cpp)
target_link_libraries(clotscan_risk
  PUBLIC clotscan::assessment clotscan::learners clotscan::shap clotscan::tables
  PRIVATE clotscan::clinical clotscan::clinical_scores clotscan::model_file clotscan::parallel)

add_subdirectory(warning)
add_subdirectory(calculator)
