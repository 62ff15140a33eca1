#include "bit_kernels.hpp"

#include <array>
#include <bit>

#include <tilewright/core/vector_unit.hpp>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bit_kernels.simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tw::bits::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

std::size_t group_equals(const std::uint32_t* values, std::uint64_t wanted, Group* groups) {
    const hn::CappedTag<std::uint32_t, 8> d;
    std::size_t count = 0;
    while (wanted != 0) {
        const std::uint32_t value = values[std::countr_zero(wanted)];
        const auto sought = hn::Set(d, value);
        std::uint64_t equal = 0;
        HWY_UNROLL(8)
        for (std::size_t x = 0; x < 64; x += hn::Lanes(d)) {
            std::array<std::uint8_t, 8> mask;
            hn::StoreMaskBits(d, hn::LoadU(d, values + x) == sought, mask.data());
            equal |= std::uint64_t{mask[0]} << x;
        }
        groups[count++] = {value, equal & wanted};
        wanted &= ~equal;
    }
    return count;
}

bool keep_agreeing(const std::uint64_t* row, int shift, std::uint64_t inverted, std::span<std::uint64_t> places) {
    const hn::ScalableTag<std::uint64_t> d;
    auto any = hn::Zero(d);
    std::size_t i = 0;
    for (; i + hn::Lanes(d) <= places.size(); i += hn::Lanes(d)) {
        const auto next = hn::LoadU(d, row + i + 1);
        const auto shifted =
            hn::ShiftRightSame(hn::LoadU(d, row + i), shift) | hn::ShiftLeftSame(next + next, 63 - shift);
        const auto kept = hn::LoadU(d, &places[i]) & (shifted ^ hn::Set(d, inverted));
        hn::StoreU(kept, d, &places[i]);
        any = any | kept;
    }
    std::uint64_t rest = 0;
    for (; i < places.size(); ++i) rest |= places[i] &= (row[i] >> shift | row[i + 1] << 1 << (63 - shift)) ^ inverted;
    return rest != 0 || !hn::AllTrue(d, any == hn::Zero(d));
}

}  // namespace tw::bits::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tw::bits {

std::size_t group_equals(const std::uint32_t* values, std::uint64_t wanted, Group* groups) {
    return TW_DISPATCH(group_equals)(values, wanted, groups);
}

bool keep_agreeing(const std::uint64_t* row, int shift, std::uint64_t inverted, std::span<std::uint64_t> places) {
    return TW_DISPATCH(keep_agreeing)(row, shift, inverted, places);
}

}  // namespace tw::bits
#endif
