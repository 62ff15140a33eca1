#include <tilewright/formats/godot.hpp>

#include <fmt/format.h>

#include <support/support.hpp>
#include <tilewright/codec/image_file.hpp>
#include <tilewright/formats/loader.hpp>
#include <tilewright/tools/merge.hpp>

#include "laws.hpp"

namespace tw::godot_test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// `tiles` starts on line 6. The texture holds 4x4 tiles.
std::string tres(std::string_view tiles, std::string_view settings = "", std::string_view path = "res://art/t.png") {
    return fmt::format(R"([gd_resource type="TileSet" format=3]
[ext_resource type="Texture2D" path="{}" id="1_a"]
[sub_resource type="TileSetAtlasSource" id="atlas"]
texture = ExtResource("1_a")
texture_region_size = Vector2i(4, 4)
{}
[resource]
terrain_set_0/mode = 1
terrain_set_0/terrain_0/name = "grass"
sources/0 = SubResource("atlas")
{})",
                       path, tiles, settings);
}

Result<DocumentPtr> try_open(const std::string& text) {
    const File files = File::in_memory({{"game/project.godot", ""},
                                        {"game/art/t.png", encode_png(Image({16, 16}))},
                                        {"game/art/\"é\".png", encode_png(Image({16, 16}))},
                                        {"outside.png", encode_png(Image({16, 16}))},
                                        {"game/sets/a.tres", text}});
    return Loader().open(*files.find("game/sets/a.tres"));
}

Findings findings_of(const std::string& text) {
    const Result<DocumentPtr> document = try_open(text);
    if (!document) return {document.error()};
    Findings found = (*document)->findings();
    std::ranges::move((*document)->check(), std::back_inserter(found));
    return found;
}

std::vector<std::string> faults_of(const std::string& text) {
    std::vector<std::string> faults;
    for (const Finding& finding : findings_of(text))
        faults.push_back(fmt::format("{} {} {}", finding.place.line, to_string(finding.severity), finding.code));
    return faults;
}

/// Tile n has grass at the corners that its bits name, clockwise from the top right.
std::string corner_set(int without = 0) {
    Tileset tileset = Tileset::cut("t", Sheet::from_image("t", Image({16, 16})), {4, 4});
    WangSet& set = tileset.wang_sets.emplace_back();
    set.terrains = {{"grass", test::green}};
    for (int n = 1; n < 16; ++n)
        for (int corner = 0; corner < 4 && n != without; ++corner) set.tiles[n][2 * corner + 1] = n >> corner & 1;
    Losses losses;
    return require(encode_godot_tileset(tileset, "../art/t.png", losses));
}

TEST(GodotCheck, AMissingTileIsNamedByItsPeeringBits) {
    EXPECT_THAT(faults_of(corner_set()), IsEmpty());
    const Findings found = findings_of(corner_set(6));
    ASSERT_EQ(found.size(), 1U);
    EXPECT_THAT(found[0].message, HasSubstr("lacks 1 tile,"));
    EXPECT_THAT(found[0].remedy, HasSubstr("no tile has the bits (bottom_right_corner bottom_left_corner)."));
}

TEST(GodotCheck, CommentsLongValuesAndOtherLineEndsChangeNothing) {
    const std::string text = tres("; [note\n0:0/0/custom_data_0 = {\n\"a]\\\"\": [1, 2]\n} ; = \"\n4:0/0 = 0");
    std::string windows = "\xef\xbb\xbf";
    for (const std::string_view line : split_lines(text)) windows += fmt::format("  {} \r\n", line);
    for (const std::string& form : {text, windows}) EXPECT_THAT(faults_of(form), ElementsAre("10 error dangling-tile"));
}

TEST(GodotCheck, MarginsAndGapsLeaveRoomForFewerTiles) {
    EXPECT_THAT(faults_of(tres("3:3/0 = 0")), IsEmpty());
    EXPECT_THAT(faults_of(tres("margins = Vector2i(2, 0)\nseparation = Vector2i(1, 0)\n2:3/0 = 0")), IsEmpty());
    EXPECT_THAT(faults_of(tres("margins = Vector2i(3, 0)\nseparation = Vector2i(1, 0)\n2:3/0 = 0")),
                ElementsAre("8 error dangling-tile"));
}

TEST(GodotCheck, ATextureIsFoundWithinTheProject) {
    EXPECT_THAT(faults_of(tres("", "", R"(res://art/\"\u00e9\".png)")), IsEmpty());
    EXPECT_THAT(faults_of(tres("", "", "res://outside.png")), ElementsAre("2 error missing-file"));
    EXPECT_THAT(faults_of(tres("", "", R"(moved.png" uid="uid://b)")), ElementsAre("2 warning missing-file"));
}

