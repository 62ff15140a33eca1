#include "kernels.hpp"

#include <array>
#include <bit>

#include <tilewright/core/vector_unit.hpp>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels.simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <hwy/cache_control.h>

HWY_BEFORE_NAMESPACE();
namespace tw::kernels::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Each 16-bit lane times its factor, over 255, rounded to nearest.
template <class D, class V>
HWY_INLINE V scaled_lanes(D d, V values, V factors) {
    return hn::MulHigh(hn::Add(hn::Mul(values, factors), hn::Set(d, 128)), hn::Set(d, 257));
}

/// Scales red and blue by the halves of `even`, and green and alpha by those of `odd`.
template <class D, class V>
HWY_INLINE V scaled_pixels(D d, V pixels, V even, V odd) {
    const hn::Repartition<std::uint16_t, D> d16;
    const auto pairs = hn::BitCast(d16, pixels);
    const auto low = scaled_lanes(d16, hn::And(pairs, hn::Set(d16, 255)), hn::BitCast(d16, even));
    const auto high = scaled_lanes(d16, hn::ShiftRight<8>(pairs), hn::BitCast(d16, odd));
    return hn::BitCast(d, hn::Or(low, hn::ShiftLeft<8>(high)));
}

struct Copy {
    template <class D, class V>
    HWY_INLINE V operator()(D /*d*/, V source, V /*target*/) const {
        return source;
    }
};

struct Select {
    template <class D, class V>
    HWY_INLINE V operator()(D d, V source, V target) const {
        return hn::Or(source, hn::And(target, hn::VecFromMask(d, hn::Eq(source, hn::Zero(d)))));
    }
};

struct Over {
    template <class D, class V>
    HWY_INLINE V operator()(D d, V source, V target) const {
        const V rest = hn::ShiftRight<24>(hn::Not(source));
        const V factors = hn::Or(rest, hn::ShiftLeft<16>(rest));
        return hn::Add(source, scaled_pixels(d, target, factors, factors));
    }
};

struct Plus {
    template <class D, class V>
    HWY_INLINE V operator()(D d, V source, V target) const {
        const hn::Repartition<std::uint8_t, D> d8;
        return hn::BitCast(d, hn::SaturatedAdd(hn::BitCast(d8, source), hn::BitCast(d8, target)));
    }
};

struct Scale {
    Pixel factors;
    template <class D, class V>
    HWY_INLINE V operator()(D d, V source, V /*target*/) const {
        return scaled_pixels(d, source, hn::Set(d, factors & 0x00ff00ff), hn::Set(d, factors >> 8 & 0x00ff00ff));
    }
};

struct Constant {
    Pixel value;
    template <class D, class V>
    HWY_INLINE V operator()(D d, V /*source*/, V /*target*/) const {
        return hn::Set(d, static_cast<hn::TFromD<D>>(value));
    }
};

struct Premultiply {
    template <class D, class V>
    HWY_INLINE V operator()(D d, V source, V /*target*/) const {
        const V alpha = hn::ShiftRight<24>(source);
        return scaled_pixels(d, source, hn::Or(alpha, hn::ShiftLeft<16>(alpha)), hn::Or(alpha, hn::Set(d, 255U << 16)));
    }
};

struct Unpremultiply {
    template <class D, class V>
    HWY_INLINE V operator()(D d, V source, V /*target*/) const {
        const V alpha = hn::ShiftRight<24>(source);
        if (hn::AllTrue(d, hn::Or(hn::Eq(alpha, hn::Set(d, 255)), hn::Eq(source, hn::Zero(d))))) return source;
        const V green = hn::ShiftLeft<8>(divided(d, hn::ShiftRight<8>(source), alpha));
        const V blue = hn::ShiftLeft<16>(divided(d, hn::ShiftRight<16>(source), alpha));
        return hn::Or(hn::Or(divided(d, source, alpha), green), hn::Or(blue, hn::ShiftLeft<24>(alpha)));
    }

    /// The numbers are small enough for a float's quotient to round down as an integer's does.
    template <class D, class V>
    static HWY_INLINE V divided(D d, V channel, V alpha) {
        const hn::RebindToSigned<D> di;
        const hn::RebindToFloat<D> df;
        const V low = hn::And(channel, hn::Set(d, 255));
        const V scaled = hn::Add(hn::Sub(hn::ShiftLeft<8>(low), low), hn::ShiftRight<1>(alpha));
        const auto divisor = hn::ConvertTo(df, hn::Max(hn::BitCast(di, alpha), hn::Set(di, 1)));
        const auto quotient = hn::ConvertTo(di, hn::Div(hn::ConvertTo(df, hn::BitCast(di, scaled)), divisor));
        return hn::BitCast(d, hn::Min(quotient, hn::Set(di, 255)));
    }
};

