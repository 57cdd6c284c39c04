// The processors that the kernels are compiled for. It comes before Highway's headers.
#pragma once

// Tiles are arrays of vectors, which need a size that the compiler knows. The x86 targets left out
// add nothing that the kernels use, and each takes seconds to compile.
#define HWY_DISABLED_TARGETS \
  (HWY_ALL_SVE | HWY_RVV | HWY_SSSE3 | HWY_SSE4 | HWY_AVX3_ZEN4 | HWY_AVX3_SPR | HWY_AVX10_2)
