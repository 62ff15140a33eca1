#include <tilewright/core/vector_unit.hpp>

#include <algorithm>
#include <cstdint>
#include <string_view>

#include <tilewright/core/system.hpp>

#if defined(_M_X64) || defined(__x86_64__)
#define TW_X86_64
#ifdef _MSC_VER
#include <intrin.h>
#else
#include <cpuid.h>
#include <immintrin.h>
#endif
#endif

namespace tw {

namespace {

#ifdef TW_X86_64

template <int... Places>
constexpr bool has_bits(std::uint64_t bits) {
    return (((bits >> Places & 1) != 0) && ...);
}

/// What each of Highway's targets is compiled for, and that the system saves the registers.
[[gnu::target("xsave")]] VectorUnit best_vector_unit() {
    const auto leaf = [](int number) {
        std::array<int, 4> registers{};
        __cpuidex(registers.data(), number, 0);
        return registers;
    };
    const int first = leaf(1)[2];
    // CLMUL, SSSE3, SSE4.1, SSE4.2, AES
    if (!has_bits<1, 9, 19, 20, 25>(first)) return VectorUnit::baseline;
    // FMA, XSAVE in use, AVX, F16C
    if (!has_bits<12, 27, 28, 29>(first)) return VectorUnit::sse4;
    const int seventh = leaf(7)[1];
    const std::uint64_t saved = _xgetbv(0);
    // BMI1, AVX2, BMI2
    if (!has_bits<3, 5, 8>(seventh) || !has_bits<1, 2>(saved)) return VectorUnit::sse4;
    // AVX-512 F, DQ, BW, VL
    return has_bits<16, 17, 30, 31>(seventh) && has_bits<5, 6, 7>(saved) ? VectorUnit::avx512 : VectorUnit::avx2;
}

#else

VectorUnit best_vector_unit() { return VectorUnit::baseline; }

#endif

VectorUnit allowed_vector_unit() {
    constexpr std::array<std::string_view, 3> lesser{"baseline", "sse4", "avx2"};
    const std::string name = system::variable("TILEWRIGHT_VECTOR_UNIT").value_or("");
    return static_cast<VectorUnit>(std::ranges::find(lesser, name) - lesser.begin());
}

}  // namespace

VectorUnit vector_unit() {
    static const VectorUnit unit = std::min(best_vector_unit(), allowed_vector_unit());
    return unit;
}

}  // namespace tw