template <class T>
struct Block {
    const T* source;
    std::ptrdiff_t source_stride;
    T* target;
    std::ptrdiff_t target_stride;
    int width;
    int height;
};

/// Rows of exactly `Count` vectors, the usual widths of tiles, need no inner loop.
template <int Count, class D, class T, class Combine>
HWY_INLINE void combine_whole_vectors(D d, Block<T> block, Combine combine) {
    const std::size_t lanes = hn::Lanes(d);
    HWY_UNROLL(8)
    for (int y = 0; y < block.height; ++y, block.source += block.source_stride, block.target += block.target_stride) {
        HWY_UNROLL(4)
        for (std::size_t x = 0; x < Count * lanes; x += lanes)
            hn::StoreU(combine(d, hn::LoadU(d, block.source + x), hn::LoadU(d, block.target + x)), d, block.target + x);
    }
}

/// Uses the widest vector that fits in a row. The last vector of a row overlaps the one before it, and is worked out
/// first, from pixels that are still unchanged.
template <class T, class Combine, std::size_t Most = 64 / sizeof(T)>
HWY_INLINE void combine_block(Block<T> block, Combine combine) {
    const hn::CappedTag<T, Most> d;
    const auto lanes = static_cast<int>(hn::Lanes(d));
    if (block.width < lanes) {
        constexpr std::size_t narrower = hn::MaxLanes(hn::CappedTag<T, Most>()) / 2;
        if constexpr (narrower > 0) combine_block<T, Combine, narrower>(block, combine);
    } else if (block.width == lanes) {
        combine_whole_vectors<1>(d, block, combine);
    } else if (block.width == 2 * lanes) {
        combine_whole_vectors<2>(d, block, combine);
    } else {
        const int last = block.width - lanes;
        for (int y = 0; y < block.height;
             ++y, block.source += block.source_stride, block.target += block.target_stride) {
            const auto tail = combine(d, hn::LoadU(d, block.source + last), hn::LoadU(d, block.target + last));
            for (int x = 0; x < last; x += lanes)
                hn::StoreU(combine(d, hn::LoadU(d, block.source + x), hn::LoadU(d, block.target + x)), d,
                           block.target + x);
            hn::StoreU(tail, d, block.target + last);
        }
    }
}

template <class Combine>
HWY_INLINE void combine_row(std::span<const Pixel> source, Pixel* target, Combine combine) {
    combine_block(Block<Pixel>{source.data(), 0, target, 0, static_cast<int>(source.size()), 1}, combine);
}

template <class T>
HWY_INLINE const T* data_of(const Stamp& stamp) {
    if constexpr (sizeof(T) == 1)
        return stamp.indexes().data();
    else
        return stamp.pixels().data();
}

template <class T>
HWY_INLINE void blit_block(Coverage coverage, Block<T> block) {
    if (coverage == Coverage::cut_out)
        combine_block(block, Select{});
    else if (coverage == Coverage::opaque)
        combine_block(block, Copy{});
    else if constexpr (sizeof(T) > 1)
        combine_block(block, Over{});
}

template <class T>
HWY_NOINLINE void blit_clipped(const Stamp& stamp, Point at, const BasicSurface<T>& target) {
    const Size size = stamp.stored().size();
    const Rect part = Rect::at(at, size).intersected(target.area);
    if (part.empty()) return;
    const T* source = data_of<T>(stamp) + std::ptrdiff_t{part.y - at.y} * size.width + (part.x - at.x);
    blit_block<T>(stamp.coverage(),
                  {source, size.width, target.at(part.origin()), target.stride, part.width, part.height});
}

template <class T>
HWY_NOINLINE void blit_all(std::span<const DrawList::Blit> blits, BasicSurface<T> target) {
    // With tiles this small, clipping and choosing a loop would cost more than the pixels do.
    constexpr Size small{8, 8};
    const Rect corners{target.area.x, target.area.y, target.area.width - small.width + 1,
                       target.area.height - small.height + 1};
    T* const pixels = target.pixels;
    const std::ptrdiff_t stride = target.stride;
    for (const auto [stamp, at] : blits) {
        if (stamp->stored().size() == small && corners.contains(at))
            blit_block<T>(stamp->coverage(),
                          {data_of<T>(*stamp), small.width, pixels + (at.y - corners.y) * stride + (at.x - corners.x),
                           stride, small.width, small.height});
        else
            blit_clipped(*stamp, at, target);
    }
}

