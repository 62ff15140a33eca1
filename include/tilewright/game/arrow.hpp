// The curved arrow with which a card is aimed.
//
//     tw::Arrow{}.draw(list, card_center, pointer, body, head);
#pragma once

#include <vector>

#include <tilewright/render/draw_list.hpp>

namespace tw {

struct CubicBezier {
    Vec2 start;
    Vec2 first_control;
    Vec2 second_control;
    Vec2 end;

    Vec2 at(double t) const;
};

struct ArrowSegment {
    Vec2 position;
    double angle = 0;  ///< Degrees, clockwise from pointing right; -90 is up.
    double scale = 1;
};

struct Arrow {
    /// With d = end - start, each control point is (start.x + factor.x * d.x, end.y + factor.y * d.y).
    Vec2 first_factor{-0.1, -0.2};
    Vec2 second_factor{0.3, 0.3};
    int count = 20;           ///< Segments, the head included.
    double tail_scale = 0.2;  ///< The body grows from this to 1.
    bool even = false;        ///< Equal distances along the curve, instead of equal steps of t.

    CubicBezier curve(Vec2 start, Vec2 end) const;
    /// From the tail to the head. Each faces away from the one before it, and the first faces up.
    std::vector<ArrowSegment> segments(Vec2 start, Vec2 end) const;
    /// Both pictures point right, and turn about their centres.
    void draw(DrawList& list, Vec2 start, Vec2 end, const Stamp& body, const Stamp& head, Color tint = white) const;
};

}  // namespace tw
