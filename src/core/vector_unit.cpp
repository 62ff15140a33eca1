#include <tilewright/core/vector_unit.hpp>

#include <algorithm>
#include <atomic>

namespace tw {

namespace {

// Until this is initialised it reads as the baseline, which is right on any processor.
std::atomic<VectorUnit> unit_in_use = best_vector_unit();

}  // namespace

VectorUnit best_vector_unit() {
#if defined(__x86_64__) && defined(__GNUC__)
    __builtin_cpu_init();
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma"))
        return VectorUnit::avx2;
    if (__builtin_cpu_supports("sse4.2")) return VectorUnit::sse4;
#endif
    return VectorUnit::baseline;
}

VectorUnit vector_unit() { return unit_in_use.load(std::memory_order_relaxed); }

void use_vector_unit(VectorUnit unit) { unit_in_use = std::min(unit, best_vector_unit()); }

}  // namespace tw
