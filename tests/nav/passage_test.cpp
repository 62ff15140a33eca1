#include "maps.hpp"

namespace tw::nav_test {

namespace {

Selector picking(std::string_view text) { return require(parse_selector(text)); }

Object box_object(RectF box) { return {.shape = {.position = box.origin(), .size = {box.width, box.height}}}; }

void add_objects(Map& map, std::string name, std::vector<Object> objects) {
    map.add_layer({.name = std::move(name), .content = ObjectLayer{std::move(objects)}});
}

/// Tile 0 is a star, 1 grass, 2 water, 3 a bridge closed above and below, 4 a star that claims to block, and 5 a bush.
Map stacked(PassageRule rule, const std::vector<std::uint32_t>& lower, const std::vector<std::uint32_t>& upper) {
    Map map = Map::blank({}, {static_cast<int>(lower.size()), 1});
    map.movement.rule = rule;
    Tileset tiles;
    tiles.traits = {
        {.see_through = rule == PassageRule::topmost_decides, .pass = 1},
        {.blocks_boat = true, .blocks_ship = true, .surface = 2},
        {.blocked = side::all, .blocks_landing = true},
        {.blocked = side::up | side::down, .blocks_boat = true, .blocks_ship = true},
        {.blocked = side::all, .see_through = rule == PassageRule::topmost_decides, .ladder = true, .pass = 1},
        {.bush = true, .blocks_boat = true, .blocks_landing = true, .surface = 5}};
    map.tilesets.push_back({0, std::make_shared<const Tileset>(tiles)});
    map.add_tile_layer("0", {lower});
    map.add_tile_layer("1", {upper});
    return map;
}

}  // namespace

TEST(Passage, AClosedSideStopsStepsBothWays) {
    const Passage passage = require(Passage::make(drawn(".].\n.#.")));
    EXPECT_EQ(passage.step_sides({0, 0}), side::right | side::down);
    EXPECT_EQ(passage.step_sides({1, 0}), side::left);
    EXPECT_EQ(passage.step_sides({2, 0}), side::down);
    EXPECT_EQ(passage.step({0, 0}, side::right), (Cell{1, 0}));
    EXPECT_EQ(passage.step({2, 0}, side::left), std::nullopt);
}

TEST(Passage, ALoopingMapStepsOverItsSeam) {
    Map map = drawn("...\n...");
    map.movement.wraps_x = true;
    const Passage passage = require(Passage::make(map));
    EXPECT_EQ(passage.step({0, 0}, side::left), (Cell{2, 0}));
    EXPECT_EQ(passage.step({0, 0}, side::up), std::nullopt);
}

TEST(Passage, EachRuleForDiagonalsAsksForLess) {
    const Map map = drawn("..#.\n.#..");
    const auto allowed = [&](Diagonals rule) {
        const Passage passage = require(Passage::make(map, {.diagonals = rule}));
        return std::pair(passage.step({0, 1}, side::up | side::right).has_value(),
                         passage.step({1, 0}, side::down | side::right).has_value());
    };
    EXPECT_EQ(allowed(Diagonals::no_corner_cutting), std::pair(false, false));
    EXPECT_EQ(allowed(Diagonals::past_one_corner), std::pair(true, false));
    EXPECT_EQ(allowed(Diagonals::always), std::pair(true, true));
}

TEST(Passage, TheTopmostTileThatIsNoStarDecides) {
    const Map map = stacked(PassageRule::topmost_decides, {1, 2, 2, 1, 0, 1}, {0, 0, 3, 4, 0, 5});
    const Passage passage = require(Passage::make(map));
    EXPECT_EQ(open_cells(passage), ".#..#.");
    EXPECT_EQ(passage.at({2, 0}).leave, side::left | side::right);
    EXPECT_TRUE(passage.at({3, 0}).ladder);
    EXPECT_TRUE(passage.at({5, 0}).bush);
    EXPECT_EQ(passage.at({3, 0}).surface, 2);
    EXPECT_EQ(passage.at({5, 0}).surface, 5);
}

TEST(Passage, DownToGroundLetsRaisedTilesBlockButNotOpen) {
    EXPECT_EQ(open_cells(stacked(PassageRule::down_to_ground, {1, 2, 2, 1, 0}, {0, 0, 3, 4, 0})), ".#.#.");
}

TEST(Passage, VehiclesHaveTheirOwnGround) {
    const Map map = stacked(PassageRule::topmost_decides, {1, 2, 2, 1}, {0, 0, 3, 5});
    EXPECT_EQ(open_cells(map, {.mover = Mover::boat}), "#.##");
    EXPECT_EQ(open_cells(map, {.mover = Mover::ship}), "#.#.");
    const Passage sky = require(Passage::make(map, {.mover = Mover::airship}));
    EXPECT_EQ(open_cells(sky), "....");
    EXPECT_TRUE(sky.at({0, 0}).landing);
    for (const int x : {1, 2, 3}) EXPECT_FALSE(sky.at({x, 0}).landing) << x;
}

TEST(Passage, EventsBlockOrLayFloor) {
    Map map = stacked(PassageRule::topmost_decides, {1, 2, 1}, {0, 0, 0});
    Object guard = box_object({0, 0, 16, 16});
    guard.solid = true;
    Object plank = box_object({16, 0, 16, 16});
    plank.is_floor = true;
    plank.picture = PlacedTile{{5}};
    add_objects(map, "events", {guard, plank, box_object({32, 0, 16, 16})});
    const Passage passage = require(Passage::make(map));
    EXPECT_EQ(open_cells(passage), "#..");
    EXPECT_FALSE(passage.at({1, 0}).bush);
    EXPECT_FALSE(passage.at({2, 0}).landing);
    EXPECT_EQ(open_cells(map, {.objects = false}), ".#.");
}

TEST(Passage, LayersNamedOrMarkedAsSolidBlockEvenWhenHidden) {
    Map map = drawn(".....");
    map.add_tile_layer("Collision", ".", key).visible = false;
    map.add_tile_layer("fence", " .", key).properties = {{"collides", true}};
    map.add_tile_layer("no collision", "  .", key);
    map.add_tile_layer("Collisions", "   H", key);
    add_objects(map, "colliders", {box_object({66, 2, 12, 12})});
    EXPECT_EQ(open_cells(map), "##..#");
    EXPECT_EQ(open_cells(map, {.defaults = false}), ".....");
}

TEST(Passage, AShapeBlocksTheCentresItCoversAndTheStepsItCuts) {
    Map map = drawn("._.\n...");
    Object wire{.shape = {.kind = ShapeKind::polyline, .position = {32, 16}, .points = {{0, 0}, {0, 16}}},
                .solid = true};
    add_objects(map, "things", {wire});
    const Passage passage = require(Passage::make(map));
    EXPECT_EQ(open_cells(passage), "...\n...");
    EXPECT_EQ(passage.step_sides({1, 0}), side::left | side::right);
    EXPECT_EQ(passage.step_sides({1, 1}), side::left);
    EXPECT_EQ(passage.step_sides({2, 1}), side::up);
}

TEST(Passage, FlippingATileFlipsItsShapes) {
    Map map = drawn(".\n.\n.");
    map.layers[0].cells()->tiles.set({0, 1}, {tile_for('_').bits | Tile::flip_y});
    EXPECT_EQ(require(Passage::make(map)).step_sides({0, 1}), side::down);
}

TEST(Passage, TheUserSaysWhatBlocks) {
    Map map = drawn(".#~H");
    EXPECT_EQ(open_cells(map, {.blocks = {picking("tile:4")}}), ".#.#");
    EXPECT_EQ(open_cells(map, {.blocks = {picking("tile:4-7")}}), ".###");
    EXPECT_EQ(open_cells(map, {.defaults = false, .blocks = {picking("flag:2")}}), "..#.");
    EXPECT_EQ(open_cells(map, {.blocks = {picking("property:Biome=SWAMP")}}), ".##.");
    EXPECT_EQ(open_cells(map, {.blocks = {picking("type:mud")}, .opens = {picking("flag:0")}}), "..#.");
    EXPECT_EQ(open_cells(map, {.blocks = {picking("layer:GROUND")}, .opens = {picking("layer:ground,tile:1")}}),
              ".###");
    map.add_tile_layer("bridge", " .", key);
    EXPECT_EQ(open_cells(map, {.opens = {picking("layer:bridge")}}), "....");
}

TEST(Passage, ValuesMeanWhatTheirLegendOrTheUserSays) {
    Map map = Map::blank({}, {4, 1});
    CellLayer values{.bounds = map.cells, .authored = Authored::values};
    values.legend = {{.value = 1, .name = "rock", .traits = {.blocked = side::all}}, {.value = 2, .name = "water"}};
    values.values.write_row({}, std::array<std::uint32_t, 4>{0, 1, 2, 3});
    map.add_layer({.name = "Collisions", .content = values});
    EXPECT_EQ(open_cells(map), ".#..");
    EXPECT_EQ(open_cells(map, {.blocks = {picking("value:water")}}), ".##.");
    EXPECT_EQ(open_cells(map, {.blocks = {picking("value:0"), picking("value:3")}}), "##.#");
}

TEST(Passage, CostsComeFromPropertiesAndRules) {
    Map map = drawn(".~~");
    map.add_tile_layer("road", "  .", key);
    const Passage passage = require(Passage::make(map, {.costs = {{picking("layer:road"), 0.5}}}));
    EXPECT_EQ(passage.at({0, 0}).cost, 1);
    EXPECT_EQ(passage.at({1, 0}).cost, 3);
    EXPECT_EQ(passage.at({2, 0}).cost, 0.5);
}

TEST(Passage, LedgesPlatformsAndOneWayRulesAreCrossedOneWay) {
    const Passage passage =
        require(Passage::make(drawn("...\nv-~\n..."), {.one_ways = {{picking("type:mud"), side::up}}}));
    for (const int x : {0, 1, 2}) {
        EXPECT_EQ(passage.step({x, 0}, side::down).has_value(), x == 0);
        EXPECT_EQ(passage.step({x, 2}, side::up).has_value(), x != 0);
    }
}

TEST(Passage, RulesThatCannotApplyAreExplained) {
    const Map map = drawn("..");
    EXPECT_THAT(Passage::make(map, {.blocks = {picking("layer:gruond")}}).error().remedy, testing::HasSubstr("ground"));
    EXPECT_EQ(Passage::make(map, {.costs = {{picking("tile:1"), 0}}}).error().code, "bad-cost");
    EXPECT_EQ(require(Passage::make(map, {.blocks = {picking("tile:99")}})).findings().at(0).message,
              "nothing on this map matches tile:99");
    for (const std::string_view text : {"", "walls", "flag:8", "tile:", "tile:1,tile:2", "tile:1,2", "colour:red"})
        EXPECT_FALSE(parse_selector(text)) << text;
    EXPECT_EQ(picking(" Layer: rocks, big ,flag:3"), (Selector{.layer = "rocks, big ", .flag = 3}));
    EXPECT_EQ(Passage::make(Map::blank({}, {100'000, 100'000})).error().code, "too-large");
}

TEST(Passage, OnlyRoomsAreWalkableAndEachMayHaveItsOwnGrid) {
    Map map = Map::blank({}, {6, 1});
    map.add_tileset(test_tiles());
    map.rooms = {{"a", {0, 0, 32, 16}, {0, 0, 2, 1}}, {"b", {64, 0, 32, 16}, {4, 0, 2, 1}}};
    CellLayer fine{.grid = {.cell = {8, 8}, .origin = {32, 0}}, .bounds = {4, 0, 4, 2}};
    fine.tiles.set({7, 1}, tile_for('#'));
    map.add_layer({.name = "fine", .content = fine, .rooms = {1}});
    EXPECT_EQ(open_cells(map), "..  .#");
    const Passage room = require(Passage::make(map, {.room = 1}));
    EXPECT_EQ(open_cells(room), "....\n...#");
    EXPECT_EQ(room.check_standing(room.origin() + Cell{3, 1}, "the goal").error().message,
              "the goal 3,1 is inside a wall or something else that blocks");
    EXPECT_EQ(require(Passage::make(map)).check_standing({2, 0}, "it").error().message, "it 2,0 is outside every room");
}

TEST(Passage, AnUpdateFollowsPaintingAndSparesOverruledNeighbours) {
    Map map = drawn("._..");
    Passage passage = require(Passage::make(map));
    passage.set({3, 0}, Ground::wall());
    map.layers[0].cells()->tiles.set({2, 0}, tile_for('#'));
    passage.update(map, {2, 0, 1, 1});
    EXPECT_EQ(open_cells(passage), "..##");
    EXPECT_EQ(passage.step_sides({1, 0}), side::left);
    passage.update(map, {3, 0, 1, 1});
    EXPECT_EQ(open_cells(passage), "..#.");
}

}  // namespace tw::nav_test
