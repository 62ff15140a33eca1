// Sorting by y, zoom, clips and the interface's share of the input.
#include <tilewright/formats/loader.hpp>
#include <tilewright/game/camera.hpp>
#include <tilewright/game/clip.hpp>
#include <tilewright/game/walker.hpp>
#include <tilewright/game/widgets.hpp>
#include <tilewright/nav/collision.hpp>
#include <tilewright/nav/pathfinder.hpp>

#include "support/support.hpp"

namespace tw::showing_test {

namespace {

using namespace std::chrono_literals;
using test::blue;
using test::green;
using test::picture;
using test::red;
using test::yellow;

/// One column of cells of one pixel: green ground, a red house in rows 1 to 3, its blue window, and a yellow cloud.
Map house(bool has_solid_walls) {
    Map map = Map::blank({.cell = {1, 1}}, {1, 6});
    Tileset tiles = Tileset::cut("tiles", Sheet::from_image("tiles", picture({"grrby"})), {1, 1});
    if (has_solid_walls) tiles.traits = {{}, {}, {.blocked = side::all}};
    tiles.details[0].animation.frames = {{0, 100ms}, {3, 50ms}};
    map.add_tileset(std::move(tiles));
    map.add_tile_layer("ground", "g\ng\ng\ng\ng\ng", "g");
    map.add_tile_layer("house", ".\nr\nw\nw", "grw");
    map.add_tile_layer("window", ".\n.\nb", "grwb");
    map.add_tile_layer("cloud", ".\n.\n.\n.\n.\ny", "grwby");
    return map;
}

/// With a white sprite of three pixels whose feet are at that y.
Image with_hero(const Scene& scene, double feet) {
    const Stamp stamp(Image({1, 3}, white));
    const Sprite hero = standing(stamp, {0, feet});
    DrawList list;
    scene.list({.area = scene.map().canvas}, list, {&hero, 1});
    return compose(list);
}

TEST(SortingByY, PutsTheHeroBehindARoofInFrontOfAWallOnTheGroundAndUnderClouds) {
    for (const bool has_solid_walls : {false, true}) {
        Map map = house(has_solid_walls);
        const Scene by_option(map, {.sorted_layers = {"House", "window"}});
        map.layers[1].properties = map.layers[2].properties = {{"sort_by_y", true}};
        const Scene by_property(map);
        for (const Scene* scene : {&by_option, &by_property}) {
            EXPECT_EQ(with_hero(*scene, 2), picture({"w", "r", "b", "r", "g", "y"}));
            EXPECT_EQ(with_hero(*scene, 5), picture({"g", "r", "w", "w", "w", "y"}));
            EXPECT_EQ(with_hero(*scene, 6), picture({"g", "r", "b", "w", "w", "y"}));
        }
    }
}

TEST(SortingByY, IsAPropertyOfATiledLayerOrGroup) {
    const test::TempFolder folder;
    const Map map = require(load_map(folder.write("map.tmx", R"(<map width="1" height="1" tilewidth="8" tileheight="8">
        <objectgroup name="flat"/><group><properties><property name="sort_by_y" type="bool" value="true"/></properties>
        <objectgroup name="tall"/></group></map>)")));
    EXPECT_FALSE(sorts_by_y(map, map.layers.front()));
    EXPECT_TRUE(sorts_by_y(map, map.layers.back()));
}

TEST(Start, IsNotAMonstersSpawn) {
    const test::TempFolder folder;
    const auto start_among = [&](const std::string& objects) {
        const Map map = require(load_map(folder.write(
            "map.tmx", R"(<map width="9" height="9" tilewidth="8" tileheight="8"><layer width="9" height="9"/>)"
                       "<objectgroup>" +
                           objects + "</objectgroup></map>")));
        return starting_cell(map, require(Passage::make(map))).value();
    };
    EXPECT_EQ(start_among(R"(<object name="Maggots" type="spawn" width="24" height="24"/>)"), (Cell{4, 4}));
    EXPECT_EQ(start_among(R"(<object type="spawn"><properties><property name="monster_id"/></properties></object>)"),
              (Cell{4, 4}));
    EXPECT_EQ(start_among(R"(<object name="Bat" type="spawn"/><object name="player" x="20" y="20"/>)"), (Cell{2, 2}));
    EXPECT_EQ(start_among(R"(<object name="spawn" x="60" y="20"/>)"), (Cell{7, 2}));
}

TEST(SharedPassage, OneChangeThroughEitherReachesBothAndOpensASmallDoor) {
    Map map = Map::blank({.cell = {16, 16}}, {3, 1});
    map.add_layer({.content = ObjectLayer{{{.shape = {.position = {18, 0}, .size = {4, 16}}, .solid = true}}}});
    Pathfinder finder = require(Pathfinder::make(map));
    Collision walls(finder.share_passage(), Outside::solid);
    const auto reach = [&] { return walls.move({0, 4, 4, 4}, {40, 0}).box.right(); };
    EXPECT_EQ(reach(), 18);
    EXPECT_FALSE(finder.regions().joined({0, 0}, {2, 0}));
    walls.passage().set({1, 0}, Ground::floor());
    EXPECT_EQ(reach(), 44);
    EXPECT_TRUE(finder.find({0, 0}, {2, 0}));
    finder.update(map, {1, 0, 1, 1});
    EXPECT_EQ(reach(), 18);
    map.layers[0].objects()->objects[0].solid = false;
    finder.update(map, {1, 0, 1, 1});
    EXPECT_EQ(reach(), 44);
    EXPECT_TRUE(finder.find({0, 0}, {2, 0}));
}

TEST(Zoom, EnlargesWithoutSeamsAndMapsPointsBothWays) {
    const Map map = house(false);
    const Scene scene(map);
    Camera camera{.size = {2, 6}, .bounds = map.canvas, .zoom = 2};
    camera.look_at({0, -9});
    DrawList list;
    camera.draw(list, scene, {});
    EXPECT_EQ(compose(list), picture({"gg", "gg", "rr", "rr", "bb", "bb"}));
    EXPECT_EQ(camera.to_world({1, 4}), (Vec2{0.5, 2}));
    EXPECT_EQ(camera.to_screen({0.5, 2}), (Vec2{1, 4}));
    camera.zoom = 1.5;
    camera.size = {1, 9};
    camera.look_at({});
    camera.draw(list, scene, {});
    EXPECT_EQ(compose(list), picture({"g", "g", "r", "b", "b", "r", "g", "g", "y"}));
}

Color color_of(const Stamp& stamp) { return stamp.image()[{0, 0}]; }

TEST(Clips, LoopOrHoldTheCellsOfASheet) {
    const SpriteSheet sheet(picture({"rgb"}), {1, 1});
    const Clip loop = Clip::from_sheet(sheet, {2, 0}, 100ms);
    EXPECT_EQ(color_of(loop.at(99ms)), blue);
    EXPECT_EQ(color_of(loop.at(100ms)), red);
    EXPECT_EQ(color_of(loop.at(200ms)), blue);
    EXPECT_EQ(color_of(Clip::from_sheet(sheet, {2, 0}, 100ms, Clip::End::hold).at(200ms)), red);
    EXPECT_TRUE(Clip::from_sheet(sheet, {}, 1s).at(5s).size().empty());
}

TEST(Clips, FollowATilesAnimation) {
    const Map map = house(false);
    EXPECT_EQ(color_of(require(Clip::from_tile(map, {1})).at(120ms)), blue);
    EXPECT_EQ(color_of(require(Clip::from_tile(map, {5})).at(120ms)), yellow);
    EXPECT_EQ(Clip::from_tile(map, {6}).error().code, "unknown-tile");
}

TEST(Clips, AWalkCycleFacesFourWaysAndStandsStill) {
    const WalkCycle cycle(picture({"krk", "kgk", "kbk", "wyk"}), {1, 1});
    const auto shown = [&](std::uint8_t facing, bool moving) {
        return color_of(*cycle.sprite({}, facing, moving, 130ms).stamp);
    };
    EXPECT_EQ(shown(side::down, false), red);
    EXPECT_EQ(shown(side::left, false), green);
    EXPECT_EQ(shown(side::right, false), blue);
    EXPECT_EQ(shown(side::up, true), white);
}

TEST(Buttons, TakeTheKeyThatPressesThemAndKeepAGivenFocus) {
    Interface ui;
    auto& button = ui.add<Button>(Layout::preset(Preset::center), "OK");
    Input input;
    input.apply({.kind = InputEvent::Kind::screen, .value = {100, 100}});
    const auto game_hears_enter = [&] {
        input.apply({InputEvent::Kind::release, Key::enter});
        input.apply({InputEvent::Kind::press, Key::enter});
        ui.update(input);
        const bool heard = input.pressed(Key::enter);
        input.end_step();
        return heard || input.held(Key::enter);
    };
    EXPECT_TRUE(game_hears_enter());
    ui.focus(button);
    input.apply({.kind = InputEvent::Kind::pointer, .value = {1, 1}});
    EXPECT_FALSE(game_hears_enter());
    EXPECT_TRUE(button.is_focused());
    button.visible = false;
    EXPECT_TRUE(game_hears_enter());
}

TEST(PixelFont, JoinsACombiningAccentToItsLetter) {
    EXPECT_EQ(pixel_font().draw("cafe\u0301s"), pixel_font().draw("caf\u00e9s"));
}

TEST(PixelFont, HasAccentedLettersOfItsOwn) {
    EXPECT_EQ(pixel_font().draw("é"),
              picture({"..w..", ".w...", ".....", ".ww..", "w..w.", "wwww.", "w....", ".www.", ".....", "....."}));
    const Image line = pixel_font().draw("ÀÉÑÜçßøłőž¿«…€");
    EXPECT_TRUE(std::ranges::all_of(line.pixels(), [](Color color) { return color.a == 0 || color == white; }));
}

}  // namespace

}  // namespace tw::showing_test
