// Scaled and turned stamps. Positions are fixed-point and counted from the warp's own corner, so a pixel does not
// depend on how the picture is cut into bands.
#include <array>

#include "kernels.hpp"
#include "painters.hpp"
#include "wide_pixel.hpp"

namespace tw {

namespace {

constexpr int fraction_bits = 24;
constexpr std::int64_t one = std::int64_t{1} << fraction_bits;

struct Fixed {
    std::int64_t u;
    std::int64_t v;
};

Fixed to_fixed(Vec2 p) {
    const auto fixed = [](double value) { return std::llround(std::clamp(value, -0x1p30, 0x1p30) * one); };
    return {fixed(p.x), fixed(p.y)};
}

/// Calls `paint(first, step, count, target)` for pieces of rows, with the place in the stamp of the first one's centre.
template <class P, class Paint>
void for_each_piece(const DrawList::Warp& warp, BasicSurface<P> target, Paint paint) {
    const Rect box = enclosing(warp.transform.bounds(RectF::at({}, warp.stamp->stored().size())));
    const Rect part = box.intersected(target.area);
    const Affine inverse = warp.transform.inverse();
    const Fixed step = to_fixed(inverse.x_axis);
    for (int y = part.y; y < part.bottom(); ++y) {
        for (int x = part.x; x < part.right();) {
            const int start = box.x + (x - box.x) / row_piece * row_piece;
            const int count = std::min(start + row_piece, part.right()) - x;
            const Fixed at = to_fixed(inverse({start + 0.5, y + 0.5}));
            paint(Fixed{at.u + step.u * (x - start), at.v + step.v * (x - start)}, step, count, target.at({x, y}));
            x += count;
        }
    }
}

bool lies_in(Fixed at, Size size) {
    return at.u >= 0 && at.v >= 0 && at.u < size.width * one && at.v < size.height * one;
}

template <class P>
P nearest(const P* pixels, Size size, Fixed at) {
    return lies_in(at, size) ? pixels[(at.v >> fraction_bits) * size.width + (at.u >> fraction_bits)] : P{};
}

/// The picture's edge stays sharp, so that scaled tiles still meet; beyond the stored part it is clear.
Pixel bilinear(const Stamp& stamp, Fixed at) {
    const Rect stored = stamp.stored();
    if (!lies_in(at, stored.size())) return 0;
    const auto sample = [&](std::int64_t x, std::int64_t y) -> std::uint64_t {
        x = std::clamp<std::int64_t>(x, -stored.x, stamp.size().width - stored.x - 1);
        y = std::clamp<std::int64_t>(y, -stored.y, stamp.size().height - stored.y - 1);
        const bool inside = x >= 0 && y >= 0 && x < stored.width && y < stored.height;
        return inside ? widened(stamp.pixels()[y * stored.width + x]) : 0;
    };
    const std::int64_t u = at.u - one / 2;
    const std::int64_t v = at.v - one / 2;
    const std::int64_t x = u >> fraction_bits;
    const std::int64_t y = v >> fraction_bits;
    const std::uint64_t right = u >> (fraction_bits - 8) & 255;
    const std::uint64_t down = v >> (fraction_bits - 8) & 255;
    const Pixel upper = narrowed(sample(x, y) * (256 - right) + sample(x + 1, y) * right);
    const Pixel lower = narrowed(sample(x, y + 1) * (256 - right) + sample(x + 1, y + 1) * right);
    return narrowed(widened(upper) * (256 - down) + widened(lower) * down);
}

}  // namespace

void paint_warp(const DrawList::Warp& warp, Surface target, BlendMode mode) {
    const Stamp& stamp = *warp.stamp;
    const Pixel* pixels = stamp.pixels().data();
    const Size size = stamp.stored().size();
    for_each_piece(warp, target, [&](Fixed at, Fixed step, int count, Pixel* out) {
        std::array<Pixel, row_piece> buffer;
        const std::span row(buffer.data(), count);
        for (Pixel& pixel : row) {
            pixel = warp.smooth ? bilinear(stamp, at) : nearest(pixels, size, at);
            at = {at.u + step.u, at.v + step.v};
        }
        if (warp.tint != white) kernels::scale_row(row, premultiplied(warp.tint));
        blend_row(row, out, mode);
    });
}

void paint_warp(const DrawList::Warp& warp, IndexSurface target) {
    const std::uint8_t* indexes = warp.stamp->indexes().data();
    const Size size = warp.stamp->stored().size();
    for_each_piece(warp, target, [&](Fixed at, Fixed step, int count, std::uint8_t* out) {
        for (int x = 0; x < count; ++x, at = {at.u + step.u, at.v + step.v})
            if (const std::uint8_t index = nearest(indexes, size, at)) out[x] = index;
    });
}

}  // namespace tw
