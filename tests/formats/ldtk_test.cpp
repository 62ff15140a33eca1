#include <tilewright/codec/image_file.hpp>
#include <tilewright/formats/loader.hpp>
#include <tilewright/render/renderer.hpp>
#include <tilewright/world/history.hpp>
#include "aseprite_files.hpp"

#include "support/support.hpp"

namespace tw::ldtk::tests {

namespace {

using test::picture;
using testing::HasSubstr;

std::string project(const std::string& rest, const std::string& sheet = "art\\\\Tiles.png") {
    return R"({"jsonVersion": "1.5.3", "defs": {
        "tilesets": [{"uid": 1, "identifier": "Tiles", "relPath": ")" +
           sheet + R"(", "pxWid": 4, "pxHei": 2, "tileGridSize": 2}],
        "entities": [{"uid": 7, "tileRenderMode": "Repeat"}],
        "layers": [{"uid": 2, "identifier": "Collisions", "gridSize": 2, "autoRuleGroups": [{"rules": [{"uid": 5, "size": 1, "pattern": [1], "tileIds": [0]}]}], "intGridValues": [
            {"value": 1, "identifier": "stone", "color": "#ff0000"}, {"value": 2, "identifier": "ladder", "color": "#00ff00"}]},
            {"uid": 3, "identifier": "Biomes", "gridSize": 2, "intGridValues": [{"value": 1, "color": "#0000ff"}]}]},
        )" +
           rest + "}";
}

std::string level(const std::string& name, const std::string& layers, const std::string& more = "") {
    return R"({"identifier": ")" + name + R"(", "pxWid": 4, "pxHei": 2, )" + more + R"("layerInstances": )" + layers +
           "}";
}

std::string tile_layer(const std::string& tiles, const std::string& more = "") {
    return R"({"__identifier": "Tiles", "__type": "Tiles", "__tilesetDefUid": 1, )" + more + R"("gridTiles": [)" +
           tiles + "]}";
}

std::string values(const std::string& csv, int uid = 2, const std::string& more = "") {
    return R"({"__identifier": "Values", "__type": "IntGrid", "__gridSize": 2, "__cWid": 2, "__cHei": 1, )" + more +
           R"("layerDefUid": )" + std::to_string(uid) + R"(, "intGridCsv": [)" + csv + "]}";
}

std::string one_level(const std::string& layers, const std::string& more = "") {
    return project(R"("levels": [)" + level("A", "[" + layers + "]", more) + "]");
}

File folder_with(std::map<std::string, std::string> files) {
    files["art/tiles.png"] = encode_png(picture({"rgy.", "bw.."}));
    namespace ase = test::ase;
    files["art/tiles.aseprite"] =
        ase::file({1, 1}, {{ase::layer(), ase::cel(0, picture({"r"}))}, {ase::cel(0, picture({"g"}))}});
    return File::in_memory(std::move(files));
}

Result<DocumentPtr> open_text(const std::string& text) {
    return Loader().open(*folder_with({{"game.ldtk", text}}).find("game.ldtk"));
}

Image drawn(const std::string& text, SceneOptions options = {}) {
    return render_image(require(open_text(text))->map(), std::move(options));
}

