clotscan_library(active_learning
  learner.cpp loop.cpp methods.cpp pool.cpp pool_vectors.cpp
  stopping/advice.cpp stopping/estimates.cpp stopping/stability.cpp stopping/stratified_total.cpp
  stopping/validation_sample.cpp
  strategies/auto_strategy.cpp strategies/class_cosines.cpp strategies/coverage.cpp
  strategies/ranking.cpp
  strategies/strategy.cpp strategies/uncertainty.cpp strategies/word_space.cpp)
target_link_libraries(clotscan_active_learning
  PUBLIC clotscan::trained
  PRIVATE clotscan::parallel clotscan::similarity)

clotscan_library(simulation
  simulation/checkpoint.cpp simulation/curve_files.cpp simulation/curves.cpp simulation/plan.cpp
  simulation/simulation.cpp simulation/test_set.cpp)
target_link_libraries(clotscan_simulation
  PUBLIC clotscan::active_learning
  PRIVATE clotscan::parallel nlohmann_json::nlohmann_json)
