#include <tilewright/tools/convert.hpp>

#include <functional>
#include <random>
#include <ranges>

#include <fmt/format.h>

#include <tilewright/codec/image_file.hpp>
#include <tilewright/formats/celeste/character_grid.hpp>
#include <tilewright/nav/objects.hpp>
#include <tilewright/render/renderer.hpp>
#include <tilewright/world/shapes.hpp>
#include <tilewright/world/wang_rules.hpp>

#include "support/support.hpp"

namespace tw::conversion_test {
namespace {

using testing::HasSubstr;

Map plain_map(std::mt19937& random, const Grid& grid = {.cell = {2, 2}}) {
    Map map = Map::blank(grid, {4, 3});
    map.add_tileset(Tileset::cut("t", Sheet::from_image("t", test::picture({"rgbywk", "kwybgr"})), {2, 2}));
    for (const char* name : {"low", "high"}) {
        CellLayer& cells = *map.add_tile_layer(name).cells();
        for (int i = 0; i < 12; ++i) cells.tiles.set({i % 4, i / 4}, {1 + static_cast<std::uint32_t>(random() % 3)});
    }
    map.layers[1].cells()->tiles.set({1, 1}, {});
    map.layers[1].cells()->tiles.set({0, 0}, {1});
    return map;
}

void change_tileset(Map& map, const std::function<void(Tileset&)>& change) {
    Tileset tileset = *map.tilesets[0].tileset;
    change(tileset);
    map.tilesets[0].tileset = std::make_shared<const Tileset>(std::move(tileset));
}

bool any_layer(const Map& map, const std::function<bool(const Layer&)>& test) {
    return std::ranges::any_of(map.layers, test);
}

bool any_object(const Map& map, const std::function<bool(const Object&)>& test) {
    return any_layer(map, [&](const Layer& layer) {
        return layer.objects() && std::ranges::any_of(layer.objects()->objects, test);
    });
}

bool any_tile(const Map& map, const std::function<bool(const TileDetails&)>& test) {
    return std::ranges::any_of(map.tilesets, [&](const TilesetSlot& slot) {
        return std::ranges::any_of(slot.tileset->details, [&](const auto& entry) { return test(entry.second); });
    });
}

void add_object(Map& map, Object object) {
    map.add_layer({.name = "things", .content = ObjectLayer{{std::move(object)}}, .role = LayerRole::objects});
}

/// Something that a map can have, how to tell that it survived, and the words by which a loss may name it.
struct Feature {
    std::function<void(Map&)> add;
    std::function<bool(const Map&)> is_in;
    std::string in_a_scene;
    std::string words;
    bool changes_picture = false;
};

const std::vector<Feature>& features() {
    static const std::vector<Feature> all{
        {[](Map& m) { m.properties = {{"music", "rain"}}; },
         [](const Map& m) { return find(m.properties, "music") != nullptr; }, "metadata/music = \"rain\"",
         "map's properties"},
        {[](Map& m) { m.movement.wraps_x = true; }, [](const Map& m) { return m.movement.wraps_x; }, "wraps_x = true",
         "movement"},
        {[](Map& m) { m.movement.side_view = true; }, [](const Map& m) { return m.movement.side_view; },
         "side_view = true", "movement"},
        {[](Map& m) { m.rooms = {{"hall", m.canvas, m.cells}}; }, [](const Map& m) { return !m.rooms.empty(); },
         "name=\"hall\"", "rooms"},
        {[](Map& m) { m.layers[1].properties = {{"damp", 3}}; },
         [](const Map& m) {
             return any_layer(m, [](const Layer& l) { return find(l.properties, "damp") != nullptr; });
         },
         "metadata/damp = 3", "properties of layers"},
        {[](Map& m) { m.layers[1].opacity = 0.6; },
         [](const Map& m) { return any_layer(m, [](const Layer& l) { return l.opacity == 0.6; }); },
         "modulate = Color(1, 1, 1, 0.6)", "opacity", true},
        {[](Map& m) { m.layers[1].blend = BlendMode::screen; },
         [](const Map& m) { return any_layer(m, [](const Layer& l) { return l.blend == BlendMode::screen; }); },
         "blend_mode", "blend", true},
        {[](Map& m) { m.layers[1].scroll.parallax = {0.5, 1}; },
         [](const Map& m) { return any_layer(m, [](const Layer& l) { return l.scroll.parallax.x == 0.5; }); },
         "scroll_scale = Vector2(0.5, 1)", "parallax"},
        {[](Map& m) { m.layers[1].scroll.ramp = SpeedRamp{Time{9'000'000}, Time{1}, {1, 0}}; },
         [](const Map& m) { return any_layer(m, [](const Layer& l) { return l.scroll.ramp.has_value(); }); }, "ramp",
         "speed|scrolling"},
        {[](Map& m) { m.layers[1].offset = {2.25, 0}; },
         [](const Map& m) { return any_layer(m, [](const Layer& l) { return l.offset.x == 2.25; }); }, ".25, ",
         "offsets", true},
        {[](Map& m) { add_object(m, {.id = 1, .name = "well", .shape = {ShapeKind::ellipse, {}, {4, 2}}}); },
         [](const Map& m) { return any_object(m, [](const Object& o) { return o.shape.kind == ShapeKind::ellipse; }); },
         "Ellipse", "ellipses|objects"},
        {[](Map& m) { add_object(m, {.id = 2, .links = {{"inn", {1, 2}, true, true, true}}}); },
         [](const Map& m) {
             return any_object(m, [](const Object& o) { return !o.links.empty() && o.links[0].from_beside; });
         },
         "\"from_beside\": true", "beside|hold objects|their objects"},
        {[](Map& m) {
             change_tileset(m, [](Tileset& t) { t.details[0].animation.frames = {{0, Time{9000}}, {1, Time{9000}}}; });
         },
         [](const Map& m) { return any_tile(m, [](const TileDetails& t) { return !t.animation.frames.empty(); }); },
         "duration", "animat"},
        {[](Map& m) { change_tileset(m, [](Tileset& t) { t.details[0].collision = {{.size = {1, 2}}}; }); },
         [](const Map& m) { return any_tile(m, [](const TileDetails& t) { return !t.collision.empty(); }); },
         "polygon_0/points", "collision"},
        {[](Map& m) { change_tileset(m, [](Tileset& t) { t.details[0].properties = {{"ore", "tin"}}; }); },
         [](const Map& m) {
             return any_tile(m, [](const TileDetails& t) { return find(t.properties, "ore") != nullptr; });
         },
         "= \"tin\"", "properties of tiles|their properties"},
        {[](Map& m) { change_tileset(m, [](Tileset& t) { t.properties = {{"artist", "me"}}; }); },
         [](const Map& m) { return find(m.tilesets[0].tileset->properties, "artist") != nullptr; }, "artist",
         "properties of tilesets|their properties"},
        {[](Map& m) {
             change_tileset(m, [](Tileset& t) {
                 t.wang_sets = {
                     {.name = "w", .terrains = {{"moss", test::green}}, .tiles = {{0, {0, 1, 0, 1, 0, 1, 0, 1}}}}};
             });
         },
         [](const Map& m) { return !m.tilesets[0].tileset->wang_sets.empty(); }, "name = \"moss\"", "terrain sets"},
    };
    return all;
}

Image tiles_of(const Map& map, Rect area) { return render_image(Scene(map, {.objects = false}), {area}); }

std::string messages_of(const Findings& losses) {
    std::string told;
    for (const Finding& loss : losses) told += loss.message + '\n';
    return told;
}

/// GoogleTest's patterns have no alternatives on Windows.
bool mentions(const std::string& told, std::string_view words) {
    return std::ranges::any_of(split(words, '|'), [&](std::string_view word) { return told.contains(word); });
}

void expect_losses_listed(const Map& map, const std::vector<const Feature*>& chosen, const std::string& name) {
    SCOPED_TRACE(name);
    const test::TempFolder folder;
    const std::string told = messages_of(require(export_map(map, folder.path(name), *export_target(name))).losses);
    const bool is_scene = name.ends_with(".tscn");
    const Map copy = is_scene ? Map{} : require(open_document(folder.path(name)))->map();
    bool picture_may_differ = is_scene || mentions(told, "shape of the grid");
    for (const Feature* feature : chosen) {
        if (is_scene ? folder.read(name).contains(feature->in_a_scene) : feature->is_in(copy)) continue;
        EXPECT_PRED2(mentions, told, feature->words);
        picture_may_differ |= feature->changes_picture;
    }
    if (!picture_may_differ) {
        EXPECT_EQ(tiles_of(copy, Rect::at(copy.canvas.origin(), map.canvas.size())), tiles_of(map, map.canvas));
    }
}

/// One side of a map as statements, all of which must hold of its copy unless a loss has one of the words.
struct Aspect {
    std::string words;
    std::function<std::set<std::string>(const Map&)> statements;
};

std::set<std::string> picture_at(const Map& map, Time time) {
    const Image picture = render_image(Scene(map, {.objects = false, .backdrops = false}), {map.canvas, time});
    const std::span<const Color> pixels = picture.pixels();
    return {"picture " +
            std::to_string(digest_of({reinterpret_cast<const char*>(pixels.data()), pixels.size_bytes()}).crc)};
}

std::set<std::string> names_of(const Properties& properties, const std::string& owner) {
    std::set<std::string> names;
    for (const Property& property : properties) names.insert(owner + " has " + property.name);
    return names;
}

std::set<std::string> object_facts(const Map& map) {
    std::set<std::string> facts;
    for (const auto& [object, box, cell] : find_objects(map, map.grid)) {
        if (object->name.empty() && object->type.empty()) continue;
        const Point at = map.grid.box(cell).origin() - map.canvas.origin();
        const std::string title = fmt::format("{} {} at {},{} solid {} spawn {} links {}", object->type, object->name,
                                              at.x, at.y, object->solid, object->is_spawn, object->links.size());
        facts.insert(title);
        facts.merge(names_of(object->properties, title));
    }
    return facts;
}

std::set<std::string> blocked_cells(const Map& map) {
    const Passage passage = require(Passage::make(map, {.objects = false}));
    std::set<std::string> facts;
    for (const Cell cell : rectangle_cells(passage.bounds())) {
        const Point at = map.grid.box(cell).origin() - map.canvas.origin();
        if (map.rooms.empty() || map.room_at(map.grid.box(cell).origin()))
            facts.insert(fmt::format("{},{} open {}", at.x, at.y, passage.at(cell).is_open()));
    }
    return facts;
}

const std::vector<Aspect>& aspects() {
    static const std::vector<Aspect> all{
        {"decorations|edge of a room|offsets of tiles", [](const Map& map) { return picture_at(map, {}); }},
        {"decorations|edge of a room|offsets of tiles|animat",
         [](const Map& map) { return picture_at(map, Time{610'000}); }},
        {"hold objects", object_facts},
        {"passage", blocked_cells},
        {"map's properties", [](const Map& map) { return names_of(map.properties, "the map"); }},
        {"rooms",
         [](const Map& map) { return map.rooms | std::views::transform(&Room::name) | std::ranges::to<std::set>(); }},
        {"movement",
         [](const Map& map) {
             const auto [rule, wraps_x, wraps_y, side_view, diagonals] = map.movement;
             return std::set{fmt::format("moves {} {} {} {}", wraps_x, wraps_y, side_view, diagonals)};
         }},
    };
    return all;
}

Converted converted_project(const std::string& input, const std::string& folder, ConvertTarget target) {
    return require(convert_project(require(File::open(input)), folder, {.target = target}));
}

}  // namespace

TEST(Conversion, WhateverDiffersAfterwardsWasListedAsALoss) {
    const std::array<Grid, 6> grids{
        {{.cell = {2, 2}},
         {GridKind::isometric, {2, 2}},
         {.kind = GridKind::staggered, .cell = {2, 2}, .shifted = Parity::even},
         {.kind = GridKind::hexagonal, .cell = {2, 4}, .hex_side = 2},
         {.kind = GridKind::hexagonal, .cell = {4, 2}, .stagger = Stagger::columns, .hex_side = 2},
         {.kind = GridKind::oblique, .cell = {2, 2}, .skew = {1, 0}}}};
    std::mt19937 random(20);
    for (const Grid& grid : grids) {
        for (std::size_t round = 0; round < features().size() + 4; ++round) {
            SCOPED_TRACE(fmt::format("{} grid, round {}", grid_kind_names[std::to_underlying(grid.kind)], round));
            Map map = plain_map(random, grid);
            std::vector<const Feature*> chosen;
            for (std::size_t i = 0; i < features().size(); ++i)
                if (round < features().size() ? i == round : random() % 3 == 0)
                    chosen.emplace_back(&features()[i])->add(map);
            for (const std::string name : {"a.tmx", "a.tmj", "a.txt", "a.tscn"})
                expect_losses_listed(map, chosen, name);

            // A character grid holds none of them.
            Losses losses;
            require(celeste::write_character_grid(map, map.layers[1].id, losses));
            const std::string told = messages_of(losses.findings({}));
            for (const Feature* feature : chosen) EXPECT_PRED2(mentions, told, feature->words);
            EXPECT_EQ(mentions(told, "kind of grid"), grid.kind != GridKind::square);
        }
    }
}

TEST(Conversion, WhateverAnExampleLosesWasListed) {
    const test::TempFolder folder;
    const File ldtk =
        File::in_memory({{"world.ldtk", require(File::at(test::source_path("fuzz/seeds/ldtk/rules.ldtk")).read())},
                         {"tiles.png", require(File::at(test::source_path("fuzz/project/tiles.png")).read())}});
    std::vector<File> files{*ldtk.find("world.ldtk"),
                            File::at(folder.write("maze.map", "type octile\nheight 1\nwidth 3\nmap\n.@W\n"))};
    for (const char* example :
         {"cave/Maps/cave.bin", "village/Data/Map001.rvdata2", "island/island.tmx", "tunnel/tunnel.p8"})
        files.push_back(File::at(test::source_path(std::string("examples/") + example)));
    for (const File& file : files) {
        const DocumentPtr original = require(Loader().open(file));
        for (const std::string extension : {".tmj", ".txt"}) {
            const std::string path = folder.path(file.stem() + extension);
            const std::string told = messages_of(require(convert(*original, path)).losses);
            const Map copy = require(load_map(path));
            for (const Aspect& aspect : aspects()) {
                if (mentions(told, aspect.words)) continue;
                std::vector<std::string> lost;
                std::ranges::set_difference(aspect.statements(original->map()), aspect.statements(copy),
                                            std::back_inserter(lost));
                EXPECT_THAT(lost, testing::IsEmpty()) << path << " says only:\n" << told;
            }
        }
    }
}

TEST(Conversion, ATiledProjectKeepsItsBytesAndGathersWhatLiesOutside) {
    const test::TempFolder folder;
    const std::string map =
        R"(<!-- by hand --><map orientation="orthogonal" width="1" height="1" tilewidth="2" tileheight="2">
 <tileset firstgid="7" source="../../kit/t.tsx"/><layer id="4" width="1" height="1"><data encoding="csv">8</data></layer>
 <objectgroup id="9"><object id="5" width="2" height="1"><ellipse/>
  <properties><property name="song" type="file" value="../rain.ogg"/></properties></object></objectgroup></map>)";
    folder.write("game/levels/a.tmx", map);
    folder.write("game/rain.ogg", "drip");
    folder.write("game/mine.tiled-project", "{}");
    folder.write("kit/t.tsx",
                 R"(<tileset name="t" tilewidth="2" tileheight="2"><image source="art/t.png"/></tileset>)");
    folder.write("kit/art/t.png", encode_png(test::picture({"rrgg", "rrgg"})));

    // The second run must not take the first one's copy for a part of the project.
    for (int run = 0; run < 2; ++run) {
        const Converted copy = converted_project(folder.path("game"), folder.path("game/out"), ConvertTarget::tiled);
        EXPECT_THAT(copy.losses, testing::IsEmpty());
        EXPECT_EQ(File::at(folder.path("game/out")).files_below().size(), 5);
    }
    EXPECT_EQ(folder.read("game/out/levels/a.tmx"), std::string(map).replace(map.find("../../kit"), 9, "../outside"));
    EXPECT_EQ(folder.read("game/out/outside/t.png"), folder.read("kit/art/t.png"));
    EXPECT_EQ(folder.read("game/out/rain.ogg"), "drip");
    EXPECT_EQ(render_image(require(load_map(folder.path("game/out/levels/a.tmx"))), {.objects = false}),
              test::picture({"gg", "gg"}));
}

TEST(Conversion, ATiledProjectGathersNoOtherKindOfFileFromOutside) {
    const test::TempFolder folder;
    folder.write("game/a.tmx", R"(<map orientation="orthogonal" width="1" height="1" tilewidth="2" tileheight="2">
 <properties><property name="key" type="file" value="../diary.txt"/></properties></map>)");
    folder.write("diary.txt", "Dear diary");
    converted_project(folder.path("game"), folder.path("out"), ConvertTarget::tiled);
    for (const File& file : File::at(folder.path("out")).files_below()) EXPECT_NE(file.name(), "diary.txt");
    EXPECT_EQ(folder.read("out/a.tmx"), folder.read("game/a.tmx"));
}

TEST(Conversion, AGameBecomesTitledMapsThatShareTheirTilesetsAndLinkToEachOther) {
    const test::TempFolder folder;
    const std::string game = test::source_path("examples/village");
    converted_project(game, folder.path("out"), ConvertTarget::tiled);
    Loader loader;
    const Project project = loader.open_project(File::at(game));
    ASSERT_EQ(project.maps.size(), 2);
    std::vector<Map> copies;
    for (const Project::Entry& entry : project.maps) {
        const DocumentPtr original = require(loader.open(entry.file));
        const DocumentPtr copy = require(loader.open(File::at(folder.path("out/maps/" + entry.title + ".tmx"))));
        EXPECT_EQ(tiles_of(copy->map(), original->map().canvas), tiles_of(original->map(), original->map().canvas));
        EXPECT_THAT(copy->check(), testing::IsEmpty());
        copies.push_back(copy->map());
    }
    EXPECT_EQ(copies[0].tilesets[0].tileset, copies[1].tilesets[0].tileset);
    EXPECT_TRUE(any_object(copies[0], [&](const Object& object) {
        return !object.links.empty() && object.links[0].map == project.maps[1].title + ".tmx";
    }));

    // Painting with a Wang set gives the shapes that the game's own rules give.
    Map original = require(loader.open(project.maps[0].file))->map();
    const std::vector<Cell> blot{{3, 3}, {4, 3}, {5, 3}, {3, 4}, {4, 4}, {4, 5}};
    for (Map* map : {&original, copies.data()}) {
        const LayerId id = require(map->find_layer("0"));
        CellLayer& cells = *map->layer(id)->cells();
        cells.tiles = {};
        const CellRules& rules = map == &original ? rules_of(cells) : *wang_rules();
        const std::vector<Terrain> terrains = rules.terrains(*map, *map->layer(id));
        const auto ground = std::ranges::find_if(terrains, [](const Terrain& t) { return t.name.contains("A2:1"); });
        ASSERT_NE(ground, terrains.end());
        DirectWriter writer(*map);
        require(rules.paint_terrain(writer, id, blot, ground->id));
    }
    const Image painted = render_image(original, {.show_layers = {"0"}, .backdrops = false});
    EXPECT_NE(painted, Image(painted.size()));
    EXPECT_EQ(render_image(copies[0], {.show_layers = {"0"}, .backdrops = false}), painted);
}

TEST(Conversion, AModBecomesAGodotProjectWhoseTerrainsAreComplete) {
    const test::TempFolder folder;
    converted_project(test::source_path("examples/cave"), folder.path(), ConvertTarget::godot);
    EXPECT_THAT(folder.read("project.godot"), HasSubstr("config/name=\"cave\""));
    EXPECT_THAT(folder.read("maps/cave.tscn"), HasSubstr("[ext_resource type=\"TileSet\" path=\"../tilesets/"));
    std::string all;
    for (const File& file : File::at(folder.path("tilesets")).children()) {
        const DocumentPtr tile_set = require(Loader().open(file));
        EXPECT_THAT(tile_set->findings(), testing::IsEmpty());
        EXPECT_THAT(tile_set->check(), testing::IsEmpty());
        all += require(file.read());
    }
    EXPECT_THAT(all, HasSubstr("terrains_peering_bit/top_left_corner = 0"));

    folder.write("maps/cave.tscn", "worked on");
    EXPECT_EQ(
        convert_project(File::at(test::source_path("examples/cave")), folder.path(), {.target = ConvertTarget::godot})
            .error()
            .code,
        "file-in-the-way");
}

TEST(Conversion, TheRoomsOfAWorldBecomeMapsInTheirPlaces) {
    const test::TempFolder folder;
    std::mt19937 random(1);
    for (const char* name : {"in/a.tmx", "in/b.tmx"})
        require(export_map(plain_map(random), folder.path(name), ConvertTarget::tiled));
    const std::string world =
        folder.write("in/land.world", R"({"type": "world", "maps": [{"fileName": "a.tmx", "x": 0, "y": 0},
                                                                  {"fileName": "b.tmx", "x": 9, "y": -3}]})");
    converted_project(world, folder.path("out"), ConvertTarget::tiled);
    const Map copy = require(load_map(folder.path("out/maps/land.world")));
    ASSERT_EQ(copy.rooms.size(), 2);
    EXPECT_EQ(render_image(copy), render_image(require(load_map(world))));
    converted_project(folder.path("in"), folder.path("game"), ConvertTarget::godot);
    EXPECT_EQ(File::at(folder.path("game/maps")).children().size(), 3);
    EXPECT_THAT(folder.read("game/maps/land.tscn"),
                HasSubstr("instance=ExtResource(\"2\")]\nposition = Vector2(9, -3)"));
}

}  // namespace tw::conversion_test
