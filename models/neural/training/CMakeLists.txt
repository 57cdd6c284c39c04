find_library(TORCH_LIBRARY torch REQUIRED)
find_library(TORCH_CPU_LIBRARY torch_cpu REQUIRED)
find_library(C10_LIBRARY c10 REQUIRED)
find_path(TORCH_INCLUDE_DIR ATen/Context.h REQUIRED)

clotscan_module(torch torch/forward.cpp torch/torch_engine.cpp)
target_include_directories(clotscan_torch SYSTEM PRIVATE ${TORCH_INCLUDE_DIR})
# The work is done in LibTorch, so optimising the calls would only slow the build.
target_compile_options(clotscan_torch PRIVATE -Og)
# No symbol of libtorch is used, but in a CUDA build it is what loads the GPU's kernels.
target_link_libraries(clotscan_torch PRIVATE
  -Wl,--no-as-needed ${TORCH_LIBRARY} ${TORCH_CPU_LIBRARY} ${C10_LIBRARY})
