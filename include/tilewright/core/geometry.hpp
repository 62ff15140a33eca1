// Points and rectangles. Cells, whole pixels and fractional pixels are distinct types; y grows downward.
#pragma once

#include <algorithm>
#include <cmath>
#include <compare>
#include <cstdint>
#include <span>

namespace tw {

/// Division and remainder that round down, so -1 / 8 is -1 and -1 mod 8 is 7. The divisor is positive.
template <class T>
constexpr T floor_div(T value, T divisor) {
    return (value >= 0 ? value : value - divisor + 1) / divisor;
}
template <class T>
constexpr T floor_mod(T value, T divisor) {
    return value - floor_div(value, divisor) * divisor;
}
template <class T>
constexpr T ceil_div(T value, T divisor) {
    return floor_div<T>(value + divisor - 1, divisor);
}

/// From 0 at 0 to 1 at 1, starting and ending at rest.
constexpr double smoothstep(double t) { return t * t * (3 - 2 * t); }

template <class T, class Space>
struct BasicPoint {
    using Scalar = T;
    T x = 0;
    T y = 0;

    friend constexpr BasicPoint operator+(BasicPoint a, BasicPoint b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr BasicPoint operator-(BasicPoint a, BasicPoint b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr BasicPoint operator*(BasicPoint a, T factor) { return {a.x * factor, a.y * factor}; }
    constexpr BasicPoint operator-() const { return {-x, -y}; }
    constexpr BasicPoint& operator+=(BasicPoint other) { return *this = *this + other; }
    constexpr BasicPoint& operator-=(BasicPoint other) { return *this = *this - other; }
    friend constexpr auto operator<=>(BasicPoint, BasicPoint) = default;
};

using Cell = BasicPoint<int, struct CellSpace>;
using Point = BasicPoint<int, struct PixelSpace>;
using Vec2 = BasicPoint<double, PixelSpace>;

struct Size {
    int width = 0;
    int height = 0;

    constexpr bool empty() const { return width <= 0 || height <= 0; }
    constexpr std::int64_t area() const { return empty() ? 0 : std::int64_t{width} * height; }
    friend constexpr bool operator==(Size, Size) = default;
};

/// Holds its left and top edges but not its right and bottom ones.
template <class P>
struct BasicRect {
    using T = typename P::Scalar;
    T x = 0;
    T y = 0;
    T width = 0;
    T height = 0;

    static constexpr BasicRect from_edges(T left, T top, T right, T bottom) {
        return {left, top, right - left, bottom - top};
    }
    static constexpr BasicRect at(P corner, Size extent) {
        return {corner.x, corner.y, T(extent.width), T(extent.height)};
    }

    constexpr T right() const { return x + width; }
    constexpr T bottom() const { return y + height; }
    constexpr P origin() const { return {x, y}; }
    constexpr P center() const { return {x + width / 2, y + height / 2}; }
    constexpr Size size() const { return {static_cast<int>(width), static_cast<int>(height)}; }
    constexpr bool empty() const { return width <= 0 || height <= 0; }
    constexpr bool contains(P p) const { return p.x >= x && p.y >= y && p.x < right() && p.y < bottom(); }
    constexpr bool contains(BasicRect r) const {
        return r.x >= x && r.y >= y && r.right() <= right() && r.bottom() <= bottom();
    }
    constexpr bool overlaps(BasicRect r) const { return !intersected(r).empty(); }
    constexpr BasicRect moved(P by) const { return {x + by.x, y + by.y, width, height}; }
    constexpr BasicRect grown(T by) const { return {x - by, y - by, width + 2 * by, height + 2 * by}; }
    constexpr BasicRect intersected(BasicRect r) const {
        const auto shared = from_edges(std::max(x, r.x), std::max(y, r.y), std::min(right(), r.right()),
                                       std::min(bottom(), r.bottom()));
        return shared.empty() ? BasicRect{} : shared;
    }
    /// The box around both. An empty rectangle adds nothing, wherever it lies.
    constexpr BasicRect united(BasicRect r) const {
        if (empty()) return r;
        if (r.empty()) return *this;
        return from_edges(std::min(x, r.x), std::min(y, r.y), std::max(right(), r.right()),
                          std::max(bottom(), r.bottom()));
    }
    friend constexpr bool operator==(BasicRect, BasicRect) = default;
};

using CellRect = BasicRect<Cell>;
using Rect = BasicRect<Point>;
using RectF = BasicRect<Vec2>;

/// Rounds down. Values far outside any map, and NaN, are held to a range in which sums cannot overflow.
inline int floor_to_int(double value) {
    constexpr double bound = 1 << 28;
    return static_cast<int>(std::floor(value > -bound ? std::min(value, bound) : -bound));
}
constexpr Vec2 to_vec2(Point p) { return {static_cast<double>(p.x), static_cast<double>(p.y)}; }
constexpr RectF to_rectf(Rect r) { return RectF::at(to_vec2(r.origin()), r.size()); }
inline Point floored(Vec2 v) { return {floor_to_int(v.x), floor_to_int(v.y)}; }
/// Halves round up.
inline Point rounded(Vec2 v) { return floored(v + Vec2{0.5, 0.5}); }
/// The box around one or more points.
RectF bounds_of(std::span<const Vec2> points);
/// The whole pixels that `r` touches.
inline Rect enclosing(RectF r) {
    return Rect::from_edges(floor_to_int(r.x), floor_to_int(r.y), -floor_to_int(-r.right()),
                            -floor_to_int(-r.bottom()));
}

}  // namespace tw
