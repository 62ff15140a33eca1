#include <tilewright/formats/godot.hpp>

#include <tilewright/formats/loader.hpp>

#include "formats/text/base64.hpp"
#include "support/support.hpp"

namespace tw {
namespace {

class GodotScene : public testing::Test {
protected:
    /// Tiles 1 to 4 are red, green, blue and yellow.
    static Tileset paints(Size tile = {16, 16}) {
        Image sheet({4 * tile.width, tile.height});
        int x = 0;
        for (const Color color : {test::red, test::green, test::blue, test::yellow})
            sheet.fill(Rect::at({tile.width * x++, 0}, tile), color);
        return Tileset::cut("paints", Sheet::from_image("paints", sheet), tile);
    }

    static Map map_of(Tileset tileset, const std::vector<std::vector<std::uint32_t>>& rows, const Grid& grid = {}) {
        Map map = Map::blank(grid, {3, 3});
        map.add_tileset(std::move(tileset));
        map.add_tile_layer("ground", rows);
        return map;
    }

    void write(const Map& map) {
        losses = require(write_godot_scene(map, folder.path("a.tscn"), {.force = true})).losses;
        text = folder.read("a.tscn");
    }

    void expect_lines(const std::vector<std::string>& lines) const {
        for (const std::string& line : lines) EXPECT_THAT(text, testing::HasSubstr(line + '\n'));
    }

    /// The layer's version, and then x, y, source, column, row and alternative for each cell.
    std::vector<int> cells_of(const std::string& layer) const {
        const std::size_t start = text.find("PackedByteArray(\"", text.find("name=\"" + layer + '"')) + 17;
        const std::string bytes = from_base64(text.substr(start, text.find('"', start) - start)).value();
        std::vector<int> numbers;
        for (std::size_t i = 0; i < bytes.size(); i += 2)
            numbers.push_back(static_cast<std::uint8_t>(bytes[i]) | static_cast<std::uint8_t>(bytes[i + 1]) << 8);
        return numbers;
    }

