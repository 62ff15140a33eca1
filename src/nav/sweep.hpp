// One moving box against one box or line, by separating axes.
#pragma once

#include <limits>
#include <utility>

#include "outline.hpp"

namespace tw::nav {

/// An overlap of less than this, in pixels, is only touching. It absorbs rounding.
inline constexpr double touch_depth = 1e-7;
/// A box that starts no deeper than this in something is still stopped by it.
inline constexpr double skin_depth = 1e-4;

/// When a moving box and a still, convex thing overlap along each axis that is added.
class Encounter {
public:
    Encounter(RectF box, Vec2 motion, RectF still) : box_(box), motion_(motion) {
        add_axis({1, 0}, still.x, still.right());
        add_axis({0, 1}, still.y, still.bottom());
    }
    /// Against a line.
    Encounter(RectF box, Vec2 motion, Vec2 a, Vec2 b)
        : Encounter(box, motion,
                    RectF::from_edges(std::min(a.x, b.x), std::min(a.y, b.y), std::max(a.x, b.x), std::max(a.y, b.y))) {
        if (a.x == b.x || a.y == b.y) return;
        const Vec2 across = Vec2{b.y - a.y, a.x - b.x} * (1 / std::hypot(b.x - a.x, b.y - a.y));
        add_axis(across, dot(across, a), dot(across, a));
    }

    /// For a box that stands still.
    bool overlaps() const { return !apart_; }
    bool hits() const { return !apart_ && entry_ <= 1 && entry_ < exit_ && exit_ > 0 && depth_ <= skin_depth; }
    double time() const { return std::max(entry_, 0.0); }
    Vec2 normal() const { return normal_; }
    /// Where the surface lies along the normal.
    double surface() const { return surface_; }
    /// Large for a hit on a face, and zero for corner against corner.
    double squareness() const { return entry_ - earlier_entry_; }

private:
    static constexpr double never = std::numeric_limits<double>::max();

    void add_axis(Vec2 axis, double low, double high) {
        double speed = dot(axis, motion_);
        // Sliding along a slope leaves a trace of speed into it.
        const bool is_parallel = std::abs(speed) <= 1e-12 * (std::abs(motion_.x) + std::abs(motion_.y));
        if (speed < 0) {
            axis = -axis;
            speed = -speed;
            high = -std::exchange(low, -high);
        }
        const Vec2 front{axis.x > 0 ? box_.right() : box_.x, axis.y > 0 ? box_.bottom() : box_.y};
        const Vec2 back{axis.x > 0 ? box_.x : box_.right(), axis.y > 0 ? box_.y : box_.bottom()};
        const double gap = low - dot(axis, front);
        const double until_past = high - dot(axis, back) - touch_depth;
        if (is_parallel) {
            apart_ = apart_ || gap >= -touch_depth || until_past <= 0;
            return;
        }
        exit_ = std::min(exit_, (until_past + (until_past > 0 ? 2 * touch_depth : 0)) / speed);
        const double entry = gap / speed;
        earlier_entry_ = std::max(earlier_entry_, std::min(entry, entry_));
        if (entry < entry_) return;
        entry_ = entry;
        depth_ = -gap;
        normal_ = -axis;
        surface_ = -low;
    }

    RectF box_;
    Vec2 motion_;
    bool apart_ = false;
    double entry_ = -never;
    double earlier_entry_ = -never;
    double exit_ = never;
    double depth_ = never;
    Vec2 normal_;
    double surface_ = 0;
};

}  // namespace tw::nav
