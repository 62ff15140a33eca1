// Which build of the vector code runs.
//
// The kernels are Highway's, but not its dispatch: Debian 12's libhwy calibrates a timer as it loads, which takes 4 ms,
// a fifth of drawing a small map.
#pragma once

#include <array>
#include <cstddef>

namespace tw {

/// `baseline` is what the compiler may assume: plain C++ on x86-64, NEON on Arm.
enum class VectorUnit : std::size_t { baseline, sse4, avx2, avx512 };

/// The best that this processor has, unless the variable TILEWRIGHT_VECTOR_UNIT names a lesser one. Results are the
/// same with each.
VectorUnit vector_unit();

/// A build that is missing is one that the baseline already includes, or that the compiler cannot make.
template <class Function>
Function* for_vector_unit(const std::array<Function*, 4>& builds) {
    auto unit = static_cast<std::size_t>(vector_unit());
    while (!builds[unit]) --unit;
    return builds[unit];
}

}  // namespace tw

/// For the end of a *.simd.cpp file: the build of `function` to call.
#define TW_DISPATCH(function)                                                                  \
    ::tw::for_vector_unit<decltype(HWY_STATIC_DISPATCH(function))>(                            \
        {&HWY_STATIC_DISPATCH(function), HWY_CHOOSE_SSE4(function), HWY_CHOOSE_AVX2(function), \
         HWY_CHOOSE_AVX3(function)})
