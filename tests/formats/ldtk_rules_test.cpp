#include <random>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <tilewright/codec/image_file.hpp>
#include <tilewright/formats/ldtk.hpp>
#include <tilewright/render/renderer.hpp>
#include <tilewright/world/history.hpp>
#include <tilewright/world/piles.hpp>

#include "formats/ldtk/project.hpp"
#include "formats/ldtk/world_layout.hpp"
#include "ldtk_oracle.hpp"
#include "support/support.hpp"

namespace tw::ldtk::rule_tests {

namespace {

using test::picture;
using testing::HasSubstr;

/// Tiles are single pixels: red, green, blue and yellow in the top row. The last of the bottom row is clear.
struct Sample {
    std::string groups;
    Size size{4, 1};
    std::string values = "1,0,1,2";
    std::string walls;  ///< More members of the layer instance.
    std::string level;
    std::string cover;

    File file() const {
        const std::string text = fmt::format(
            R"({{"defs": {{"enums": [{{"uid": 8, "values": [{{"id": "Ice"}}, {{"id": "Cave"}}]}}],
            "tilesets": [{{"uid": 1, "relPath": "t.png", "pxWid": 4, "pxHei": 2, "tileGridSize": 1}}],
            "layers": [{{"uid": 3, "identifier": "Cover", "type": "Tiles", "gridSize": 1, "tilesetDefUid": 1}},
              {{"uid": 2, "identifier": "Walls", "type": "IntGrid", "gridSize": 1, "tilesetDefUid": 1, "biomeFieldUid": 9,
                "autoTilesKilledByOtherLayerUid": 3, "autoRuleGroups": [{}], "intGridValues": [
                  {{"value": 1, "identifier": "stone", "groupUid": 1}}, {{"value": 2, "groupUid": 1}}, {{"value": 3}}]}}]}},
            "levels": [{{"identifier": "A", "pxWid": {}, "pxHei": {}, {} "layerInstances": [
              {{"layerDefUid": 3, "visible": false, "gridTiles": [{}]}},
              {{"layerDefUid": 2, "seed": 77, {} "intGridCsv": [{}]}}]}}]}})",
            groups, size.width, size.height, level, cover, walls, values);
        return *File::in_memory({{"a.ldtk", text}, {"t.png", encode_png(picture({"rgby", "wkw."}))}}).find("a.ldtk");
    }
    DocumentPtr open() const { return require(Loader().open(file())); }
    Image drawn() const { return render_image(open()->map()); }
};

std::string rule(int uid, std::string_view pattern, std::string_view tiles, std::string_view more = "") {
    return fmt::format(R"({{"uid": {}, "size": {}, "pattern": [{}], {} "tileRectsIds": [{}]}})", uid,
                       std::lround(std::sqrt(std::ranges::count(pattern, ',') + 1)), pattern, more, tiles);
}

std::string group(const std::vector<std::string>& rules, std::string_view more = "") {
    return fmt::format(R"({{"uid": 4, "name": "Main", {} "rules": [{}]}})", more, fmt::join(rules, ","));
}

LayerId walls_of(const Map& map) { return require(map.find_layer("Walls")); }
std::vector<PlacedTile> auto_tiles_of(const Map& map) { return unpiled(*map.layer(walls_of(map) + 1)->cells()).tiles; }

Sample random_sample(std::mt19937& random) {
    const auto below = [&](int count) { return static_cast<int>(random() % count); };
    const auto one_of = [&](const auto&... items) { return std::array{items...}[below(sizeof...(items))]; };
    Sample sample{.size = {1 + below(90), 1 + below(40)}};
    std::vector<std::string> rules;
    for (int uid = 10; uid < 22; ++uid) {
        const int side = one_of(1, 3, 3, 5, 9);
        std::vector<int> pattern(static_cast<std::size_t>(side) * side);
        for (int i = below(4); i > 0; --i)
            pattern[below(side * side)] = one_of(1, 2, 3, 2000, 1000, 1000001) * one_of(1, -1);
        std::string more = fmt::format(
            R"("flipX": {}, "flipY": {}, "breakOnMatch": {}, "outOfBoundsValue": {}, "chance": {}, "perlinActive": {},
               "xModulo": {}, "yModulo": {}, "xOffset": {}, "checker": "{}", "alpha": {},)",
            below(2) == 0, below(2) == 0, below(3) == 0, one_of(-1, 0, 1, 3), one_of(1.0, 1.0, 0.55), below(4) == 0,
            one_of(1, 1, 3, 40), one_of(1, 1, 2), below(3), std::array{"None", "Horizontal", "Vertical"}[below(3)],
            one_of(1.0, 0.5));
        if (below(3) == 0)
            more += R"("tileRandomXMin": -1, "tileRandomXMax": 2, "tileRandomYMax": 1, "tileYOffset": 1,)";
        const bool is_stamp = below(3) == 0;
        if (is_stamp) more += R"("tileMode": "Stamp", "pivotX": 0.5, "pivotY": 1,)";
        rules.push_back(
            rule(uid, fmt::to_string(fmt::join(pattern, ",")), is_stamp ? "[0,2,5],[7,3]" : "[1],[7],[4]", more));
    }
    sample.groups = group(rules);
    std::vector<int> values(sample.size.area());
    const int rarity = one_of(1, 60);
    for (int& value : values) value = below(rarity) == 0 ? below(4) : 0;
    sample.values = fmt::to_string(fmt::join(values, ","));
    return sample;
}

