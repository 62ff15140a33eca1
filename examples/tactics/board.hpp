// The island and who stands on it: a hex map built in code, distances on its cells, and units sorted among its trees.
#pragma once

#include <array>

#include <tilewright/game/camera.hpp>
#include <tilewright/game/script.hpp>
#include <tilewright/game/text_sprite.hpp>
#include <tilewright/nav/field.hpp>
#include <tilewright/render/sprite_sheet.hpp>

namespace tactics {

/// Cells of sprites.png.
enum Art { knight, imp, ogre, sword, flame, heart, arrow_body, arrow_head, fireball, shadow };

struct Stats {
    Art art;
    tw::Cell home;
    int life;
    int range = 1;  ///< These three are for the foes. Thorns hurt whoever strikes from the next cell.
    int damage = 0;
    int thorns = 0;
};

struct Unit {
    Stats stats;
    tw::Cell cell;
    tw::Vec2 feet;
    int life = 0;
    bool faces_left = false;
    double opacity = 1;
    tw::Effect flash = tw::Effect::silhouette(tw::white, 0);
    tw::TextSprite note{{.outline = tw::black}};  ///< Rises from its head, from 0 to 1.
    double note_risen = 1;
    tw::Signal<> died;
};

/// A cell with its distance written on it, and lit unless the colour is clear.
struct Mark {
    tw::Cell cell;
    int distance = 0;
    tw::Color light;
};

class Board {
public:
    Board();

    const tw::Grid& grid() const { return map_.grid; }
    bool is_land(tw::Cell cell) const { return passage_.at(cell).is_open(); }
    tw::Vec2 feet_at(tw::Cell cell) const { return grid().center(cell) + tw::Vec2{0, 5}; }
    Unit* unit_at(tw::Cell cell);
    /// The steps from the unit to every cell, round all others except `goal`.
    tw::Field distances(const Unit& from, const Unit* goal = nullptr);

    void reset();
    void fit(tw::Size screen);
    void draw(tw::DrawList& list, tw::Time time, const std::vector<Mark>& marks);

    tw::SpriteSheet art;
    tw::Camera camera;
    std::array<Unit, 3> units{{{{knight, {1, 3}, 14}}, {{imp, {7, 1}, 5, 3, 2}}, {{ogre, {7, 4}, 10, 1, 4, 1}}}};
    std::optional<tw::Pose> missile;

private:
    void draw_life(tw::DrawList& list, const Unit& unit) const;

    tw::SpriteSheet hexes_;
    tw::Map map_;
    tw::Passage passage_;
    tw::Scene scene_;
    std::vector<tw::Stamp> numbers_;
    std::vector<tw::Sprite> sprites_;
};

}  // namespace tactics
