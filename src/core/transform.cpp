#include <tilewright/core/transform.hpp>

#include <array>
#include <numbers>

namespace tw {

namespace {

/// Exact at quarter turns, so that a turned tile still lies on whole pixels.
Vec2 direction(double degrees) {
    const double quarters = std::fmod(degrees, 360) / 90;
    if (quarters == std::floor(quarters)) {
        constexpr std::array<Vec2, 4> exact{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
        return exact[floor_mod(static_cast<int>(quarters), 4)];
    }
    const double radians = degrees * std::numbers::pi / 180;
    return {std::cos(radians), std::sin(radians)};
}

}  // namespace

Affine Affine::operator*(const Affine& first) const {
    const Affine linear{x_axis, y_axis, {}};
    return {linear(first.x_axis), linear(first.y_axis), (*this)(first.shift)};
}

Affine Affine::inverse() const {
    const double d = determinant();
    Affine result{{y_axis.y / d, -x_axis.y / d}, {-y_axis.x / d, x_axis.x / d}, {}};
    result.shift = -result(shift);
    return result;
}

RectF Affine::bounds(RectF rect) const {
    const Vec2 corner = (*this)(rect.origin());
    const Vec2 across = x_axis * rect.width;
    const Vec2 down = y_axis * rect.height;
    return {corner.x + std::min(across.x, 0.0) + std::min(down.x, 0.0),
            corner.y + std::min(across.y, 0.0) + std::min(down.y, 0.0), std::abs(across.x) + std::abs(down.x),
            std::abs(across.y) + std::abs(down.y)};
}

Affine Pose::transform() const {
    const Vec2 along = direction(rotation);
    Affine result{along * scale.x, Vec2{-along.y, along.x} * scale.y, {}};
    result.shift = position - result(pivot);
    return result;
}

}  // namespace tw
