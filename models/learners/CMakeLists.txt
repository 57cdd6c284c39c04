find_package(xgboost REQUIRED)

clotscan_library(learners
  checks.cpp classifier.cpp examples.cpp linear_model.cpp linear_regressor.cpp logistic.cpp
  newton.cpp regressor.cpp rows.cpp validation.cpp
  neighbours/neighbour_model.cpp neighbours/search.cpp
  network/network_model.cpp network/network_training.cpp
  svm/kernel_model.cpp svm/kernel_svm.cpp svm/libsvm.cpp svm/linear_svm.cpp svm/margins.cpp
  trees/boosting.cpp trees/cell_sorter.cpp trees/ensemble.cpp trees/forest.cpp trees/row_sets.cpp
  trees/sorted_columns.cpp trees/split_search.cpp trees/tree_grower.cpp trees/tree_models.cpp
  trees/xgboost_training.cpp)
target_link_libraries(clotscan_learners
  PUBLIC clotscan::records
  PRIVATE clotscan::kernels clotscan::metrics clotscan::parallel clotscan::shared_library hwy::hwy
          simdjson::simdjson clotscan_external::svm)
# XGBoost is loaded when it trains, and not linked: that would add 4 ms to every start.
set_source_files_properties(trees/xgboost_training.cpp PROPERTIES COMPILE_DEFINITIONS
  CLOTSCAN_XGBOOST_FILE="$<TARGET_SONAME_FILE_NAME:xgboost::xgboost>")

find_library(TORCH_CPU_LIBRARY torch_cpu REQUIRED)
find_library(C10_LIBRARY c10 REQUIRED)
find_path(TORCH_INCLUDE_DIR ATen/Context.h REQUIRED)
find_library(OMP_LIBRARY omp REQUIRED)
clotscan_module(descent network/torch_descent.cpp)
target_include_directories(clotscan_descent SYSTEM PRIVATE ${TORCH_INCLUDE_DIR})
target_compile_options(clotscan_descent PRIVATE ${CLOTSCAN_RELATIVE_PATHS})
target_link_libraries(clotscan_descent PRIVATE
  ${TORCH_CPU_LIBRARY} ${C10_LIBRARY} ${OMP_LIBRARY})
add_dependencies(clotscan_learners clotscan_descent)
