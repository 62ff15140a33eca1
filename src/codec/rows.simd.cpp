#include "rows.hpp"

#include <array>

#include <tilewright/core/vector_unit.hpp>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "rows.simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tw::rows::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Whichever of the three is nearest to left + up - corner, worked out without leaving bytes.
template <class D, class V>
HWY_INLINE V paeth(D d, V left, V up, V corner) {
    const auto apart = [](V a, V b) HWY_ATTR { return hn::Sub(hn::Max(a, b), hn::Min(a, b)); };
    const auto at_most = [](V a, V b) HWY_ATTR { return hn::Eq(hn::Min(a, b), a); };
    const V off_left = apart(up, corner);
    const V off_up = apart(left, corner);
    // The corner can only win if it lies between the others.
    const auto between = hn::Xor(at_most(up, corner), at_most(left, corner));
    const V off_corner = hn::IfThenElse(between, apart(off_left, off_up), hn::Set(d, 255));
    const V nearer = hn::IfThenElse(at_most(off_left, off_up), left, up);
    return hn::IfThenElse(at_most(hn::Min(off_left, off_up), off_corner), nearer, corner);
}

template <RowFilter Kind, class D>
HWY_INLINE auto filtered(D d, const std::uint8_t* row, const std::uint8_t* above) {
    constexpr int pixel = 4;
    const auto own = hn::LoadU(d, row);
    if constexpr (Kind == RowFilter::none)
        return own;
    else if constexpr (Kind == RowFilter::left)
        return hn::Sub(own, hn::LoadU(d, row - pixel));
    else if constexpr (Kind == RowFilter::up)
        return hn::Sub(own, hn::LoadU(d, above));
    else
        return hn::Sub(own, paeth(d, hn::LoadU(d, row - pixel), hn::LoadU(d, above), hn::LoadU(d, above - pixel)));
}

template <RowFilter Kind>
HWY_INLINE void filter_by(Layout layout, const std::uint8_t* row, const std::uint8_t* above, std::uint8_t* out) {
    const hn::CappedTag<std::uint32_t, 16> d32;
    const hn::Repartition<std::uint8_t, decltype(d32)> d8;
    const std::size_t size = layout.pixels * layout.drawn_bytes;
    if (layout.stored_bytes == layout.drawn_bytes) {
        for (std::size_t i = 0; i < size; i += hn::Lanes(d8))
            hn::StoreU(filtered<Kind>(d8, row + i, above + i), d8, out + i);
        return;
    }

    // Each block of four pixels is packed into its first three words, and then the words are moved together.
    alignas(16) static constexpr std::array<std::uint8_t, 16> bytes{0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14};
    static constexpr std::array<std::int32_t, 16> words{0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14};
    const auto byte_order = hn::LoadDup128(d8, bytes.data());
    std::array<std::int32_t, 16> within_vector{};
    for (std::size_t i = 0; i < hn::Lanes(d32) / 4 * 3; ++i) within_vector[i] = words[i];
    const auto word_order = hn::SetTableIndices(d32, within_vector.data());
    for (std::size_t i = 0; i < size; i += hn::Lanes(d8), out += 3 * hn::Lanes(d32)) {
        const auto packed = hn::BitCast(d32, hn::TableLookupBytes(filtered<Kind>(d8, row + i, above + i), byte_order));
        hn::StoreU(hn::BitCast(d8, hn::TableLookupLanes(packed, word_order)), d8, out);
    }
}

void filter_row(RowFilter kind, Layout layout, const std::uint8_t* row, const std::uint8_t* above, std::uint8_t* out) {
    switch (kind) {
        case RowFilter::none: filter_by<RowFilter::none>(layout, row, above, out); break;
        case RowFilter::left: filter_by<RowFilter::left>(layout, row, above, out); break;
        case RowFilter::up: filter_by<RowFilter::up>(layout, row, above, out); break;
        case RowFilter::paeth: filter_by<RowFilter::paeth>(layout, row, above, out); break;
    }
}

}  // namespace tw::rows::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tw::rows {

void filter(RowFilter kind, Layout layout, const std::uint8_t* row, const std::uint8_t* above, std::uint8_t* out) {
    TW_DISPATCH(filter_row)(kind, layout, row, above, out);
}

}  // namespace tw::rows
#endif
