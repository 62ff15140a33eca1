#include "rows.hpp"

#include <array>
#include <cstring>

#include <tilewright/core/vector_unit.hpp>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "rows.simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tw::rows::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

void drop_alpha_bytes(const std::uint8_t* rgba, std::size_t pixels, std::uint8_t* rgb) {
    // Each block of four pixels is packed into its first three words, and then the words are moved together.
    alignas(16) static constexpr std::array<std::uint8_t, 16> bytes{0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14};
    static constexpr std::array<std::int32_t, 16> words{0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14};
    const hn::CappedTag<std::uint32_t, 16> d32;
    const hn::Repartition<std::uint8_t, decltype(d32)> d8;
    const auto byte_order = hn::LoadDup128(d8, bytes.data());
    std::array<std::int32_t, 16> within_vector{};
    for (std::size_t i = 0; i < hn::Lanes(d32) / 4 * 3; ++i) within_vector[i] = words[i];
    const auto word_order = hn::SetTableIndices(d32, within_vector.data());

    const std::size_t step = hn::Lanes(d32);
    std::size_t x = 0;
    for (; x + step <= pixels; x += step) {
        const auto packed = hn::BitCast(d32, hn::TableLookupBytes(hn::LoadU(d8, rgba + 4 * x), byte_order));
        hn::StoreU(hn::BitCast(d8, hn::TableLookupLanes(packed, word_order)), d8, rgb + 3 * x);
    }
    for (; x < pixels; ++x) std::memcpy(rgb + 3 * x, rgba + 4 * x, 3);
}

void subtract_bytes(const std::uint8_t* a, const std::uint8_t* b, std::size_t count, std::uint8_t* out) {
    const hn::ScalableTag<std::uint8_t> d;
    std::size_t i = 0;
    for (; i + hn::Lanes(d) <= count; i += hn::Lanes(d))
        hn::StoreU(hn::Sub(hn::LoadU(d, a + i), hn::LoadU(d, b + i)), d, out + i);
    for (; i < count; ++i) out[i] = a[i] - b[i];
}

}  // namespace tw::rows::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tw::rows {

void drop_alpha(const std::uint8_t* rgba, std::size_t pixels, std::uint8_t* rgb) {
    TW_DISPATCH(drop_alpha_bytes)(rgba, pixels, rgb);
}
void subtract(const std::uint8_t* a, const std::uint8_t* b, std::size_t count, std::uint8_t* out) {
    TW_DISPATCH(subtract_bytes)(a, b, count, out);
}

}  // namespace tw::rows
#endif
