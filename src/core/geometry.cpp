#include <tilewright/core/geometry.hpp>

namespace tw {

RectF bounds_of(std::span<const Vec2> points) {
    const auto [left, right] = std::ranges::minmax(points, {}, &Vec2::x);
    const auto [top, bottom] = std::ranges::minmax(points, {}, &Vec2::y);
    return RectF::from_edges(left.x, top.y, right.x, bottom.y);
}

}  // namespace tw