template <class T>
struct RunCell {
    const T* source;
    std::ptrdiff_t x;
};

/// Goes along `Rows` rows of pixels through all the cells, so that the target is written in order.
/// `Width` is the cells' width, or 0 if that is only known at run time.
template <int Width, int Rows, class T>
HWY_INLINE void copy_cell_rows(std::span<const RunCell<T>> cells, int width, int y, T* target, std::ptrdiff_t stride) {
    for (const RunCell<T> cell : cells) {
        const T* source = cell.source + std::ptrdiff_t{y} * width;
        if constexpr (Width == 0) {
            combine_block(Block<T>{source, width, target + cell.x, stride, width, Rows}, Copy{});
        } else {
            const hn::CappedTag<T, (Width & -Width)> d;
            HWY_UNROLL(4)
            for (int row = 0; row < Rows; ++row) {
                // A view can hold more different tiles than the cache does. For narrow ones this costs more than it
                // saves.
                for (std::size_t x = 0; x < Width && Width * sizeof(T) > 64; x += 64 / sizeof(T))
                    hwy::Prefetch(source + (row + Rows) * Width + x);
                HWY_UNROLL(8)
                for (std::size_t x = 0; x < Width; x += hn::Lanes(d))
                    hn::StoreU(hn::LoadU(d, source + row * Width + x), d, target + row * stride + cell.x + x);
            }
        }
    }
}

template <int Width, class T>
HWY_NOINLINE void copy_cells(std::span<const RunCell<T>> cells, int width, T* target, std::ptrdiff_t stride,
                             int height) {
    // A narrow cell is little work, so several of its rows share the cost of coming to it.
    constexpr int rows = Width * sizeof(T) <= 32 ? 4 : Width * sizeof(T) <= 64 ? 2 : 1;
    int y = 0;
    for (; y + rows <= height; y += rows) copy_cell_rows<Width, rows>(cells, width, y, target + y * stride, stride);
    for (; y < height; ++y) copy_cell_rows<Width, 1>(cells, width, y, target + y * stride, stride);
}

template <class T>
HWY_INLINE void copy_cells_of_width(std::span<const RunCell<T>> cells, int width, T* target, std::ptrdiff_t stride,
                                    int height) {
    switch (width) {
        case 8: copy_cells<8>(cells, width, target, stride, height); break;
        case 16: copy_cells<16>(cells, width, target, stride, height); break;
        case 32: copy_cells<32>(cells, width, target, stride, height); break;
        case 48: copy_cells<48>(cells, width, target, stride, height); break;
        default: copy_cells<0>(cells, width, target, stride, height);
    }
}

template <class T>
HWY_INLINE void copy_any_run(const DrawList::Run& run, std::span<const Stamp* const> stamps, BasicSurface<T> target) {
    const int top = std::max(run.at.y, target.area.y);
    const int height = std::min(run.at.y + run.cell.height, target.area.bottom()) - top;
    if (height <= 0) return;
    const int width = run.cell.width;
    const std::ptrdiff_t skipped = std::ptrdiff_t{top - run.at.y} * width;

    const int left = run.at.x - target.area.x;
    const auto count = static_cast<int>(stamps.size());
    const int first_whole = std::clamp(ceil_div(-left, width), 0, count);
    const int end_whole = std::clamp(floor_div(target.area.width - left, width), first_whole, count);

    std::array<RunCell<T>, 256> whole;
    for (int start = first_whole; start < end_whole; start += whole.size()) {
        RunCell<T>* next = whole.data();
        for (int i = start, end = std::min<int>(end_whole, start + whole.size()); i < end; ++i)
            if (stamps[i]) *next++ = {data_of<T>(*stamps[i]) + skipped, left + i * width};
        copy_cells_of_width<T>({whole.data(), next}, width, target.at({target.area.x, top}), target.stride, height);
    }
    for (const int cut : {first_whole - 1, end_whole})
        if (cut >= 0 && cut < count && stamps[cut]) blit_clipped(*stamps[cut], run.at + Point{cut * width, 0}, target);
}

