find_library(TORCH_LIBRARY torch REQUIRED)
find_library(TORCH_CPU_LIBRARY torch_cpu REQUIRED)
find_library(C10_LIBRARY c10 REQUIRED)
find_path(TORCH_INCLUDE_DIR ATen/Context.h REQUIRED)

clotscan_module(torch torch/forward.cpp torch/torch_engine.cpp)
target_include_directories(clotscan_torch SYSTEM PRIVATE ${TORCH_INCLUDE_DIR})
# The work is done in LibTorch, so optimising the calls would only slow the build.
target_compile_options(clotscan_torch PRIVATE -Og ${CLOTSCAN_RELATIVE_PATHS})
# No symbol of libtorch is used, but in a CUDA build it is what loads the GPU's kernels.
target_link_libraries(clotscan_torch PRIVATE
  -Wl,--no-as-needed ${TORCH_LIBRARY} ${TORCH_CPU_LIBRARY} ${C10_LIBRARY})

clotscan_library(neural_training
  background.cpp bert_blueprint.cpp blueprint.cpp engine.cpp fit.cpp net_blueprint.cpp
  state_file.cpp stopping.cpp syllabus.cpp)
target_link_libraries(clotscan_neural_training
  PUBLIC clotscan::bert clotscan::nets
  PRIVATE clotscan::model_file clotscan::output_file clotscan::shared_library)
add_dependencies(clotscan_neural_training clotscan_torch)
