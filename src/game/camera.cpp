#include <tilewright/game/camera.hpp>

namespace tw {

namespace {

double zoom_of(const Camera& camera) { return camera.zoom > 1.0 / 16 ? std::min(camera.zoom, 64.0) : 1.0 / 16; }

/// In the map's pixels.
Size seen_by(const Camera& camera) {
    return enclosing({0, 0, camera.size.width / zoom_of(camera), camera.size.height / zoom_of(camera)}).size();
}

double centered_within(double center, int extent, int start, int length) {
    if (length <= extent) return start + length / 2.0;
    return std::clamp(center, start + extent / 2.0, start + length - extent / 2.0);
}

Vec2 within_bounds(const Camera& camera, Vec2 center) {
    if (!camera.bounds) return center;
    return {centered_within(center.x, seen_by(camera).width, camera.bounds->x, camera.bounds->width),
            centered_within(center.y, seen_by(camera).height, camera.bounds->y, camera.bounds->height)};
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

Rect Camera::area() const {
    const Size seen = seen_by(*this);
    return Rect::at(rounded(center - Vec2{seen.width / 2.0, seen.height / 2.0}), seen);
}

void Camera::draw(DrawList& list, const Scene& scene, Time time, std::span<const Sprite> sprites) const {
    thread_local DrawList unzoomed;
    scene.list(view(time), zoom == 1 ? list : unzoomed, sprites);
    if (zoom == 1) return;
    list.reset(Rect::at({}, size), unzoomed.background());
    list.add_scaled(unzoomed, zoom_of(*this));
}

Vec2 Camera::to_world(Point on_screen) const {
    return to_vec2(on_screen) * (1 / zoom_of(*this)) + to_vec2(area().origin());
}

Vec2 Camera::to_screen(Vec2 in_world) const { return (in_world - to_vec2(area().origin())) * zoom_of(*this); }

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
