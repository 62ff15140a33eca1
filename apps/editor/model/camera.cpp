#include "camera.hpp"

#include <array>

namespace tw::editor {

namespace {

struct Ratio {
    std::int64_t screen = 1;
    std::int64_t map = 1;
};

constexpr std::array enlargements{1, 2, 3, 4, 5, 6, 8, 12, 16, 24, 32};
constexpr int closest_level = enlargements.size() - 1;
constexpr int farthest_level = -23;

/// Below full size: 3/4, 2/3, 1/2, 1/3, 1/4, 1/6, 1/8...
Ratio ratio_at(int level) {
    if (level >= 0) return {enlargements[level], 1};
    if (level == -1) return {3, 4};
    if (level == -2) return {2, 3};
    return {1, std::int64_t{level % 2 == 0 ? 3 : 2} << (-level - 3) / 2};
}

}  // namespace

void Camera::resize(Size size) {
    left_ += size_.width / 2 - size.width / 2;
    top_ += size_.height / 2 - size.height / 2;
    size_ = size;
}

double Camera::zoom() const {
    const Ratio ratio = ratio_at(level_);
    return static_cast<double>(ratio.screen) / static_cast<double>(ratio.map);
}

Vec2 Camera::to_screen(Vec2 point) const {
    return point * zoom() - Vec2{static_cast<double>(left_), static_cast<double>(top_)};
}

Vec2 Camera::to_map(Vec2 screen) const { return (screen - to_screen(Vec2{})) * (1 / zoom()); }

RectF Camera::to_screen(RectF area) const {
    const Vec2 corner = to_screen(area.origin());
    return {corner.x, corner.y, area.width * zoom(), area.height * zoom()};
}

void Camera::pan(Point pixels) {
    left_ += pixels.x;
    top_ += pixels.y;
}

void Camera::look_at(Vec2 point) {
    left_ = std::llround(point.x * zoom() - half().x);
    top_ = std::llround(point.y * zoom() - half().y);
}

void Camera::zoom_by(int steps, Vec2 anchor) {
    const Vec2 held = to_map(anchor);
    level_ = std::clamp(level_ + steps, farthest_level, closest_level);
    left_ = std::llround(held.x * zoom() - anchor.x);
    top_ = std::llround(held.y * zoom() - anchor.y);
}

void Camera::fit(Rect area, double most) {
    const auto is_too_close = [&] {
        return zoom() > most || area.width * zoom() > size_.width || area.height * zoom() > size_.height;
    };
    for (level_ = closest_level; level_ > farthest_level && is_too_close();) --level_;
    look_at(to_vec2(area.origin()) + Vec2{area.width / 2.0, area.height / 2.0});
}

void Camera::keep_near(Rect area) {
    const RectF shown = to_screen(to_rectf(area));
    const double sliver = std::min(size_.width, size_.height) / 8.0;
    left_ += std::llround(std::max(shown.x - (size_.width - sliver), 0.0) + std::min(shown.right() - sliver, 0.0));
    top_ += std::llround(std::max(shown.y - (size_.height - sliver), 0.0) + std::min(shown.bottom() - sliver, 0.0));
}

Rect Camera::area() const {
    const Ratio ratio = ratio_at(level_);
    const auto down = [&](std::int64_t screen) {
        return static_cast<int>(floor_div(screen, ratio.screen) * ratio.map);
    };
    return Rect::from_edges(down(left_), down(top_), -down(-left_ - size_.width), -down(-top_ - size_.height));
}

Size Camera::scaled_size() const {
    const Ratio ratio = ratio_at(level_);
    return {static_cast<int>(area().width / ratio.map * ratio.screen),
            static_cast<int>(area().height / ratio.map * ratio.screen)};
}

Point Camera::corner() const {
    const std::int64_t unit = ratio_at(level_).screen;
    return {static_cast<int>(floor_mod(left_, unit)), static_cast<int>(floor_mod(top_, unit))};
}

std::optional<Point> Camera::moved_since(const Camera& earlier) const {
    const std::int64_t across = earlier.left_ - left_;
    const std::int64_t down = earlier.top_ - top_;
    if (level_ != earlier.level_ || size_ != earlier.size_ || std::abs(across) >= size_.width ||
        std::abs(down) >= size_.height)
        return std::nullopt;
    return Point{static_cast<int>(across), static_cast<int>(down)};
}

Vec2 shift_of(const Map& map, const Layer& layer, const View& view) {
    const Appearance appearance = appearance_of(map, layer);
    const Vec2 parallax = view.is_camera ? appearance.scroll.parallax_shift(view.area) : Vec2{};
    return to_vec2(rounded(appearance.offset) + floored(appearance.scroll.travel(view.time) + parallax));
}

}  // namespace tw::editor
