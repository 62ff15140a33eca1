#include <tilewright/world/object.hpp>

#include <numbers>

namespace tw {

namespace {

/// A rectangle whose corners are quarters of an ellipse with these radii.
std::vector<Vec2> rounded_box(Vec2 size, Vec2 radius) {
    constexpr int steps = 12;
    std::vector<Vec2> points;
    for (int quarter = 0; quarter < 4; ++quarter) {
        const Vec2 centre{quarter == 0 || quarter == 3 ? size.x - radius.x : radius.x,
                          quarter < 2 ? size.y - radius.y : radius.y};
        for (int step = 0; step <= steps; ++step) {
            const double angle = (quarter + static_cast<double>(step) / steps) * std::numbers::pi / 2;
            points.push_back(centre + Vec2{radius.x * std::cos(angle), radius.y * std::sin(angle)});
        }
    }
    return points;
}

std::vector<Vec2> local_outline(const Shape& shape) {
    const Vec2 size = shape.size;
    const double end_radius = std::min(size.x, size.y) / 2;
    switch (shape.kind) {
        case ShapeKind::rectangle: return {{0, 0}, {size.x, 0}, size, {0, size.y}};
        case ShapeKind::ellipse: return rounded_box(size, size * 0.5);
        case ShapeKind::capsule: return rounded_box(size, {end_radius, end_radius});
        case ShapeKind::point: return {Vec2{}};
        case ShapeKind::polygon:
        case ShapeKind::polyline: break;
    }
    return shape.points;
}

}  // namespace

std::vector<Vec2> Shape::outline() const {
    std::vector<Vec2> corners = local_outline(*this);
    std::ranges::transform(corners, corners.begin(), Pose{.position = position, .rotation = rotation}.transform());
    return corners;
}

RectF Shape::bounds() const {
    if (kind == ShapeKind::rectangle && rotation == 0 && size.x >= 0 && size.y >= 0)
        return RectF::from_edges(position.x, position.y, position.x + size.x, position.y + size.y);
    const std::vector<Vec2> corners = outline();
    if (corners.empty()) return {position.x, position.y, 0, 0};
    return bounds_of(corners);
}

}  // namespace tw