template <class T>
HWY_INLINE void fill_any(BasicSurface<T> target, T value) {
    combine_block(
        Block<T>{target.pixels, target.stride, target.pixels, target.stride, target.area.width, target.area.height},
        Constant{value});
}

void blit_pixels(std::span<const DrawList::Blit> blits, Surface target) { blit_all(blits, target); }
void blit_indexes(std::span<const DrawList::Blit> blits, IndexSurface target) { blit_all(blits, target); }
void copy_pixel_run(const DrawList::Run& run, std::span<const Stamp* const> cells, Surface target) {
    copy_any_run(run, cells, target);
}
void copy_index_run(const DrawList::Run& run, std::span<const Stamp* const> cells, IndexSurface target) {
    copy_any_run(run, cells, target);
}
void fill_pixels(Surface target, Pixel pixel) { fill_any(target, pixel); }
void fill_indexes(IndexSurface target, std::uint8_t index) { fill_any(target, index); }
void blend_pixels(std::span<const Pixel> source, Pixel* target) { combine_row(source, target, Over{}); }
void add_pixels(std::span<const Pixel> source, Pixel* target) { combine_row(source, target, Plus{}); }
void scale_pixels(std::span<Pixel> pixels, Pixel factors) { combine_row(pixels, pixels.data(), Scale{factors}); }
void unpremultiply_pixels(std::span<Pixel> pixels) { combine_row(pixels, pixels.data(), Unpremultiply{}); }

template <class D>
HWY_INLINE void mix_vector(D d, const Pixel* source, std::ptrdiff_t stride, std::span<const std::uint16_t> weights,
                           Pixel* out) {
    const hn::Repartition<std::uint16_t, D> d16;
    const auto low_bytes = hn::Set(d16, 255);
    auto low = hn::Set(d16, 128);
    auto high = low;
    for (std::size_t row = 0; row < weights.size(); ++row) {
        const auto pairs = hn::BitCast(d16, hn::LoadU(d, source + row * stride));
        const auto weight = hn::Set(d16, weights[row]);
        low = hn::Add(low, hn::Mul(hn::And(pairs, low_bytes), weight));
        high = hn::Add(high, hn::Mul(hn::ShiftRight<8>(pairs), weight));
    }
    hn::StoreU(hn::BitCast(d, hn::Or(hn::ShiftRight<8>(low), hn::AndNot(low_bytes, high))), d, out);
}

void mix_pixel_rows(const Pixel* first, std::ptrdiff_t stride, std::span<const std::uint16_t> weights,
                    std::span<Pixel> out) {
    const hn::ScalableTag<Pixel> d;
    std::size_t x = 0;
    for (; x + hn::Lanes(d) <= out.size(); x += hn::Lanes(d)) mix_vector(d, first + x, stride, weights, &out[x]);
    for (; x < out.size(); ++x) mix_vector(hn::CappedTag<Pixel, 1>(), first + x, stride, weights, &out[x]);
}

/// A vector of the result shows no more source pixels than it has lanes, so it is a shuffle of two loads.
template <class D>
HWY_INLINE void stretch_vector(D d, const Pixel* source, const std::int32_t* lefts, const std::uint32_t* shares,
                               Pixel* out) {
    const hn::RebindToSigned<D> di;
    const hn::Repartition<std::uint16_t, D> d16;
    const auto order = hn::IndicesFromVec(d, hn::Sub(hn::LoadU(di, lefts), hn::Set(di, *lefts)));
    const auto left = hn::BitCast(d16, hn::TableLookupLanes(hn::LoadU(d, source + *lefts), order));
    const auto right = hn::BitCast(d16, hn::TableLookupLanes(hn::LoadU(d, source + *lefts + 1), order));
    const auto share = hn::LoadU(d, shares);
    const auto of_right = hn::BitCast(d16, hn::Or(share, hn::ShiftLeft<16>(share)));
    const auto of_left = hn::Sub(hn::Set(d16, 256), of_right);
    const auto mixed = [&](auto a, auto b) HWY_ATTR {
        return hn::Add(hn::Add(hn::Mul(a, of_left), hn::Mul(b, of_right)), hn::Set(d16, 128));
    };
    const auto low_bytes = hn::Set(d16, 255);
    const auto low = mixed(hn::And(left, low_bytes), hn::And(right, low_bytes));
    const auto high = mixed(hn::ShiftRight<8>(left), hn::ShiftRight<8>(right));
    hn::StoreU(hn::BitCast(d, hn::Or(hn::ShiftRight<8>(low), hn::AndNot(low_bytes, high))), d, out);
}