TEST(LdtkRules, TheHashAndTheNoiseAreLdtks) {
    EXPECT_EQ(cell_hash(0, {1, 0}), 2112582100U);
    EXPECT_EQ(cell_hash(1234567, {10, 20}), 203571853U);
    EXPECT_NEAR(NoiseField({567, 0.2, 2}, 1234000, {0, 0, 9, 9}).at({3, 4}), -0.917806, 1e-6);
}

TEST(LdtkRules, CompiledRulesGiveWhatAPlainLoopDoes) {
    std::mt19937 random(1);
    for (int round = 0; round < 24; ++round) {
        const File file = random_sample(random).file();
        const JsonPtr project = read_json(file);
        const Json level = project->root()["levels"].at(0);
        Loader loader;
        Map map{.rooms = {lone_room(level, 1)}};
        const ShownProject shown(project->root(), file, std::make_shared<Definitions>(project->root()), {level}, loader,
                                 map);
        const AutoLayer& layer = *shown.levels[0].layers[0].rules;
        Tiler tiler = layer.tiler();
        tiler.dialect = static_cast<Dialect>(std::min(round % 6, 3));
        const std::vector<std::uint32_t> values = level["layerInstances"].at(1)["intGridCsv"].unsigned_array();
        EXPECT_TRUE(oracle::agrees(tiler.run(layer.ground(map), tiler.cells()), oracle::PlainLoop(tiler, values).run()))
            << round;
    }
}

TEST(LdtkRules, PaintingGivesWhatRunningAllRulesWouldAndUndoTakesItBack) {
    std::mt19937 random(2);
    for (int round = 0; round < 8; ++round) {
        const Sample sample = random_sample(random);
        const DocumentPtr document = sample.open();
        const std::vector<PlacedTile> before = auto_tiles_of(document->map());
        History history(document->map());
        for (int stroke = 0; stroke < 6; ++stroke) {
            const Cell cell{static_cast<int>(random() % sample.size.width),
                            static_cast<int>(random() % sample.size.height)};
            Edit edit = history.begin("Paint");
            require(stroke == 3 ? edit.paint(require(document->map().find_layer("Cover")), cell, Ink::exact(1))
                                : edit.paint(walls_of(document->map()), cell, Ink::terrain(1 + random() % 3)));
            edit.commit();
        }
        EXPECT_THAT(document->check(), testing::IsEmpty()) << round;
        while (history.undo()) {
        }
        EXPECT_TRUE(auto_tiles_of(document->map()) == before) << round;
    }
}

TEST(LdtkRules, EarlierRulesLieOnTopAndAnOpaqueTileLocksItsCell) {
    const std::string spill = rule(12, "1", "[2]", R"("tileXOffset": 1,)");
    EXPECT_EQ(Sample{group({rule(10, "2", "[1]"), spill})}.drawn(), picture({".b.g"}));
    EXPECT_EQ(Sample{group({rule(10, "1", "[0]"), spill})}.drawn(), picture({"r.r."}));
    EXPECT_EQ(Sample{group({rule(10, "1", "[7]"), spill})}.drawn(), picture({".b.b"}));
    EXPECT_EQ(Sample{group({rule(10, "1", "[7]", R"("breakOnMatch": true,)"), spill})}.drawn(), picture({"...."}));
}

TEST(LdtkRules, AStampHangsFromItsPivotAndIsMirroredWithItsPattern) {
    const std::string stamp =
        rule(10, "0,0,0, 0,1,2, 0,0,0", "[0,1]", R"("tileMode": "Stamp", "pivotX": 1, "flipX": true,)");
    EXPECT_EQ((Sample{group({stamp}), {5, 1}, "0,1,2,1,0"}.drawn()), picture({"rg.gr"}));
}

TEST(LdtkRules, GroupsApplyByBiomeOrByChoice) {
    const std::vector fill{rule(10, "2000", "[0]")};
    const std::string field = R"("fieldInstances": [{"defUid": 9, "__value": ["Ice"]}],)";
    const std::string both = R"("requiredBiomeValues": ["Cave", "Ice"],)";
    EXPECT_EQ((Sample{.groups = group(fill, both), .level = field}.drawn()), picture({"r.rr"}));
    EXPECT_EQ((Sample{.groups = group(fill, both + R"("biomeRequirementMode": 1,)"), .level = field}.drawn()),
              picture({"...."}));
    const std::string optional = group(fill, R"("isOptional": true,)");
    EXPECT_EQ(Sample{optional}.drawn(), picture({"...."}));
    EXPECT_EQ((Sample{.groups = optional, .walls = R"("optionalRules": [4],)"}.drawn()), picture({"r.rr"}));
}

