#include <tilewright/tools/convert.hpp>

#include <functional>
#include <random>

#include <tilewright/render/renderer.hpp>
#include <tilewright/world/wang_rules.hpp>

#include "support/support.hpp"

namespace tw::conversion_test {
namespace {

using testing::HasSubstr;

Map plain_map(std::mt19937& random) {
    Map map = Map::blank({.cell = {2, 2}}, {4, 3});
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
        {[](Map& m) { m.layers[1].offset = {2, 0}; },
         [](const Map& m) { return any_layer(m, [](const Layer& l) { return l.offset.x == 2; }); }, "Vector2(2, 0)",
         "offsets", true},
        {[](Map& m) { add_object(m, {.id = 1, .name = "well", .shape = {ShapeKind::ellipse, {}, {4, 2}}}); },
         [](const Map& m) { return any_object(m, [](const Object& o) { return o.shape.kind == ShapeKind::ellipse; }); },
         "Ellipse", "ellipses|objects"},
        {[](Map& m) { add_object(m, {.id = 2, .links = {{"inn", {1, 2}, true, true, true}}}); },
         [](const Map& m) {
             return any_object(m, [](const Object& o) { return !o.links.empty() && o.links[0].from_beside; });
         },
         "\"from_beside\": true", "beside|cannot hold objects"},
        {[](Map& m) {
             change_tileset(m, [](Tileset& t) { t.details[0].animation.frames = {{0, Time{9000}}, {1, Time{9000}}}; });
         },
         [](const Map& m) { return any_tile(m, [](const TileDetails& t) { return !t.animation.frames.empty(); }); },
         "animation_frame_1/duration = 0.009", "animat"},
        {[](Map& m) { change_tileset(m, [](Tileset& t) { t.details[0].collision = {{.size = {1, 2}}}; }); },
         [](const Map& m) { return any_tile(m, [](const TileDetails& t) { return !t.collision.empty(); }); },
         "PackedVector2Array(-1, -1, 0, -1, 0, 1, -1, 1)", "collision"},
        {[](Map& m) { change_tileset(m, [](Tileset& t) { t.details[0].properties = {{"ore", "tin"}}; }); },
         [](const Map& m) {
             return any_tile(m, [](const TileDetails& t) { return find(t.properties, "ore") != nullptr; });
         },
         "= \"tin\"", "properties of tiles"},
        {[](Map& m) { change_tileset(m, [](Tileset& t) { t.properties = {{"artist", "me"}}; }); },
         [](const Map& m) { return find(m.tilesets[0].tileset->properties, "artist") != nullptr; }, "artist",
         "properties of tilesets"},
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

Converted converted_project(const std::string& input, const std::string& folder, ConvertTarget target) {
    return require(convert_project(require(File::open(input)), folder, {.target = target}));
}

}  // namespace

TEST(Conversion, WhateverDiffersAfterwardsWasListedAsALoss) {
    std::mt19937 random(20);
    for (std::size_t round = 0; round < 2 * features().size(); ++round) {
        Map map = plain_map(random);
        std::vector<const Feature*> chosen;
        for (std::size_t i = 0; i < features().size(); ++i)
            if (round < features().size() ? i == round : random() % 3 == 0)
                chosen.emplace_back(&features()[i])->add(map);
        for (const std::string name : {"a.tmx", "a.tmj", "a.txt", "a.tscn"}) {
            SCOPED_TRACE(name + " in round " + std::to_string(round));
            const test::TempFolder folder;
            std::string told;
            for (const Finding& loss : require(export_map(map, folder.path(name), *export_target(name))).losses)
                told += loss.message + '\n';
            const bool is_scene = name.ends_with(".tscn");
            const Map copy = is_scene ? Map{} : require(open_document(folder.path(name)))->map();
            bool picture_may_differ = is_scene;
            for (const Feature* feature : chosen) {
                if (is_scene ? folder.read(name).contains(feature->in_a_scene) : feature->is_in(copy)) continue;
                const auto is_told = [&](std::string_view words) { return told.contains(words); };
                EXPECT_TRUE(std::ranges::any_of(split(feature->words, '|'), is_told)) << feature->words << '\n' << told;
                picture_may_differ |= feature->changes_picture;
            }
            if (!picture_may_differ) {
                EXPECT_EQ(tiles_of(copy, map.canvas), tiles_of(map, map.canvas));
            }
        }
    }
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
