// Placing a picture: scale, turn and move.
#pragma once

#include <tilewright/core/geometry.hpp>

namespace tw {

/// Maps p to x_axis * p.x + y_axis * p.y + shift.
struct Affine {
    Vec2 x_axis{1, 0};
    Vec2 y_axis{0, 1};
    Vec2 shift;

    constexpr Vec2 operator()(Vec2 p) const { return x_axis * p.x + y_axis * p.y + shift; }
    /// This transform applied after `first`.
    Affine operator*(const Affine& first) const;
    constexpr double determinant() const { return x_axis.x * y_axis.y - y_axis.x * x_axis.y; }
    /// Needs a determinant other than zero.
    Affine inverse() const;
    /// The box around the transformed rectangle.
    RectF bounds(RectF rect) const;
};

/// The picture's `pivot` is put on `position`; the picture is scaled, then turned, about that point.
struct Pose {
    Vec2 position;
    Vec2 pivot;           ///< In the picture's pixels, from its top left.
    Vec2 scale{1, 1};     ///< A negative factor mirrors.
    double rotation = 0;  ///< Degrees, clockwise.

    Affine transform() const;
    friend bool operator==(const Pose&, const Pose&) = default;
};

}  // namespace tw
