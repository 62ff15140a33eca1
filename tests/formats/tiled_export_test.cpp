#include <random>

#include <tilewright/formats/tiled.hpp>

#include "tiled_support.hpp"

namespace tw::tiled_test {

using testing::Contains;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;

namespace {

Map map_of_sheet(const Grid& grid = {.cell = {2, 2}}) {
    Map map = Map::blank(grid, {4, 3});
    map.add_tileset(Tileset::cut("t", Sheet::from_image("t", sheet()), {2, 2}));
    return map;
}

struct RoundTrip {
    Map map;
    Findings losses;
};

/// Writes both syntaxes, and expects each to show the same picture and to pass its checks.
RoundTrip exported(const Map& map) {
    const test::TempFolder folder;
    RoundTrip trip;
    for (const char* name : {"out/a.tmj", "out/b.tmx"}) {
        trip.losses = require(write_tiled(map, folder.path(name))).losses;
        const DocumentPtr document = require(open_document(folder.path(name)));
        EXPECT_THAT(document->check(), testing::IsEmpty()) << name;
        trip.map = document->map();
        const Point moved = trip.map.grid.canvas(trip.map.cells).origin() - map.canvas.origin();
        for (const Time time : {Time{}, Time{150'000}})
            EXPECT_EQ(render_image(Scene(trip.map, {.smoothing = false}), {map.canvas.moved(moved), time}),
                      render_image(Scene(map, {.smoothing = false}), {map.canvas, time}))
                << folder.read(name);
    }
    return trip;
}

std::vector<std::string> layer_names(const Map& map) {
    std::vector<std::string> names;
    names.reserve(map.layers.size());
    for (const Layer& layer : map.layers) names.push_back(layer.name);
    return names;
}

auto mentions(const std::string& text) { return Contains(Field(&Finding::message, HasSubstr(text))); }

}  // namespace

TEST(TiledExport, RandomCellsAndPosedObjectsLookTheSameOnEveryGrid) {
    std::mt19937 random(2);
    const auto below = [&](int count) { return static_cast<int>(random() % count); };
    for (const Grid& grid :
         {Grid{.cell = {2, 2}, .order = PaintOrder::left_up}, Grid{GridKind::isometric, {4, 2}},
          Grid{GridKind::staggered, {4, 2}},
          Grid{.kind = GridKind::hexagonal, .cell = {4, 4}, .stagger = Stagger::columns, .hex_side = 2},
          Grid{.kind = GridKind::oblique, .cell = {2, 2}, .skew = {-1, 1}}}) {
        Map map = map_of_sheet(grid);
        map.cells = map.cells.moved({-1, 3});
        map.canvas = grid.canvas(map.cells);
        const auto any_tile = [&] {
            return Tile{(1U + below(4)) | static_cast<std::uint32_t>(below(grid.kind == GridKind::hexagonal ? 4 : 8))
                                              << (grid.kind == GridKind::hexagonal ? 30 : 29)};
        };
        CellLayer& cells = *map.add_tile_layer("cells").cells();
        for (int i = 0; i < 8; ++i) cells.tiles.set(map.cells.origin() + Cell{below(4), below(3)}, any_tile());
        ObjectLayer objects{.sorted_by_y = true};
        for (int i = 0; i < 6; ++i)
            objects.objects.push_back({.picture = PlacedTile{any_tile(),
                                                             {to_vec2(map.canvas.origin() + Point{below(8), below(6)}),
                                                              {1.0 * below(3), 1},
                                                              {below(2) == 0 ? 1.0 : -2.0, below(2) == 0 ? 1.0 : -1.0},
                                                              90.0 * below(4)}}});
        map.add_layer({.name = "things", .content = objects, .role = LayerRole::objects});
        exported(map);
    }
}

TEST(TiledExport, ComposedTilesGetASheetAndKeepTheirNumbersAnimationAndTraits) {
    Tileset tileset{.name = "../odd: \"name\"", .tile_size = {2, 2}, .sheets = {Sheet::from_image("t", sheet())}};
    tileset.composed[0] = {{2, 2}, {{0, {0, 0, 1, 2}, {}}, {0, {6, 0, 1, 1}, {1, 1}}}};
    tileset.composed[5] = {{2, 2}, {{0, {2, 0, 2, 2}, {}}}};
    tileset.details[0] = {.type = "water",
                          .animation = {{{0, Time{100'000}}, {5, Time{100'000}}}},
                          .collision = {{ShapeKind::ellipse, {0, 1}, {2, 1}}}};
    tileset.traits = {{.blocked = side::up | side::left, .bush = true, .surface = 7}};
    Map map = Map::blank({.cell = {2, 2}}, {2, 1});
    map.tilesets.push_back({1, std::make_shared<const Tileset>(tileset)});
    map.add_tile_layer("a", {{1, 6}});

    const Map copy = exported(map).map;
    EXPECT_EQ(copy.layers[0].cells()->tiles.at({1, 0}).bits, 6U);
    EXPECT_EQ(copy.traits_of({1}), tileset.traits[0]);
    EXPECT_EQ(copy.details_of({1})->collision, tileset.details[0].collision);
    EXPECT_EQ(copy.tilesets.at(0).tileset->name, tileset.name);
    EXPECT_EQ(copy.tilesets.at(0).tileset->sheets.at(0)->name(), "odd-name.png");
}

TEST(TiledExport, TilesOfOtherSizesAndOffsetsAndTheirFramesKeepTheirPlaces) {
    Map map = map_of_sheet();
    Tileset props{.name = "props", .tile_size = {2, 2}};
    const SheetPtr art = map.tilesets[0].tileset->sheets[0];
    props.add_tile(art, Rect{3, 0, 3, 2}, {-1, -1});
    props.add_tile(art, Rect{5, 0, 2, 1}, {1, 0});
    props.add_tile(art, Rect{4, 0, 2, 2});
    props.details[1].animation.frames = {{1, Time{100'000}}, {0, Time{100'000}}};
    map.add_tileset(props);
    map.add_tile_layer("a", {{0, 5, 0, 7}, {0, 0, 0, 0}, {1, 0, 6, 0}});
    exported(map);
}

TEST(TiledExport, LaterPassesBecomeLayersAboveInsideTheirGroups) {
    Map map = Map::blank({.cell = {2, 2}}, {2, 1});
    Tileset tileset = Tileset::cut("t", Sheet::from_image("t", sheet()), {2, 2});
    tileset.traits = {{}, {}, {.pass = 1}};
    map.add_tileset(tileset);
    const LayerId group = map.add_layer({.name = "g", .content = GroupLayer{}, .tint = Color::rgb(0x808080)}).id;
    map.add_tile_layer("low", {{3, 1}}).parent = group;
    map.add_tile_layer("high", {{2, 0}});
    EXPECT_THAT(layer_names(exported(map).map), ElementsAre("g", "low", "high", "g", "low above"));
}

TEST(TiledExport, PlacedTilesStackOnTheGridWhereTheyCanAndAreObjectsWhereNot) {
    Map map = map_of_sheet();
    map.add_layer({.name = "stacked",
                   .content = PlacedLayer{
                       {{{1}, {{2, 2}}}, {{3}, {{4, 2}, {}, {-1, 1}}}, {{4}, {{0, 0}}, Color::rgb(0x808080)}}}});
    map.add_layer({.name = "loose", .content = PlacedLayer{{{{2}, {{5, 0}}}, {{3}, {{4, 3}}}}}});
    const auto [copy, losses] = exported(map);
    EXPECT_THAT(layer_names(copy), ElementsAre("stacked", "stacked 2", "loose"));
    EXPECT_TRUE(copy.layers[1].cells() && copy.layers[2].objects());
    EXPECT_THAT(losses, mentions("become objects: loose"));
}

TEST(TiledExport, BackdropsAreCroppedScaledClippedAndKeepTheirScrolling) {
    Map map = map_of_sheet();
    const SheetPtr art = map.tilesets[0].tileset->sheets[0];
    map.background = black;
    map.add_layer({.name = "colour", .content = ColorLayer{test::yellow}, .clip = Rect{1, 1, 6, 4}});
    map.add_layer({.name = "scaled", .content = ImageLayer{art, Rect{4, 0, 2, 2}, {-2, 1}, false}, .offset = {1, 0}});
    map.add_layer({.name = "clipped",
                   .content = ImageLayer{art},
                   .offset = {-3, 1},
                   .scroll = {.period = {8, 2}},
                   .clip = Rect{5, 1, 3, 3}});
    map.add_layer({.name = "spaced",
                   .content = ImageLayer{art, Rect{0, 0, 3, 1}},
                   .offset = {0, 5},
                   .scroll = {.speed = {20, 0}, .period = {5, 0}}});
    EXPECT_EQ(exported(map).map.layers.at(4).scroll.speed, (Vec2{20, 0}));
}

TEST(TiledExport, ValuesRoomsAndLinksAreCarriedInTheFormsThatTiledHas) {
    Map map = map_of_sheet();
    CellLayer values{.grid = map.grid,
                     .bounds = map.cells,
                     .authored = Authored::values,
                     .legend = {{2, "wall", white, {.blocked = side::all}}}};
    values.values.set({1, 2}, 2);
    map.add_layer({.name = "terrain", .content = values});
    map.rooms = {{"hall", map.canvas, map.cells}};
    map.movement.side_view = true;
    const Object door{.id = 3, .name = "door", .links = {{"b.tmx", {4, 5}}}, .solid = true};
    map.add_layer({.name = "events", .content = ObjectLayer{{door, door}}});

    const auto [copy, losses] = exported(map);
    EXPECT_THAT(layer_names(copy), ElementsAre("terrain values", "events", "rooms"));
    EXPECT_EQ(copy.traits_of(copy.layers[0].cells()->tiles.at({1, 2})).blocked, side::all);
    const Object& second = copy.layers[1].objects()->objects.at(1);
    EXPECT_EQ(second.id, 4);
    EXPECT_TRUE(second.solid);
    EXPECT_EQ(*find(second.properties, "link_y"), Value(5));
    EXPECT_EQ(copy.movement, map.movement);
    EXPECT_THAT(losses, mentions("source_id"));
}

TEST(TiledExport, ShadowsAndRegionsStillHaveNoSayWhereTheTopmostTileDecides) {
    Map map = map_of_sheet();
    map.movement.rule = PassageRule::topmost_decides;
    map.add_tile_layer("ground", {{1}});
    map.add_tile_layer("shadow", {{2}}).cells()->authored = Authored::nothing;
    CellLayer& regions = *map.add_tile_layer("regions").cells();
    regions.authored = Authored::values;
    regions.values.set({0, 0}, 9);

    const Map copy = exported(map).map;
    std::vector<bool> silent;
    silent.reserve(copy.layers.size());
    for (const Layer& layer : copy.layers)
        silent.push_back(copy.traits_of(layer.cells()->tiles.at({0, 0})).see_through);
    EXPECT_THAT(silent, ElementsAre(false, true, true));
}

TEST(TiledExport, ATiledMapKeepsItsObjectsPropertiesAndTheNamesOfItsFiles) {
    const test::TempFolder folder;
    folder.write("art/t.png", encode_png(sheet()));
    folder.write("art/t.tsx", xml_tileset);
    const Map map = require(load_map(
        folder.write("in.tmx", tmx(R"(<objectgroup name="o" class="Things" color="#ff0000">
        <properties><property name="k" type="class" propertytype="K"><properties><property name="b" type="bool" value="true"/></properties></property>
        <property name="l" type="list"><item type="color" value="#80112233"/></property><property name="s" value="a&#10;&lt;b"/></properties>
        <object id="1" x="1" y="2" width="3" height="4" rotation="45"/><object id="2" gid="3" x="2" y="2" width="4" height="2" visible="0"/>
        <object id="3" x="1" y="1"><polyline points="0,0 2,1"/></object><object id="4" type="spawn"><point/></object>
        <object id="5" width="9" height="9"><text wrap="1" valign="bottom"> a
b</text></object></objectgroup>)",
                                   R"( orientation="isometric")", R"(<tileset firstgid="1" source="art/t.tsx"/>)"))));
    for (const char* name : {"deep/er/out.tmx", "deep/er/out.tmj"}) {
        EXPECT_EQ(require(write_tiled(map, folder.path(name))).files.size(), 1U);
        EXPECT_THAT(folder.read(name), HasSubstr("\"../../art/t.tsx\""));
        EXPECT_THAT(folder.read(name), testing::Not(HasSubstr("polygon")));
        const Layer copy = require(load_map(folder.path(name))).layers.at(0);
        EXPECT_EQ(copy.objects()->objects, map.layers[0].objects()->objects);
        EXPECT_EQ(copy.properties, map.layers[0].properties);
    }
}

TEST(TiledExport, WritesNothingWhenCancelledOrWhenAnUnrelatedFileIsInTheWay) {
    const test::TempFolder folder;
    EXPECT_EQ(write_tiled(map_of_sheet(), folder.path("a.tmx"), [](double done) { return done < 0.5; }).error().code,
              "cancelled");
    folder.write("a-tiles/t.png", "someone's own");
    EXPECT_EQ(write_tiled(map_of_sheet(), folder.path("a.tmx")).error().code, "file-in-the-way");
    EXPECT_FALSE(File::open(folder.path("a.tmx")));
}

TEST(TiledExport, ATilesetFileHoldsItsWangSets) {
    Tileset tileset = Tileset::cut("t", Sheet::from_image("t", sheet()), {2, 2});
    tileset.details[2].probability = 0.25;
    tileset.wang_sets = {
        {"paths", WangSet::Kind::edge, {{"road", test::red, 2}}, {{2, {1, 0, 0, 0, 1, 0, 0, 0}}}, true}};
    const TilesetPtr copy = open(require(encode_tsx(tileset, "t.png")), {}, "t.tsx")->map().tilesets.at(0).tileset;
    EXPECT_EQ(copy->wang_sets, tileset.wang_sets);
    EXPECT_EQ(copy->details, tileset.details);
    tileset.add_tile(tileset.sheets[0]);
    EXPECT_FALSE(encode_tsx(tileset, "t.png"));
}

}  // namespace tw::tiled_test
