// How a layer moves with the camera and with time, and how it repeats.
#pragma once

#include <optional>

#include <tilewright/core/geometry.hpp>
#include <tilewright/core/time.hpp>

namespace tw {

/// A smooth change of speed.
struct SpeedRamp {
    Time start{};
    Time duration{};
    Vec2 speed;  ///< Reached at the end, and kept.

    friend bool operator==(const SpeedRamp&, const SpeedRamp&) = default;
};

/// A position is a pure function of the camera and the time, so nothing drifts.
struct Scroll {
    Vec2 parallax{1, 1};  ///< 1 moves with the map, 0 stays with the screen. Only a camera shows it.
    /// Parallax adds (1 - parallax) x (camera + anchor x screen size + origin) to the layer's place in the map.
    Vec2 anchor;
    Vec2 origin;
    Vec2 speed;  ///< Pixels per second; positive moves right and down.
    std::optional<SpeedRamp> ramp;
    Point period;  ///< The layer repeats, both ways, every so many pixels. 0 is no repeat along that axis.

    /// How far the layer has moved by itself.
    Vec2 travel(Time time) const;
    Vec2 speed_at(Time time) const;
    /// How far the layer is moved, in the map's pixels, when `camera` is what the screen shows.
    Vec2 parallax_shift(Rect camera) const;

    friend bool operator==(const Scroll&, const Scroll&) = default;
};

}  // namespace tw
