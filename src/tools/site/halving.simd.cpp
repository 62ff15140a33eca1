#include "halving.hpp"

#include <tilewright/core/vector_unit.hpp>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "site/halving.simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tw::site::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <class D, class V>
HWY_INLINE V mean_rounded_up(D d, V a, V b) {
    const hn::Repartition<std::uint8_t, D> d8;
    return hn::BitCast(d, hn::AverageRound(hn::BitCast(d8, a), hn::BitCast(d8, b)));
}

/// One mean rounds up and the other down, so that no level is lighter than the last.
void halve_tile(const Pixel* pixels, Pixel* quarter) {
    const hn::CappedTag<Pixel, 16> d;
    for (std::size_t y = 0; y < tile_side / 2; ++y) {
        for (std::size_t x = 0; x < tile_side / 2; x += hn::Lanes(d)) {
            const Pixel* top = pixels + 2 * (y * tile_side + x);
            const Pixel* bottom = top + tile_side;
            const auto first = hn::Not(mean_rounded_up(d, hn::LoadU(d, top), hn::LoadU(d, bottom)));
            const auto second =
                hn::Not(mean_rounded_up(d, hn::LoadU(d, top + hn::Lanes(d)), hn::LoadU(d, bottom + hn::Lanes(d))));
            const auto mean = mean_rounded_up(d, hn::ConcatEven(d, second, first), hn::ConcatOdd(d, second, first));
            hn::StoreU(hn::Not(mean), d, quarter + y * tile_side + x);
        }
    }
}

}  // namespace tw::site::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tw::site {

void halve(const TilePixels& pixels, Pixel* quarter) { TW_DISPATCH(halve_tile)(pixels.data(), quarter); }

}  // namespace tw::site
#endif