TEST(LdtkRules, AHandPlacedTileKeepsRulesOutOfItsCell) {
    EXPECT_EQ((Sample{.groups = group({rule(10, "1", "[0]")}), .cover = R"({"px": [2, 0], "src": [0, 0]})"}.drawn()),
              picture({"r..."}));
}

TEST(LdtkRules, PaintingLeavesDistantTilesAsStoredAndCheckNamesThem) {
    const DocumentPtr document = Sample{group({rule(10, "1", "[0]")}),
                                        {8, 1},
                                        "0,0,0,0,1,1,0,1",
                                        R"("autoLayerTiles": [{"px": [6, 0], "src": [1, 0]}],)"}
                                     .open();
    Map& map = document->map();
    require(paint(map, walls_of(map), Cell{}, Ink::exact(1)));
    EXPECT_EQ(render_image(map), picture({"r...r.g."}));
    const Finding stale = document->check().at(0);
    EXPECT_EQ(stale.code, "stale-auto-layer");
    EXPECT_EQ(stale.place.cell, (Cell{5, 0}));
    EXPECT_THAT(stale.message, HasSubstr("3 cells"));
    require(paint(map, walls_of(map), Cell{}, Ink::eraser()));
    EXPECT_EQ(render_image(map), picture({"......g."}));
}

TEST(LdtkRules, ExplainsWhoWonACellAndWhyTheOthersLost) {
    const DocumentPtr document =
        Sample{group({rule(10, "0,0,0, 0,1,1, 0,0,0", "[1]"), rule(11, "1", "[1]", R"("chance": 0,)"),
                      rule(12, "1", "[0]"), rule(13, "1", "[2]")})}
            .open();
    const Layer& walls = *document->map().layer(walls_of(document->map()));
    const CellRules& rules = rules_of(*walls.cells());
    EXPECT_EQ(rules.explain(document->map(), walls, {}), "Walls: rule 12 (Main) places tile 0");
    const std::string verdicts = to_json(rules.verdicts(document->map(), walls, {}));
    EXPECT_EQ(test::json_at(verdicts, "/0/losers/0/reason"), "cell 1,0 is empty, and it needs 1 (stone)");
    EXPECT_THAT(*test::json_at(verdicts, "/0/losers/1/reason"), HasSubstr("against its chance of 0 %"));
    EXPECT_THAT(*test::json_at(verdicts, "/0/losers/2/reason"), HasSubstr("rule 12 came first"));
}

TEST(LdtkRules, ADamagedRuleStopsPaintingButNotDrawing) {
    const DocumentPtr document = Sample{.groups = group({R"({"uid": 10, "size": 2})"}),
                                        .walls = R"("autoLayerTiles": [{"px": [1, 0], "src": [1, 0]}],)"}
                                     .open();
    EXPECT_EQ(render_image(document->map()), picture({".g.."}));
    EXPECT_EQ(document->check().at(0).code, "bad-rule");
    EXPECT_EQ(paint(document->map(), walls_of(document->map()), Cell{}, Ink::exact(2)).error().code, "bad-rule");
}

TEST(LdtkRules, AGameDrawsItsOwnGridByAProjectsRules) {
    const File project =
        Sample{group({rule(10, "0,-1,0, 0,1,0, 0,0,0", "[1]", R"("outOfBoundsValue": 0,)"), rule(11, "1", "[0]")})}
            .file();
    // clang-format off
    const auto rules = tw::require(tw::ldtk::Rules::load(project));
    tw::Map cave = tw::require(rules.level({.size = {3, 2},
                                            .grids = {{"Walls", {1, 0, 0,
                                                                 1, 1, 1}}},
                                            .seed = 7}));
    tw::require(tw::paint(cave, *cave.find_layer("Walls"), {2, 0}, tw::Ink::exact(1)));
    // clang-format on
    EXPECT_EQ(render_image(cave), picture({"g.g", "rgr"}));
    EXPECT_THAT(rules.level({.size = {1, 1}, .grids = {{"Wall", {1}}}}).error().remedy, HasSubstr("Walls"));
    EXPECT_EQ(rules.level({.size = {2, 1}, .grids = {{"Walls", {1}}}}).error().code, "bad-layer-size");
    EXPECT_EQ(rules.level({.size = {1, 1}, .grids = {{"Walls", {9}}}}).error().code, "unknown-value");
}

}  // namespace

}  // namespace tw::ldtk::rule_tests
