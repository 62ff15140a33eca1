#include <tilewright/render/font.hpp>
#include <tilewright/render/renderer.hpp>

#include "support/support.hpp"

namespace tw::test::scene {

using std::chrono::milliseconds;
using testing::HasSubstr;

Tileset one_pixel_tiles() { return Tileset::cut("colours", Sheet::from_image("colours", picture({"rgby"})), {1, 1}); }

/// Each tile is one pixel, so the map's text is its picture.
Map map_of(Size size, std::string_view lines, Tileset tileset = one_pixel_tiles()) {
    Map map = Map::blank({.cell = {1, 1}}, size);
    map.add_tileset(std::move(tileset));
    map.add_tile_layer("ground", lines, "rgby");
    return map;
}

Image at_time(const Map& map, Time time) { return render_image(Scene(map), {map.canvas, time}); }

TEST(Scene, ShowsAChangedCellAtOnce) {
    Map map = map_of({2, 1}, "r.");
    const Scene scene(map);
    EXPECT_EQ(render_image(scene, {map.canvas}), picture({"r."}));
    map.layers[0].cells()->tiles.set({1, 0}, {3});
    EXPECT_EQ(render_image(scene, {map.canvas}), picture({"rb"}));
}

TEST(Scene, FiltersLayersByTheirOwnNameOrTheirGroupsAndHidingWins) {
    Map map = map_of({3, 1}, "r");
    const LayerId group = map.add_layer({.name = "Props", .content = GroupLayer{}}).id;
    map.add_tile_layer("trees", ".g", "rgby").parent = group;
    map.add_tile_layer("rocks", "..b", "rgby").parent = group;
    EXPECT_EQ(render_image(map, {.show_layers = {"props"}, .hide_layers = {"ROCKS"}}), picture({".g."}));
    map.layer(group)->visible = false;
    EXPECT_EQ(render_image(map, {.show_layers = {"trees"}}), picture({"..."}));
    EXPECT_EQ(render_image(map, {.hidden_layers = true}), picture({"rgb"}));
}

TEST(Scene, AnAnimatedTileShowsItsFramesAndNotItsOwnPicture) {
    Tileset tileset = one_pixel_tiles();
    tileset.details[0].animation = {{{1, milliseconds(100)}, {0, milliseconds(50)}}, true};
    const Map map = map_of({1, 1}, "r", tileset);
    EXPECT_EQ(at_time(map, milliseconds(100)), picture({"g"}));
    EXPECT_EQ(at_time(map, milliseconds(101)), picture({"r"}));
    EXPECT_EQ(at_time(map, milliseconds(151)), picture({"g"}));
}

TEST(Scene, AScrollingLayerComesRoundWithoutDriftAfterADay) {
    Map map = map_of({4, 1}, "rg");
    map.layers[0].scroll = {.speed = {-10, 0}, .period = {3, 0}};
    EXPECT_EQ(at_time(map, milliseconds(100)), picture({"g.rg"}));
    EXPECT_EQ(at_time(map, std::chrono::hours(24) + milliseconds(100)), picture({"g.rg"}));
}

TEST(Scene, OnlyACameraSeesParallaxAndTheFarSideOfAWrappingMap) {
    Map map = map_of({4, 1}, "rgby");
    map.layers[0].scroll.parallax = {0.5, 1};
    EXPECT_EQ(render_image(Scene(map), {{2, 0, 4, 1}}), picture({"by.."}));
    EXPECT_EQ(render_image(Scene(map), {{2, 0, 4, 1}, {}, true}), picture({"gby."}));
    map.movement.wraps_x = true;
    EXPECT_EQ(render_image(Scene(map), {{2, 0, 4, 1}, {}, true}), picture({"gbyr"}));
}

TEST(Scene, ASmallImageRepeatsBothWaysAndMirrorsInPlace) {
    Map map = Map::blank({.cell = {1, 1}}, {5, 2});
    map.add_layer({.content = ImageLayer{Sheet::from_image("sky", picture({"rg"}))},
                   .offset = {1, 0},
                   .scroll = {.period = {2, 0}}});
    map.add_layer({.content = ImageLayer{.sheet = Sheet::from_image("hill", picture({"by"})), .scale = {-1, 1}},
                   .offset = {1, 1}});
    EXPECT_EQ(render_image(map), picture({"grgrg", ".yb.."}));
}

TEST(Scene, SpritesAndTilesOfTheSortedPassAreDrawnByTheirFeet) {
    Map map = Map::blank({.cell = {1, 1}}, {1, 3});
    map.add_tileset(Tileset::cut("tree", Sheet::from_image("tree", picture({"g", "g"})), {1, 2}));
    map.add_tile_layer("trees", {{0}, {1}});
    map.sorted_pass = 0;
    const Stamp hero(picture({"r", "r"}));
    const auto with_hero_at = [&](double feet) {
        DrawList list;
        const Scene scene(map);
        scene.list({map.canvas}, list, std::array{Sprite{&hero, {.position = {0, feet}, .pivot = {0, 2}}}});
        return compose(list);
    };
    EXPECT_EQ(with_hero_at(1), picture({"g", "g", "."}));
    EXPECT_EQ(with_hero_at(3), picture({"g", "r", "r"}));
}

TEST(Scene, APlacedTileIsScaledTurnedAndTinted) {
    Map map = Map::blank({.cell = {1, 1}}, {2, 4});
    map.add_tileset(Tileset::cut("bar", Sheet::from_image("bar", picture({"wr"})), {2, 1}));
    map.add_layer({.content = PlacedLayer{{{{1}, {.position = {2, 0}, .scale = {2, 1}, .rotation = 90}, yellow}}}});
    EXPECT_EQ(render_image(map), picture({".y", ".y", ".r", ".r"}));
}

TEST(Scene, BlendModesFollowTheirFormulas) {
    for (const auto& [mode, expected] : {std::pair(BlendMode::add, 255),
                                         {BlendMode::multiply, 78},
                                         {BlendMode::screen, 222},
                                         {BlendMode::darken, 100},
                                         {BlendMode::difference, 100},
                                         {BlendMode::overlay, 157},
                                         {BlendMode::hard_light, 188},
                                         {BlendMode::color_burn, 57}}) {
        Map map = Map::blank({.cell = {1, 1}}, {1, 1});
        map.background = Color::rgb(0x646464);
        map.add_layer({.content = ColorLayer{Color::rgb(0xc8c8c8)}, .blend = mode});
        EXPECT_EQ(render_image(map).pixels()[0].r, expected) << static_cast<int>(mode);
    }
}

TEST(Scene, WholeNumberEnlargementIsCrispAndShrinkingAverages) {
    const Map map = map_of({2, 2}, "rg\nrg");
    EXPECT_EQ(render_image(Scene(map), {map.canvas}, Size{4, 2}), picture({"rrgg", "rrgg"}));
    EXPECT_EQ(render_image(Scene(map), {map.canvas}, Size{1, 1}), Image({1, 1}, {128, 128, 0, 255}));
    EXPECT_EQ(render_image(Scene(map, {.smoothing = false}), {map.canvas}, Size{1, 1}), picture({"g"}));
}

TEST(Scene, EnlargingByAFractionMixesWhatAPixelCoversOnEachVectorTarget) {
    std::string cells;
    std::string wanted;
    for (int i = 0; i < 25; ++i) {
        cells += i % 3 == 0 ? "gr" : "rg";
        wanted += i % 3 == 0 ? "g.r" : "r.g";
    }
    Image expected = picture({wanted});
    std::ranges::replace(expected.pixels(), Color{}, Color{128, 128, 0, 255});
    const Map map = map_of({50, 1}, cells);
    EXPECT_EQ(render_image(Scene(map), {map.canvas}, Size{75, 1}), expected);
}

TEST(Scene, AnOverviewIsMadeOfShrunkenTiles) {
    Map map = Map::blank({.cell = {2, 2}}, {2, 1});
    map.add_tileset(Tileset::cut("art", Sheet::from_image("art", picture({"rbgg", "rbgg"})), {2, 2}));
    map.add_tile_layer("ground", {{2, 1}});
    const Image overview = render_image(Scene(map), {map.canvas}, Size{2, 1});
    EXPECT_THAT(overview.pixels(), testing::ElementsAre(green, Color{128, 0, 128, 255}));
}

TEST(Scene, AnOverviewOfAVastAreaLooksAtOnlyAFewOfItsPixels) {
    Map map = Map::blank({.cell = {1, 1}}, {1, 1});
    map.add_layer({.content = ColorLayer{red}, .clip = Rect{0, 0, 1 << 26, 1 << 27}});
    EXPECT_EQ(render_image(Scene(map), {{0, 0, 1 << 27, 1 << 27}}, Size{2, 2}), picture({"r.", "r."}));
}

TEST(Scene, AFullLayerOfOblongOpaqueTilesIsKnownToBeOpaque) {
    Map map = Map::blank({.cell = {2, 1}}, {2, 1});
    map.add_tileset(Tileset::cut("art", Sheet::from_image("art", picture({"rg"})), {2, 1}));
    map.add_tile_layer("ground", {{1, 1}});
    EXPECT_TRUE(Scene(map).survey({map.canvas}).opaque);
}

TEST(Scene, ReportsOnlyTheMissingArtThatWasDrawnInOneMessage) {
    Map map = Map::blank({.cell = {2, 2}}, {2, 1});
    for (const char* name : {"dirt", "snow", "unused"})
        map.add_tileset(
            Tileset::cut(name, Sheet::stand_in(name, {2, 2}, {.code = "missing-art", .message = "not found"}), {2, 2}));
    map.add_tile_layer("ground", {{2, 1}});
    const Scene scene(map);
    render_image(scene, {map.canvas});
    ASSERT_EQ(scene.problems().size(), 1U);
    EXPECT_EQ(scene.problems()[0].message, "not found: dirt, snow");
}

TEST(Scene, AnIdThatNoTilesetHasIsDrawnAndReported) {
    Map map = map_of({1, 1}, "");
    map.layers[0].cells()->tiles.set({}, {900'000});
    const Scene scene(map);
    EXPECT_NE(render_image(scene, {map.canvas}), picture({"."}));
    EXPECT_THAT(scene.problems().at(0).message, HasSubstr("900000"));
}

TEST(Font, WrapsBetweenWordsAndDrawsInItsColour) {
    const Font font = require(Font::system());
    const Size word = font.measure("tile");
    EXPECT_EQ(font.measure("tile tile tile", {.wrap_width = word.width + 2}), (Size{word.width, 3 * word.height}));
    EXPECT_GT(std::ranges::count(font.draw("Grün", {.pixel_size = 40, .color = green}).pixels(), green), 100);
}

TEST(Font, BorrowsCjkCharactersFromAFontThatHasThem) {
    const Font font = require(Font::system("DejaVu Sans"));
    // Without them, both would be the same empty box.
    EXPECT_NE(font.draw("森"), font.draw("海"));
}

TEST(Scene, ACaptionIsAlignedInItsObject) {
    Map map = Map::blank({}, {8, 4});
    const Object sign{.shape = {.size = {128, 64}},
                      .caption = Caption{.text = "Inn", .horizontal = Align::end, .vertical = Align::end}};
    map.add_layer({.content = ObjectLayer{{sign}}});
    EXPECT_TRUE((Rect{88, 40, 40, 24}.contains(Stamp(render_image(map)).stored())));
    EXPECT_FALSE(Stamp(render_image(map)).stored().empty());
}

}  // namespace tw::test::scene
