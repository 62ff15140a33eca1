// Scrolling rows in a line or two: endless strips, still rows, and finite pieces with end caps and gaps.
//
//     tw::add_strip(map, {.body = hills, .at = {0, 60}, .parallax = 0.5});
//     tw::add_strip(map, {.body = turf, .cap = cliff, .length = 640, .gap = 160, .at = {0, 96}, .speed = -50});
#pragma once

#include <string>

#include <tilewright/render/scene.hpp>

namespace tw {

struct Strip {
    std::string name;
    Image body;           ///< Repeated from left to right.
    Image cap;            ///< The left end of a piece; the right end is its mirror image. May be empty.
    int length = 0;       ///< Of one piece, caps included. 0 is one body between the caps.
    int gap = 0;          ///< Pixels between one piece and the next.
    bool repeats = true;  ///< Otherwise there is a single piece.
    Point at;             ///< The top left of a piece at time 0.
    double parallax = 1;  ///< Across only. 0 stays with the screen.
    double speed = 0;     ///< Pixels per second; positive moves right.
};

/// Puts the strip on top of the map's layers. The reference lasts until the layers next change.
Layer& add_strip(Map& map, const Strip& strip);

/// Whether a picture layer has one of its pieces over this column of the map in this view.
bool strip_covers(const Map& map, const Layer& layer, const View& view, double x);

/// Eases the layer from its present speed to another, with no jump in place or speed even in the middle of an earlier
/// change. Like any change to a layer's settings, it shows in the next Scene.
void change_speed(Layer& layer, Vec2 speed, Time now, Time duration);

}  // namespace tw
