#include <map>

#include <tilewright/codec/image_file.hpp>
#include <tilewright/core/hash.hpp>
#include <tilewright/render/renderer.hpp>
#include <tilewright/tools/new_map.hpp>
#include <tilewright/world/wang_rules.hpp>

#include "support/support.hpp"

namespace tw::island::tests {

namespace {

const CellStore<Tile>& tiles_in(const Map& map, std::size_t layer) { return map.layers.at(layer).cells()->tiles; }

std::map<std::uint32_t, int> census(const Map& map, std::size_t layer) {
    std::map<std::uint32_t, int> counts;
    tiles_in(map, layer).for_each([&](Cell, Tile tile) { ++counts[tile.id()]; });
    return counts;
}

TEST(NewMap, TheCutOfASheetIsToldFromItsPixels) {
    for (const SheetCut cut :
         {SheetCut{{8, 8}}, {{16, 16}}, {{32, 32}}, {{48, 48}}, {{16, 16}, 1, 1}, {{16, 16}, 0, 2}, {{18, 18}}}) {
        const int pitch = cut.tile.width + cut.spacing;
        Image sheet({2 * cut.margin + 8 * pitch - cut.spacing, 2 * cut.margin + 4 * pitch - cut.spacing});
        for (int y = 0; y < 4 * pitch; ++y)
            for (int x = 0; x < 8 * pitch; ++x)
                if (x % pitch < cut.tile.width && y % pitch < cut.tile.height)
                    sheet[{x + cut.margin, y + cut.margin}] =
                        Color::rgb(hash_cell({x / pitch, y / pitch}, 1) ^ (hash_cell({x, y}, 2) & 0x1f1f1f));
        EXPECT_EQ(guess_cut(sheet), cut) << cut.tile << ' ' << cut.margin << ' ' << cut.spacing;
        EXPECT_EQ(guess_cut(sheet, cut.tile), cut);
        EXPECT_EQ(guess_cut(sheet, Size{5, 7}, 3, 0), (SheetCut{{5, 7}, 3, 0}));
    }
}

TEST(NewMap, AnEmptyMapHasItsLayersAndArtToPaintWith) {
    const Map map = require(new_map({.size = {5, 4}, .layers = 3}));
    EXPECT_EQ(map.canvas, (Rect{0, 0, 160, 128}));
    ASSERT_EQ(map.layers.size(), 3);
    EXPECT_TRUE(census(map, 0).empty());
    EXPECT_GT(map.id_count(), 10);
}

TEST(NewMap, GeneratedGroundLeavesNoGapsOnAnyGrid) {
    for (const GridKind kind :
         {GridKind::square, GridKind::isometric, GridKind::staggered, GridKind::hexagonal, GridKind::oblique})
        for (const Stagger stagger : {Stagger::rows, Stagger::columns}) {
            const Map map = require(new_map({kind, stagger, {5, 5}, Size{16, 12}, 1, MapFill::random}));
            EXPECT_EQ(map.canvas.origin(), Point{});
            const Image picture = render_image(map);
            int wrong = 0;
            for (int y = 0; y < picture.height(); ++y)
                for (int x = 0; x < picture.width(); ++x)
                    wrong += map.cells.contains(map.grid.cell_at({x + 0.5, y + 0.5001})) != (picture[{x, y}].a == 255)
                                 ? 1
                                 : 0;
            EXPECT_EQ(wrong, 0) << static_cast<int>(kind);
        }
}

TEST(NewMap, NoiseMakesTheSameIslandForTheSameSeed) {
    const auto island = [](std::uint32_t seed) {
        return require(new_map({.size = {40, 30}, .cell = Size{4, 4}, .fill = MapFill::noise, .seed = seed}));
    };
    const Map map = island(7);
    EXPECT_TRUE(tiles_in(map, 0) == tiles_in(island(7), 0));
    EXPECT_FALSE(tiles_in(map, 0) == tiles_in(island(8), 0));
    EXPECT_EQ(census(map, 0).size(), 7);
    EXPECT_GT(census(map, 1).size(), 3);
    const auto is_water = [&](Cell cell) { return map.traits_of(tiles_in(map, 0).at(cell)).blocked != 0; };
    EXPECT_TRUE(is_water({0, 0}) && is_water({39, 29}) && is_water({20, 0}));
    tiles_in(map, 1).for_each([&](Cell cell, Tile) { EXPECT_FALSE(is_water(cell)) << cell; });
}

TEST(NewMap, TheManualsExampleIsMostlyLand) {
    const tw::Map island = tw::require(tw::new_map({.size = {64, 48}, .fill = tw::MapFill::noise, .seed = 7}));
    EXPECT_LT(census(island, 0)[1] + census(island, 0)[2], 64 * 48 / 2);
}

TEST(NewMap, RandomFillUsesEveryGroundTileOfASheetEqually) {
    const File folder = File::in_memory({{"sheet.png", encode_png(test::picture({"rrgg..y.", "rrgg...."}))}});
    const Map map = require(
        new_map({.size = {40, 40}, .cell = Size{2, 2}, .fill = MapFill::random, .art = folder.find("sheet.png")}));
    EXPECT_THAT(census(map, 0), testing::ElementsAre(testing::Key(1), testing::Key(2)));
    EXPECT_NEAR(census(map, 0)[1], 800, 70);
    EXPECT_THAT(census(map, 1), testing::ElementsAre(testing::Key(4)));
}

TEST(NewMap, ATerrainSetGivesAnIslandWhoseTilesAllFit) {
    std::string tsx =
        R"(<tileset name="t" tilewidth="1" tileheight="1"><image source="t.png"/><wangsets><wangset name="w" type="corner">
        <wangcolor name="grass" color="#00ff00"/><wangcolor name="sand" color="#ffff00"/><wangcolor name="water" color="#0000ff"/>)";
    for (int tile = 0; tile < 32; ++tile) {
        tsx += "<wangtile tileid=\"" + std::to_string(tile) + "\" wangid=\"";
        for (int corner = 0; corner < 4; ++corner)
            tsx += (corner > 0 ? ",0," : "0,") + std::to_string(1 + tile / 16 + (tile >> corner & 1));
        tsx += "\"/>";
    }
    const File folder = File::in_memory(
        {{"t.tsx", tsx + "</wangset></wangsets></tileset>"}, {"t.png", encode_png(Image({32, 1}, white))}});
    for (const MapFill fill : {MapFill::noise, MapFill::random}) {
        const Map map = require(new_map({.size = {14, 12}, .fill = fill, .art = folder.find("t.tsx")}));
        const auto labels = [&](Cell cell) {
            return map.tilesets[0].tileset->wang_sets[0].tiles.at(tiles_in(map, 0).at(cell).id() - 1);
        };
        for (int y = 1; y < 12; ++y)
            for (int x = 1; x < 14; ++x) {
                const std::uint8_t corner = labels({x, y})[7];
                EXPECT_TRUE(labels({x - 1, y})[1] == corner && labels({x - 1, y - 1})[3] == corner &&
                            labels({x, y - 1})[5] == corner);
            }
        EXPECT_GT(census(map, 0).size(), 8);
        EXPECT_TRUE(fill == MapFill::random || labels({0, 0})[7] == 3);
    }
}

TEST(NewMap, TerrainsThatAllTouchRiseInTheirOwnOrder) {
    const File folder = File::in_memory({{"t.png", encode_png(Image({4, 1}, white))}, {"t.tsx", R"(
        <tileset name="t" tilewidth="1" tileheight="1"><image source="t.png"/><wangsets><wangset name="w" type="corner">
        <wangcolor name="deep water" color="#000080"/><wangcolor name="sand" color="#ffff00"/>
        <wangcolor name="grass" color="#00ff00"/>
        <wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/><wangtile tileid="1" wangid="0,2,0,2,0,2,0,2"/>
        <wangtile tileid="2" wangid="0,3,0,3,0,3,0,3"/><wangtile tileid="3" wangid="0,1,0,2,0,3,0,3"/>
        </wangset></wangsets></tileset>)"}});
    const Map map = require(new_map({.fill = MapFill::noise, .art = folder.find("t.tsx")}));
    EXPECT_EQ(tiles_in(map, 0).at({0, 0}), Tile{1});
    EXPECT_GT(census(map, 0)[2], 50);
    EXPECT_GT(census(map, 0)[3], 50);
}

TEST(NewMap, RefusesWhatCannotBeMade) {
    EXPECT_EQ(new_map({.size = {100'000, 100'000}}).error().code, "too-large");
    EXPECT_FALSE(new_map({.layers = 0}));
    EXPECT_FALSE(new_map({.size = {0, 4}}));
    EXPECT_FALSE(new_map({.grid = GridKind::isometric, .cell = Size{15, 8}}));
    EXPECT_FALSE(new_map({.art = File::in_memory({{"a.png", encode_png(Image({4, 4}))}}).find("a.png")}));
    EXPECT_TRUE(new_map({.size = {1, 1}, .cell = Size{1, 1}, .fill = MapFill::noise}));
}

}  // namespace

}  // namespace tw::island::tests