TEST(Ldtk, StacksAndFlipsTilesWithTheFirstLayerOnTop) {
    EXPECT_EQ(
        drawn(one_level(tile_layer(R"({"px": [0, 0], "src": [2, 0]})") + "," +
                        tile_layer(R"({"px": [0, 0], "src": [0, 0], "f": 1}, {"px": [2, 0], "src": [0, 0], "f": 2},
                                            {"px": [2, 0], "src": [2, 0], "f": 3})"))),
        picture({"yrbw", "wbry"}));
}

TEST(Ldtk, OffsetLayersAreClippedToTheirLevel) {
    const std::string shifted =
        level("A", "[" + tile_layer(R"({"px": [2, 0], "src": [0, 0]})", R"("__pxTotalOffsetX": 1,)") + "]");
    EXPECT_EQ(drawn(project(R"("worldLayout": "Free", "levels": [)" + shifted + "," +
                            level("B", "[]", R"("worldX": 4,)") + "]")),
              picture({"...r....", "...b...."}));
}

TEST(Ldtk, ValuesShowInTheirColoursButAreNotTiles) {
    const std::string text = one_level(values("1, 2"));
    EXPECT_EQ(drawn(text), picture({"rrgg", "rrgg"}));
    EXPECT_EQ(drawn(text, {.objects = false}), picture({"....", "...."}));
    EXPECT_EQ(drawn(one_level(
                  values("1, 2", 2, R"("__tilesetDefUid": 1, "autoLayerTiles": [{"px": [2, 0], "src": [0, 0]}],)"))),
              picture({"..rg", "..bw"}));
}

TEST(Ldtk, ValuesAreTheTilesOfAProjectWithoutArt) {
    std::string text = one_level(values("0, 2"));
    text.replace(text.find("tilesets"), 8, "unused");
    EXPECT_EQ(drawn(text, {.objects = false}), picture({"..gg", "..gg"}));
}

TEST(Ldtk, OnlyTheCollisionLayerBlocks) {
    const Map map = require(open_text(one_level(values("1, 1", 3) + "," + values("1, 2"))))->map();
    EXPECT_EQ(map.layers[0].cells()->kind_of(1)->traits, Traits{.blocked = side::all});
    EXPECT_EQ(map.layers[0].cells()->kind_of(2)->traits, Traits{.ladder = true});
    EXPECT_EQ(map.layers[2].cells()->kind_of(1)->traits, Traits{});
}

TEST(Ldtk, DrawsALevelsBackgroundCroppedAndScaled) {
    EXPECT_EQ(drawn(one_level("", R"("__bgColor": "#000000", "bgRelPath": "art/tiles.png",
                                     "__bgPos": {"topLeftPx": [1, 0], "scale": [2, 2], "cropRect": [1, 0, 1, 1]},)")),
              picture({"kggk", "kggk"}));
}

TEST(Ldtk, EntitiesHaveAShapeAPictureAndTypedFields) {
    const std::string text = one_level(R"({"__identifier": "Things", "__type": "Entities", "entityInstances": [
        {"__identifier": "Player", "defUid": 7, "px": [4, 2], "__pivot": [1, 1], "width": 3, "height": 2,
         "__tile": {"tilesetUid": 1, "x": 0, "y": 0, "w": 2, "h": 2}, "fieldInstances": [
            {"__identifier": "glow", "__type": "Color", "__value": "#ff0000"},
            {"__identifier": "bag", "__type": "Array<LocalEnum.Item>", "__value": ["Key"]},
            {"__identifier": "door", "__type": "EntityRef", "__value": {"entityIid": "gone"}}]}]})");
    const DocumentPtr document = require(open_text(text));
    const Object& player = document->map().layers[0].objects()->objects.at(0);
    EXPECT_EQ(player.shape.bounds(), (RectF{1, 0, 3, 2}));
    EXPECT_TRUE(player.is_spawn);
    EXPECT_TRUE(player.properties[0] == (Property{"glow", test::red}));
    EXPECT_TRUE(player.properties[1] == (Property{"bag", List{"Key"}, "Item"}));
    EXPECT_EQ(drawn(text), picture({".rgr", ".bwb"}));
    EXPECT_EQ(document->check().at(0).code, "dangling-reference");
}

TEST(Ldtk, WorldsDepthsAndLinearLevelsNeverCoverEachOther) {
    const Map map =
        require(open_text(
                    project(R"("worlds": [{"identifier": "Up", "worldLayout": "GridVania", "levels": [)" +
                            level("Cellar", "[]", R"("worldDepth": -1,)") + "," + level("A", "[]", R"("worldX": -3,)") +
                            R"(]}, {"identifier": "Down", "worldLayout": "LinearHorizontal", "levels": [)" +
                            level("A", "[]", R"("worldX": -1,)") + "," + level("B", "[]", R"("worldX": -1,)") + "]}]")))
            ->map();
    EXPECT_EQ(map.rooms[require(map.find_room("Up/A"))].area, (Rect{-3, 0, 4, 2}));
    EXPECT_TRUE(map.find_room("Down/A"));
    for (const Room& room : map.rooms)
        EXPECT_EQ(std::ranges::count_if(map.rooms, [&](const Room& other) { return room.area.overlaps(other.area); }),
                  1)
            << room.name;
}

TEST(Ldtk, ReadsExternalLevelsAndGoesOnWithoutAMissingOne) {
    const File folder = folder_with(
        {{"game.ldtk", project(R"("levels": [)" + level("A", "null", R"("externalRelPath": "game/A.ldtkl",)") + "," +
                               level("B", "null", R"("externalRelPath": "game/B.ldtkl",)") + "]")},
         {"game/A.ldtkl", level("A", "[" + tile_layer(R"({"px": [0, 0], "src": [0, 0]})") + "]")},
         {"game/data.json", R"({"identifier": "A"})"}});
    const DocumentPtr whole = require(Loader().open(*folder.find("game.ldtk")));
    EXPECT_EQ(render_image(whole->map()).cropped({0, 0, 4, 2}), picture({"rg..", "bw.."}));
    EXPECT_THAT(whole->findings().at(0).message, HasSubstr("game/B.ldtkl"));
    EXPECT_EQ(render_image(require(Loader().open(*folder.find("game/A.ldtkl")))->map()), picture({"rg..", "bw.."}));
    EXPECT_EQ(Loader().open_project(folder).maps.size(), 1);
}

TEST(Ldtk, PutsTheFramesOfAnAsepriteSheetSideBySide) {
    const Map map = require(open_text(project(R"("levels": [)" + level("A", "[]") + "]", "art/tiles.aseprite")))->map();
    EXPECT_EQ(map.tilesets[0].tileset->sheets[0]->image(), picture({"rg"}));
}

TEST(Ldtk, ChecksValuesAndRulesThatWereNeverRun) {
    const Findings found =
        require(open_text(one_level(values("1, 9", 2, R"("__tilesetDefUid": 1, "autoLayerTiles": [],)"))))->check();
    ASSERT_EQ(found.size(), 2);
    EXPECT_EQ(found[0].code, "unknown-value");
    EXPECT_EQ(found[0].place.cell, (Cell{1, 0}));
    EXPECT_EQ(found[1].code, "stale-auto-layer");
}

TEST(Ldtk, AGridOfTheWrongLengthOpensWithAFinding) {
    for (const char* csv : {"1", "1, -1, 2"}) {
        EXPECT_EQ(drawn(one_level(values(csv))), picture({"rr..", "rr.."}));
        EXPECT_EQ(require(open_text(one_level(values(csv))))->check().at(0).code, "bad-layer-size");
    }
}

std::string with_tile_definition(const std::string& settings, const std::string& tiles, int grid = 2) {
    std::string text = one_level(R"({"layerDefUid": 9, "gridTiles": [)" + tiles + "]}");
    return text.insert(text.find(R"({"uid": 2,)"), R"({"uid": 9, "identifier": "Ground", "type": "Tiles", )" +
                                                       settings + R"("tilesetDefUid": 1, "gridSize": )" +
                                                       std::to_string(grid) + "},");
}

TEST(Ldtk, WhatALayerLeavesOutComesFromItsDefinition) {
    EXPECT_EQ(drawn(with_tile_definition(R"("pxOffsetX": 1,)", R"({"px": [0, 0], "src": [0, 0]})")),
              picture({".rg.", ".bw."}));
}

TEST(Ldtk, ATileOfAnotherSizeStandsOnItsLayersPivot) {
    const std::string tile = R"({"px": [2, 1], "src": [0, 0]})";
    EXPECT_EQ(drawn(with_tile_definition("", tile, 1)), picture({"....", "..rg"}));
    EXPECT_EQ(drawn(with_tile_definition(R"("tilePivotX": 1, "tilePivotY": 1,)", tile, 1)), picture({".rg.", ".bw."}));
    EXPECT_EQ(drawn(with_tile_definition("", R"({"px": [2, 0], "src": [0, 0], "f": 1})", 1)),
              picture({".gr.", ".wb."}));
}

TEST(Ldtk, TilesGoByTheirIdAndPaintingReplacesAWholeStack) {
    Map map =
        require(open_text(with_tile_definition("", R"({"px": [2, 0], "src": [0, 0]}, {"d": [1], "t": 1, "f": 3})")))
            ->map();
    const CellLayer& cells = *map.layers[0].cells();
    EXPECT_EQ(rules_of(cells).spell(cells.authored_at({1, 0})), "1xy");
    EXPECT_EQ(render_image(map), picture({"..rg", "..by"}));
    require(paint(map, map.layers[0].id, {1, 0}, Ink::exact(*rules_of(cells).parse("1"))));
    EXPECT_EQ(render_image(map), picture({"..y.", "...."}));
}

TEST(Ldtk, RefusesDamagedProjectsWithAPlace) {
    for (const std::string& text :
         {one_level(tile_layer(R"({"px": [1e30, 0], "src": [0, 0]})")), one_level("", R"("worldX": 99999999999,)"),
          one_level("").substr(0, 300), std::string("{}")}) {
        const Result<DocumentPtr> opened = open_text(text);
        ASSERT_FALSE(opened) << text;
        EXPECT_GT(opened.error().place.line, 0) << opened.error();
    }
}

}  // namespace

}  // namespace tw::ldtk::tests
