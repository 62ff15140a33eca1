#include "board.hpp"

#include <tilewright/codec/image_file.hpp>

namespace tactics {

namespace {

enum Pass { ground_pass, mark_pass, standing_pass };

tw::Image load(const std::string& name) {
    return tw::require(tw::load_image(tw::require(tw::File::open(EXAMPLES_FOLDER "/tactics/" + name))));
}

tw::Map build_island() {
    constexpr std::string_view plan =
        "~T.,.TT.~\n"
        "T..,R...~\n"
        ".,....,.T\n"
        "...T..R.~\n"
        "~.,..,...\n"
        "~R.~..,T~";
    tw::Map map = tw::Map::blank({.kind = tw::GridKind::hexagonal, .cell = {32, 24}, .hex_side = 12}, {9, 6});
    map.add_layer({.content = tw::ImageLayer{tw::Sheet::from_image("sea", load("sea.png"))},
                   .scroll = {.speed = {4, 0}, .period = {96, 64}}});

    tw::Tileset tiles = tw::Tileset::cut("hexes", tw::Sheet::from_image("hexes", load("hexes.png")), {32, 40});
    tiles.offset = {0, 6};  // The cliff hangs below its cell.
    tiles.traits.resize(5);
    for (const int tile : {2, 3, 4}) tiles.traits[tile].blocked = tw::side::all;
    map.add_tileset(std::move(tiles));
    map.add_tile_layer("ground", plan, ".,TR~");
    map.add_tile_layer("trees and rocks", plan, "_____TR").pass = standing_pass;
    map.sorted_pass = standing_pass;
    return map;
}

}  // namespace

Board::Board()
    : art(load("sprites.png"), {24, 24}),
      hexes_(load("hexes.png"), {32, 40}),
      map_(build_island()),
      passage_(tw::require(tw::Passage::make(map_))),
      scene_(map_, {.smoothing = false}) {
    for (int number = 0; number < 100; ++number) numbers_.emplace_back(tw::pixel_font().draw(std::to_string(number)));
}

Unit* Board::unit_at(tw::Cell cell) {
    for (Unit& unit : units)
        if (unit.life > 0 && unit.cell == cell) return &unit;
    return nullptr;
}

tw::Field Board::distances(const Unit& from, const Unit* goal) {
    for (const Unit& unit : units)
        if (unit.life > 0 && &unit != &from && &unit != goal) passage_.set(unit.cell, tw::Ground::wall());
    tw::Field field = tw::reach(passage_, from.cell);
    for (const Unit& unit : units) passage_.set(unit.cell, tw::Ground::floor());
    return field;
}

void Board::reset() {
    for (Unit& unit : units) {
        const Stats stats = unit.stats;
        unit = {stats, stats.home, feet_at(stats.home), stats.life, stats.art != knight};
    }
}

void Board::fit(tw::Size screen) {
    camera.size = screen;
    camera.look_at({map_.canvas.width / 2.0, map_.canvas.height / 2.0 + 21});
}

void Board::draw(tw::DrawList& list, tw::Time time, const std::vector<Mark>& marks) {
    sprites_.clear();
    for (const auto& [cell, distance, light] : marks) {
        const tw::Vec2 middle = grid().center(cell);
        sprites_.push_back(standing(hexes_.stamp({7}), middle + tw::Vec2{0, 18}, mark_pass));
        sprites_.back().tint = light;
        sprites_.push_back(standing(numbers_[distance], middle + tw::Vec2{0, 5}, mark_pass));
        sprites_.back().tint = light.a > 0 ? tw::Color::rgb(0x1c1428) : tw::Color::rgb(0x35784a);
    }
    for (const Unit& unit : units) {
        const tw::Stamp& figure = art.stamp({.index = unit.stats.art, .flip_x = unit.faces_left}, unit.flash);
        for (tw::Sprite sprite : {standing(art.stamp({shadow}), unit.feet + tw::Vec2{0, 11}, mark_pass),
                                  standing(figure, unit.feet, standing_pass)}) {
            sprite.tint = faded(tw::white, unit.opacity);
            sprites_.push_back(sprite);
        }
    }
    if (missile) sprites_.push_back({.stamp = &art.stamp({fireball}), .pose = *missile, .pass = standing_pass + 1});
    scene_.list(camera.view(time), list, sprites_);
    for (const Unit& unit : units) draw_life(list, unit);
}

void Board::draw_life(tw::DrawList& list, const Unit& unit) const {
    const tw::Point feet = tw::rounded(camera.to_screen(unit.feet));
    if (unit.life > 0) {
        const tw::Rect bar{feet.x - unit.stats.life, feet.y + 2, 2 * unit.stats.life - 1, 2};
        list.add_fill(bar.grown(1), tw::Color::rgb(0x1c1428));
        list.add_fill({bar.x, bar.y, 2 * unit.life - 1, 2},
                      tw::Color::rgb(unit.stats.art == knight ? 0x6cc3f0 : 0xff7a6b));
    }
    if (unit.note_risen < 1)
        unit.note.draw(list, feet - tw::Point{0, 20 + static_cast<int>(unit.note_risen * 10)}, {0.5, 1});
}

}  // namespace tactics
