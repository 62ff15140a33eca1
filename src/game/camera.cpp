#include <tilewright/game/camera.hpp>

namespace tw {

namespace {

double centered_within(double center, int extent, int start, int length) {
    if (length <= extent) return start + length / 2.0;
    return std::clamp(center, start + extent / 2.0, start + length - extent / 2.0);
}

Vec2 within_bounds(const Camera& camera, Vec2 center) {
    if (!camera.bounds) return center;
    return {centered_within(center.x, camera.size.width, camera.bounds->x, camera.bounds->width),
            centered_within(center.y, camera.size.height, camera.bounds->y, camera.bounds->height)};
}

}  // namespace

void Camera::look_at(Vec2 target) { center = within_bounds(*this, target); }

void Camera::follow(Vec2 target, double seconds) {
    const Vec2 reach{std::abs(slack.x), std::abs(slack.y)};
    const Vec2 goal = within_bounds(*this, {std::clamp(center.x, target.x - reach.x, target.x + reach.x),
                                            std::clamp(center.y, target.y - reach.y, target.y + reach.y)});
    const Vec2 left = (center - goal) * (half_life > 0 ? std::exp2(-seconds / half_life) : 0);
    // Without this the last pixel would arrive long after the rest.
    const auto settled = [](double distance) { return std::abs(distance) < 0.1 ? 0 : distance; };
    center = goal + Vec2{settled(left.x), settled(left.y)};
}

Rect Camera::area() const { return Rect::at(rounded(center - Vec2{size.width / 2.0, size.height / 2.0}), size); }

Viewport Viewport::fit(Size window, Size wanted, ScreenFit fit) {
    wanted = {std::max(wanted.width, 1), std::max(wanted.height, 1)};
    const int scale = std::max(1, std::min(window.width / wanted.width, window.height / wanted.height));
    if (fit == ScreenFit::expand)
        return {{std::max(window.width / scale, 1), std::max(window.height / scale, 1)},
                scale,
                {window.width % scale / 2, window.height % scale / 2}};
    return {wanted, scale, {(window.width - wanted.width * scale) / 2, (window.height - wanted.height * scale) / 2}};
}

}  // namespace tw
