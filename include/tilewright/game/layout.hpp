// Anchored layout: each edge lies at anchor x parent size + margin.
//
//     const tw::Layout inset{.anchors = {0, 0, 1, 1}, .margins = {50, 50, -50, -50}};
//     inset.place({0, 0, 800, 600});  // 50,50 700x500
#pragma once

#include <tilewright/core/geometry.hpp>

namespace tw {

struct Edges {
    double left = 0;
    double top = 0;
    double right = 0;
    double bottom = 0;

    friend bool operator==(const Edges&, const Edges&) = default;
};

/// Godot's sixteen, with its names and in its order.
enum class Preset {
    top_left,
    top_right,
    bottom_left,
    bottom_right,
    center_left,
    center_top,
    center_right,
    center_bottom,
    center,
    left_wide,
    top_wide,
    right_wide,
    bottom_wide,
    vcenter_wide,  ///< From top to bottom, down the middle.
    hcenter_wide,  ///< From left to right, across the middle.
    full_rect,
};

struct Layout {
    Edges anchors;  ///< Shares of the parent's size.
    Edges margins;  ///< Pixels; positive is right and down.
    Size minimum;
    Vec2 grow;  ///< Where room for the minimum is taken: 0 right and below, 1 left and above, 0.5 on both sides.

    /// `size` counts along the axes that the preset does not stretch. `inset` is kept from the parent's edges.
    static Layout preset(Preset preset, Size size = {}, int inset = 0);

    Layout moved(Vec2 by) const;
    /// Edges are rounded one by one, so neighbours that share an anchor neither overlap nor part.
    /// `content` is a second minimum, such as the size of a label's text.
    Rect place(Rect parent, Size content = {}) const;
};

}  // namespace tw