void stretch_pixels(const Pixel* source, const std::int32_t* lefts, const std::uint32_t* shares, std::span<Pixel> out) {
    const hn::CappedTag<Pixel, stretch_slack> d;
    std::size_t x = 0;
    for (; x + hn::Lanes(d) <= out.size(); x += hn::Lanes(d)) stretch_vector(d, source, lefts + x, shares + x, &out[x]);
    for (; x < out.size(); ++x) stretch_vector(hn::CappedTag<Pixel, 1>(), source, lefts + x, shares + x, &out[x]);
}

std::uint32_t mask_nonzero(const std::uint32_t* values) {
    const hn::CappedTag<std::uint32_t, 8> d;
    std::uint32_t zeros = 0;
    HWY_UNROLL(8)
    for (std::size_t i = 0; i < 32; i += hn::Lanes(d)) {
        std::array<std::uint8_t, 8> bits;
        hn::StoreMaskBits(d, hn::Eq(hn::LoadU(d, values + i), hn::Zero(d)), bits.data());
        zeros |= std::uint32_t{bits[0]} << i;
    }
    return ~zeros;
}

/// Notes, as it passes pixels on, whether any is less than opaque and whether any is translucent too.
struct Classify {
    bool* sees_through;
    bool* translucent;
    template <class D, class V>
    HWY_INLINE V operator()(D d, V source, V /*target*/) const {
        const auto opaque = hn::Eq(hn::ShiftRight<24>(source), hn::Set(d, 255));
        *sees_through |= !hn::AllTrue(d, opaque);
        *translucent |= !hn::AllTrue(d, hn::Or(opaque, hn::Eq(source, hn::Zero(d))));
        return source;
    }
};

Coverage premultiply_pixels(std::span<Pixel> pixels, Color tint) {
    if (tint != white) scale_pixels(pixels, std::bit_cast<Pixel>(tint));
    combine_row(pixels, pixels.data(), Premultiply{});
    bool sees_through = false;
    bool translucent = false;
    combine_row(pixels, pixels.data(), Classify{&sees_through, &translucent});
    if (translucent) return Coverage::translucent;
    return sees_through ? Coverage::cut_out : Coverage::opaque;
}

}  // namespace tw::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tw::kernels {

void blit(std::span<const DrawList::Blit> blits, Surface target) { TW_DISPATCH(blit_pixels)(blits, target); }
void blit(std::span<const DrawList::Blit> blits, IndexSurface target) { TW_DISPATCH(blit_indexes)(blits, target); }
void copy_run(const DrawList::Run& run, std::span<const Stamp* const> cells, Surface target) {
    TW_DISPATCH(copy_pixel_run)(run, cells, target);
}
void copy_run(const DrawList::Run& run, std::span<const Stamp* const> cells, IndexSurface target) {
    TW_DISPATCH(copy_index_run)(run, cells, target);
}
void fill(Surface target, Pixel pixel) { TW_DISPATCH(fill_pixels)(target, pixel); }
void fill(IndexSurface target, std::uint8_t index) { TW_DISPATCH(fill_indexes)(target, index); }
void blend_row(std::span<const Pixel> source, Pixel* target) { TW_DISPATCH(blend_pixels)(source, target); }
void add_row(std::span<const Pixel> source, Pixel* target) { TW_DISPATCH(add_pixels)(source, target); }
void scale_row(std::span<Pixel> pixels, Pixel factors) { TW_DISPATCH(scale_pixels)(pixels, factors); }
void mix_rows(const Pixel* first, std::ptrdiff_t stride, std::span<const std::uint16_t> weights, std::span<Pixel> out) {
    TW_DISPATCH(mix_pixel_rows)(first, stride, weights, out);
}
void stretch_row(const Pixel* source, const std::int32_t* lefts, const std::uint32_t* shares, std::span<Pixel> out) {
    TW_DISPATCH(stretch_pixels)(source, lefts, shares, out);
}
std::uint32_t nonzero_of_32(const std::uint32_t* values) { return TW_DISPATCH(mask_nonzero)(values); }
Coverage premultiply(std::span<Pixel> pixels, Color tint) { return TW_DISPATCH(premultiply_pixels)(pixels, tint); }
void unpremultiply(std::span<Pixel> pixels) { TW_DISPATCH(unpremultiply_pixels)(pixels); }

}  // namespace tw::kernels
#endif
