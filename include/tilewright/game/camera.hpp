// What part of the world is on the screen, and how the screen fills a window.
//
//     tw::Camera camera{.size = {320, 180}, .bounds = map.canvas};
//     camera.follow(hero.position, clock.step_seconds());
//     scene.list(camera.view(clock.now()), list);
#pragma once

#include <optional>

#include <tilewright/render/scene.hpp>

namespace tw {

struct Camera {
    Size size;                   ///< The screen's.
    std::optional<Rect> bounds;  ///< Nothing outside is shown. Bounds smaller than the screen are centred.
    Vec2 slack;                  ///< How far the target may stray from the centre before the camera moves.
    double half_life = 0.08;     ///< Seconds in which half the way to the target is covered. 0 sticks to it.
    Vec2 center;
    double zoom = 1;  ///< Screen pixels to one of the map's, from 1/16 to 64. Only `draw` enlarges what `view` shows.

    /// Jumps there, as far as the bounds allow.
    void look_at(Vec2 target);
    /// Glides there. When the bounds have changed, it glides into the new ones.
    void follow(Vec2 target, double seconds);

    /// On whole pixels, so that tiles never shimmer.
    Rect area() const;
    View view(Time time) const { return {.area = area(), .time = time, .is_camera = true}; }
    /// Fills the list with the screen.
    void draw(DrawList& list, const Scene& scene, Time time, std::span<const Sprite> sprites = {}) const;
    Vec2 to_world(Point on_screen) const;
    Vec2 to_screen(Vec2 in_world) const;
};

enum class ScreenFit {
    letterbox,  ///< The screen keeps its size, with bars around it.
    expand,     ///< The screen grows to fill the window.
};

/// A game's screen in a window, enlarged by a whole number so that every pixel stays square.
struct Viewport {
    Size screen;
    int scale = 1;
    Point corner;  ///< In the window's pixels.

    /// The greatest scale at which all of `wanted` shows; 1 if the window is too small for it.
    static Viewport fit(Size window, Size wanted, ScreenFit fit);

    Rect in_window() const { return {corner.x, corner.y, screen.width * scale, screen.height * scale}; }
    Point to_screen(Point in_window) const {
        return {floor_div(in_window.x - corner.x, scale), floor_div(in_window.y - corner.y, scale)};
    }
};

}  // namespace tw