TEST(GodotCheck, ReferencesNeedTheirResources) {
    EXPECT_THAT(faults_of(tres("", "sources/1 = SubResource( \"gone\" )\nscript = ExtResource(\"atlas\")")),
                ElementsAre("11 error dangling-resource", "12 error dangling-resource"));
}

TEST(GodotCheck, TerrainsAndBitsMustBelongToTheTilesSet) {
    const std::string tiles = R"(0:0/0/terrain = 0
0:0/0/terrain_set = 0
0:0/0/terrain = 1
0:0/0/terrains_peering_bit/top_side = 0
0:0/1/terrain_set = 1
0:0/1/terrain = 0)";
    EXPECT_THAT(faults_of(tres(tiles)), ElementsAre("6 warning bad-terrain", "8 warning bad-terrain",
                                                    "9 warning bad-terrain", "10 warning bad-terrain"));
    EXPECT_THAT(faults_of(tres("0:0/0/terrain_set = 0\n0:0/0/terrains_peering_bit/top_corner = 0", "tile_shape = 1")),
                IsEmpty());
}

TEST(GodotCheck, BrokenSyntaxIsRefusedWithItsLine) {
    for (const char* line : {"<<<<<<< HEAD", "0:0/0 = Vector2i(1, 2", "name = \"open", "[]"})
        EXPECT_THAT(faults_of(tres(line)), ElementsAre("6 error bad-resource")) << line;
    EXPECT_THAT(faults_of(tres(std::string(5000, '/') + " = 1")), ElementsAre("6 error too-large"));
}

TEST(GodotCheck, OtherResourcesAreNotTakenForTilesets) {
    for (const char* text : {R"([gd_resource type="Theme" format=3])", R"([gd_resource type="TileSet" format=2])"})
        EXPECT_THAT(faults_of(text), ElementsAre("0 error not-a-map")) << text;
}

TEST(GodotTileset, ItsContentsFollowItsKeysAndNotItsSpacing) {
    const auto contents = [](std::string_view tiles) { return require(try_open(tres(tiles)))->records().at({}); };
    EXPECT_EQ(contents("0:0/0 = 0"), contents("\n0:0/0=0 ; the first"));
    EXPECT_EQ(contents("a = [\n1\n]"), contents("a = [ \r\n  1\r\n]"));
    EXPECT_NE(contents("0:0/0 = 0"), contents("1:0/0 = 0"));
}

TEST(GodotTileset, EditsAndMergesHold) {
    const File file = require(try_open(tres("0:0/0 = 0\n0:0/0/terrain_set = 0\n1:0/0 = 0")))->file();
    test::expect_edits_hold(file);
    test::expect_merges_hold(file);
}

TEST(GodotTileset, MergedLinesComeInAnOrderThatGodotCanFollow) {
    const auto version = [](const std::string& steps, const std::string& sections, const std::string& atlas,
                            const std::string& set) {
        return "[gd_resource type=\"TileSet\" load_steps=" + steps + " format=3]\n\n" + sections +
               "[sub_resource type=\"TileSetAtlasSource\" id=\"a\"]\n" + atlas + "\n[resource]\n" + set +
               "sources/0 = SubResource(\"a\")\n";
    };
    const auto bare = [](const std::string& text) { return *File::in_memory({{"a.tres", text}}).find("a.tres"); };
    const std::string texture = "[ext_resource type=\"Texture2D\" path=\"res://t.png\" id=\"1\"]\n\n";
    const Merged merged =
        require(merge_files(bare(version("2", "", "0:0/0 = 0\n1:0/0 = 0\n", "")),
                            bare(version("2", "", "0:0/0 = 0 ; grass\n1:0/0 = 0\n2:0/0 = 0\n", "")),
                            bare(version("3", texture, "texture = ExtResource(\"1\")\n0:0/0 = 0\n0:0/0/z_index = 1\n",
                                         "physics_layer_0/collision_layer = 1\n"))));
    EXPECT_THAT(merged.clashes, testing::IsEmpty());
    EXPECT_EQ(merged.bytes,
              version("3", texture, "texture = ExtResource(\"1\")\n0:0/0 = 0 ; grass\n0:0/0/z_index = 1\n2:0/0 = 0\n",
                      "physics_layer_0/collision_layer = 1\n"));
}

}  // namespace
}  // namespace tw::godot_test
