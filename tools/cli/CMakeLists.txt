find_package(CLI11 REQUIRED)

add_executable(clotscan
  main.cpp commands.cpp classification.cpp options.cpp output_paths.cpp progress_bar.cpp
  run_record.cpp class_sizes.cpp learner_settings.cpp vector_settings.cpp vectors_file.cpp
  embed.cpp similar.cpp vectorization.cpp
  simulate.cpp simulate_progress.cpp simulate_settings.cpp
  compare.cpp neural_settings.cpp train_progress.cpp train_settings.cpp
  distill.cpp
  audit.cpp surveil.cpp
  risk_run.cpp risk_score.cpp risk_train.cpp risk_warning.cpp risk_warning_inputs.cpp
  demo.cpp endings.cpp serve.cpp user.cpp
  backup.cpp clinical_options.cpp export.cpp import.cpp report_input.cpp
  classify.cpp evaluate.cpp explain.cpp generate.cpp train.cpp)
target_link_libraries(clotscan PRIVATE
  clotscan::similarity clotscan::simulation clotscan::workspace
  clotscan::checkpoint
  clotscan::distillation
  clotscan::audit
  clotscan::risk clotscan::warning
  clotscan::demo_workspace clotscan::server
  clotscan::demo clotscan::trained clotscan::vector_files clotscan::parallel clotscan::web CLI11::CLI11)
clotscan_reuse_headers(clotscan usual)
target_compile_definitions(clotscan PRIVATE CLOTSCAN_VERSION="${PROJECT_VERSION}")
# Parsing a command line takes no time; optimising the parser does.
set_source_files_properties(main.cpp PROPERTIES
  COMPILE_OPTIONS "${CLOTSCAN_LIGHT_OPTIMISATION};${CLOTSCAN_RELATIVE_PATHS}" SKIP_PRECOMPILE_HEADERS ON)