    test::TempFolder folder;
    std::string text;
    Findings losses;
};

TEST_F(GodotScene, CellsKeepTheirFlipsAndFramesLieSideBySide) {
    Tileset tileset = paints();
    tileset.details[1].animation.frames = {{3, Time{100'000}}, {0, Time{250'000}}};
    write(map_of(tileset, {{3 | Tile::transpose | Tile::flip_x, 2}}));
    EXPECT_THAT(cells_of("ground"), testing::ElementsAre(0, 0, 0, 0, 2, 0, 0x5000, 1, 0, 1, 0, 0, 0));
    expect_lines({"0:0/animation_frame_0/duration = 0.1\n0:0/animation_frame_1/duration = 0.25\n0:0/0 = 0"});
    const Image strip = require(Loader().sheet(File::at(folder.path("a-tiles/paints-animations.png"))))->image();
    EXPECT_EQ((strip[{0, 0}]), test::yellow);
    EXPECT_EQ((strip[{16, 0}]), test::red);
    EXPECT_THAT(losses, testing::IsEmpty());
}

TEST_F(GodotScene, ATallTileStandsOnItsCellAndItsMirroredCopyHasMirroredCollision) {
    Tileset tileset = paints({16, 32});
    tileset.details[0].collision = {{.position = {0, 24}, .size = {4, 8}}};
    tileset.details[0].properties = {{"weight", 2.0}};
    write(map_of(tileset, {{1 | Tile::flip_x}}));
    EXPECT_EQ(cells_of("ground").back(), 1);
    expect_lines({"0:0/0/texture_origin = Vector2i(0, 8)", "0:0/1/flip_h = true",
                  "0:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(-8, 0, -4, 0, -4, 8, -8, 8)",
                  "0:0/1/physics_layer_0/polygon_0/points = PackedVector2Array(8, 0, 4, 0, 4, 8, 8, 8)",
                  "0:0/1/custom_data_0 = 2.0", "custom_data_layer_0/name = \"weight\"\ncustom_data_layer_0/type = 3"});
    EXPECT_LT(text.find("physics_layer_0/collision_layer"), text.find("sources/0"));
}

TEST_F(GodotScene, WaterUnderABridgeDoesNotCollide) {
    Tileset tileset = paints();
    tileset.traits = {{.blocked = side::all}, {}};
    Map map = map_of(tileset, {{1, 1}});
    map.movement.rule = PassageRule::topmost_decides;
    map.add_tile_layer("bridge", {{0, 2}});
    write(map);
    EXPECT_THAT(cells_of("ground"), testing::ElementsAre(0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 8));
    expect_lines(
        {"0:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(-8, -8, 8, -8, 8, 8, -8, 8)", "0:0/8 = 8"});
    EXPECT_THAT(text, testing::Not(testing::HasSubstr("0:0/8/physics")));
}

TEST_F(GodotScene, DiamondsAndHexesLieWhereTheyDid) {
    write(map_of(paints({32, 16}), {{1}}, {GridKind::isometric, {32, 16}}));
    expect_lines({"tile_shape = 1\ntile_layout = 5", "y_sort_enabled = true\nposition = Vector2(32, 0)"});
    write(map_of(paints({28, 32}), {{1}},
                 {.kind = GridKind::hexagonal, .cell = {28, 32}, .shifted = Parity::even, .hex_side = 4}));
    expect_lines({"tile_shape = 3\ntile_layout = 1\ntile_size = Vector2i(28, 24)", "position = Vector2(0, 4)"});
}

TEST_F(GodotScene, ADiamondsCornerLabelsAWholeSideOfAHex) {
    Tileset tileset = paints({28, 32});
    tileset.wang_sets = {
        {.terrains = {{"moss", test::green}}, .tiles = {{0, {0, 1, 0, 0, 0, 0, 0, 0}}}},
        {.kind = WangSet::Kind::mixed, .terrains = {{"sand", test::yellow}}, .tiles = {{1, {1, 0, 0, 0, 0, 0, 1, 1}}}}};
    const auto bits_of = [&](const std::string& tile) {
        std::vector<std::string> bits;
        for (std::string_view line : split_lines(text))
            if (line.starts_with(tile + "/0/terrains_peering_bit/"))
                bits.emplace_back(line.substr(line.rfind('/') + 1));
        return bits;
    };
    Grid hexes{.kind = GridKind::hexagonal, .cell = {28, 32}, .hex_side = 16};
    write(map_of(tileset, {{1, 2}}, hexes));
    EXPECT_THAT(bits_of("0:0"), testing::ElementsAre("top_right_corner = 0", "bottom_right_corner = 0"));
    EXPECT_THAT(bits_of("1:0"), testing::ElementsAre("top_right_side = 0", "top_left_side = 0", "top_corner = 0"));
    hexes.stagger = Stagger::columns;
    write(map_of(tileset, {{1, 2}}, hexes));
    EXPECT_THAT(bits_of("0:0"), testing::ElementsAre("right_corner = 0"));
    EXPECT_THAT(bits_of("1:0"), testing::ElementsAre("top_right_side = 0", "top_left_side = 0", "top_left_corner = 0",
                                                     "top_side = 0", "top_right_corner = 0"));
}

TEST_F(GodotScene, CustomDataOfMixedTypesGetsOneThatHoldsItAll) {
    Tileset tileset = paints();
    tileset.details[0].properties = {{"weight", 2}, {"key", 7}};
    tileset.details[1].properties = {{"weight", 0.5}, {"key", "gold"}};
    write(map_of(tileset, {{1, 2}}));
    expect_lines({"custom_data_layer_0/type = 3", "custom_data_layer_1/type = 4", "0:0/0/custom_data_1 = \"7\""});
}

TEST_F(GodotScene, MovingPicturesLinesAndTextAreWrittenAsGodotReadsThem) {
    Tileset tileset = paints();
    tileset.details[0].animation.frames = {{0, Time{5000}}};
    Map map = map_of(tileset, {{2}});
    const Object spark{.picture = PlacedTile{{1}}};
    const Object rail{.shape = {.kind = ShapeKind::polyline, .points = {{1, 2}, {3, 4}}}};
    const Object sign{.shape = {.size = {30, 9}},
                      .caption = Caption{.text = "Inn", .wrap = true, .horizontal = Align::end}};
    map.add_layer({.name = "things", .content = ObjectLayer{{spark, rail, sign}}});
    write(map);
    EXPECT_THAT(text, testing::HasSubstr(R"(animations = [{"frames": [{"duration": 0.05, "texture": SubResource()"));
    expect_lines({R"(}], "loop": true, "name": &"default", "speed": 10.0}])",
                  R"(_data = {"points": PackedVector2Array(0, 0, 0, 0, 1, 2, 0, 0, 0, 0, 3, 4)})",
                  "text = \"Inn\"\nhorizontal_alignment = 2\nvertical_alignment = 0\nautowrap_mode = 3"});
}

TEST_F(GodotScene, ObjectsAreNodesWhoseWordsStayText) {
    Map map = map_of(paints(), {{1}});
    const Object door{.id = 7,
                      .name = "a/\"b\"\n[node]",
                      .type = "door",
                      .shape = {.position = {4, 6}, .size = {8, 10}},
                      .links = {{"inn.tscn", {2, 3}}},
                      .properties = {{"locked", true}, {"two words", "x\ny"}}};
    const Object turned{.picture = PlacedTile{{2 | Tile::transpose | Tile::flip_x}, {{16, 0}}}};
    map.add_layer({.name = "things", .content = ObjectLayer{{door, turned}}, .scroll = {.parallax = {0.5, 1}}});
    write(map);
    expect_lines(
        {R"([node name="a__b_\u000a[node]" type="Area2D" parent="things/things" groups=["door"]])",
         "position = Vector2(4, 6)", "size = Vector2(8, 10)", "metadata/locked = true",
         R"(metadata/other_properties = {"two words": "x\u000ay"})",
         R"(metadata/links = [{"map": "inn.tscn", "x": 2, "y": 3, "on_touch": true, "active": true, "from_beside": false}])",
         "type=\"Parallax2D\" parent=\".\"]\nscroll_scale = Vector2(0.5, 1)\nrepeat_times = 1",
         "rotation = 1.570796\nscale = Vector2(1, -1)", "flip_v = true"});
}

TEST_F(GodotScene, ASceneThatSomeoneWorkedOnIsNotReplaced) {
    folder.write("a.tscn", "[gd_scene format=3]\n");
    EXPECT_EQ(write_godot_scene(map_of(paints(), {{1}}), folder.path("a.tscn")).error().code, "file-in-the-way");
}

}  // namespace
}  // namespace tw
