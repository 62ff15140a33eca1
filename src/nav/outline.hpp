// Polygons and polylines, in pixels.
#pragma once

#include <vector>

#include <tilewright/core/transform.hpp>
#include <tilewright/world/object.hpp>

namespace tw::nav {

constexpr double dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
constexpr double cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
/// Unlike `overlaps`, true for rectangles that only touch or that have no area.
constexpr bool meets(RectF a, RectF b) {
    return a.x <= b.right() && b.x <= a.right() && a.y <= b.bottom() && b.y <= a.bottom();
}

class Outline {
public:
    /// Needs at least one point.
    Outline(std::vector<Vec2> points, bool closed);
    /// Nothing for a shape with fewer than two points.
    static std::optional<Outline> of(const Shape& shape, const Affine& transform = {});

    /// Clockwise if closed.
    const std::vector<Vec2>& points() const { return points_; }
    bool closed() const { return closed_; }
    RectF bounds() const { return bounds_; }
    /// Whether it fills its bounds.
    bool is_box() const;

    template <class Visit>
    void for_each_edge(Visit visit) const {
        for (std::size_t i = 1; i < points_.size(); ++i) visit(points_[i - 1], points_[i]);
        if (closed_) visit(points_.back(), points_.front());
    }
    /// Holds its left and top edges but not the others, like a rectangle.
    bool contains(Vec2 point) const;
    bool crosses(Vec2 from, Vec2 to) const;

private:
    std::vector<Vec2> points_;
    bool closed_;
    RectF bounds_;
};

}  // namespace tw::nav
