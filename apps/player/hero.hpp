// The figure that walks the map.
#pragma once

#include <tilewright/render/sprite_sheet.hpp>

namespace tw::player {

struct Stance {
    Vec2 feet;
    std::uint8_t facing = side::down;
    bool moving = false;
    bool in_bush = false;
    bool hurt = false;
};

class Hero {
public:
    Hero();

    /// Enlarged by a whole number to suit cells of this size.
    Sprite sprite(const Stance& stance, Size cell, Time time);

private:
    SpriteSheet sheet_;
    Effect wading_;
    Effect hurting_;
};

}  // namespace tw::player
