#include <random>
#include <set>

#include <tilewright/world/history.hpp>
#include <tilewright/world/wang_rules.hpp>

#include "support/support.hpp"

namespace tw::wang::tests {

namespace {

constexpr std::uint32_t grass = 1;
constexpr std::uint32_t water = 2;

/// Adds every way of giving these places one of two terrains; bit n of a tile's number is the nth place.
void add_all(WangSet& set, const std::vector<int>& places, std::uint8_t low, std::uint8_t high) {
    for (unsigned bits = 0; bits < 1U << places.size(); ++bits) {
        WangSet::Labels labels{};
        for (std::size_t i = 0; i < places.size(); ++i) labels[places[i]] = (bits >> i & 1) != 0 ? high : low;
        set.tiles.emplace(set.tiles.size(), labels);
    }
}

WangSet complete_set(WangSet::Kind kind) {
    WangSet set{"ground", kind, {{"grass"}, {"water"}}};
    add_all(set,
            kind == WangSet::Kind::corner ? std::vector{1, 3, 5, 7}
            : kind == WangSet::Kind::edge ? std::vector{0, 2, 4, 6}
                                          : std::vector{0, 1, 2, 3, 4, 5, 6, 7},
            1, 2);
    return set;
}

/// The 47 tiles of water on nothing.
WangSet blob_set() {
    WangSet set{"blob", WangSet::Kind::mixed, {{"water"}}};
    add_all(set, {0, 1, 2, 3, 4, 5, 6, 7}, 0, 1);
    std::erase_if(set.tiles, [](const auto& entry) {
        const WangSet::Labels& at = entry.second;
        return at[1] > at[0] * at[2] || at[3] > at[2] * at[4] || at[5] > at[4] * at[6] || at[7] > at[6] * at[0];
    });
    return set;
}

Map map_with(const WangSet& set, Size size, std::uint32_t fill, const Grid& grid = {},
             std::map<std::uint32_t, TileDetails> details = {}) {
    Map map = Map::blank(grid, size);
    map.add_tileset(Tileset{.cutting = {300, 1}, .details = std::move(details), .wang_sets = {set}});
    map.add_tile_layer("ground", std::vector(size.height, std::vector(size.width, fill)));
    return map;
}

void paint(Map& map, const std::vector<Cell>& cells, std::optional<std::uint32_t> terrain) {
    DirectWriter writer(map);
    require(wang_rules()->paint_terrain(writer, 1, cells, terrain));
}

std::vector<std::uint32_t> tiles_of(const Map& map) {
    std::vector<std::uint32_t> bits;
    for (int y = 0; y < map.cells.height; ++y)
        for (int x = 0; x < map.cells.width; ++x) bits.push_back(map.layers[0].cells()->tiles.at({x, y}).bits);
    return bits;
}

WangSet::Labels labels_at(const Map& map, Cell cell) {
    const Tile tile = map.layers[0].cells()->tiles.at(cell);
    return tile.empty() ? WangSet::Labels{} : map.tilesets[0].tileset->wang_sets[0].tiles.at(tile.id() - 1);
}

/// Edges whose two cells label them, or their ends, differently.
int seams(const Map& map) {
    int count = 0;
    for (int i = 0; i < map.cells.size().area(); ++i)
        for (const int edge : {2, 4}) {
            const Cell cell{i % map.cells.width, i / map.cells.width};
            const Cell other = wang_neighbor(map.grid, cell, edge);
            if (!map.cells.contains(other)) continue;
            for (const int turn : {-1, 0, 1})
                count += labels_at(map, cell)[edge + turn] != labels_at(map, other)[(edge + 4 - turn) % 8] ? 1 : 0;
        }
    return count;
}

std::vector<Cell> random_cells(int count, int side, std::mt19937& random) {
    std::vector<Cell> cells(count);
    for (Cell& cell : cells) cell = {static_cast<int>(random() % side), static_cast<int>(random() % side)};
    return cells;
}

/// Paints the same cells in one stroke and one by one in another order.
Map expect_any_order(const Map& start, std::uint32_t terrain, std::mt19937& random) {
    std::vector<Cell> cells = random_cells(14, start.cells.width, random);
    Map at_once = start;
    paint(at_once, cells, terrain);
    Map in_turn = start;
    std::ranges::shuffle(cells, random);
    for (const Cell cell : cells) paint(in_turn, {cell}, terrain);
    EXPECT_EQ(tiles_of(in_turn), tiles_of(at_once));
    EXPECT_NE(tiles_of(at_once), tiles_of(start));
    return at_once;
}

TEST(Wang, FourCornersInAnyOrderMakeAPond) {
    std::vector<Cell> corners{{1, 1}, {1, 2}, {2, 1}, {2, 2}};
    do {
        Map map = map_with(complete_set(WangSet::Kind::corner), {3, 3}, 1);
        DirectWriter writer(map);
        for (const Cell corner : corners) require(paint_wang_corners(writer, 1, {&corner, 1}, water));
        EXPECT_THAT(tiles_of(map), testing::ElementsAre(3, 7, 5, 4, 16, 13, 2, 10, 9));
    } while (std::ranges::next_permutation(corners).found);
}

TEST(Wang, TheManualsExampleDigsAPondThatCanBeUndone) {
    Map map = map_with(complete_set(WangSet::Kind::corner), {6, 6}, 1);
    map.layers[0].cells()->rules = wang_rules();
    const tw::Layer& ground = map.layers[0];
    const tw::Terrain pond = tw::rules_of(*ground.cells()).terrains(map, ground)[1];

    tw::History history(map);
    tw::Edit edit = history.begin("Dig a pond");
    if (edit.paint(ground.id, tw::Cell{4, 3}, tw::Ink::terrain(pond.id))) edit.commit();
    EXPECT_EQ(std::ranges::count(tiles_of(map), 1), 27);
    history.undo();
    EXPECT_THAT(tiles_of(map), testing::Each(1));
}

TEST(Wang, EveryKindOfSetJoinsUpOnEveryGridInAnyOrder) {
    std::mt19937 random(1);
    for (const Grid& grid : {Grid{}, Grid{.kind = GridKind::staggered},
                             Grid{.kind = GridKind::staggered, .stagger = Stagger::columns, .shifted = Parity::even}}) {
        for (const auto kind : {WangSet::Kind::corner, WangSet::Kind::edge, WangSet::Kind::mixed}) {
            WangSet set = complete_set(kind);
            set.tiles[299] = set.tiles.rbegin()->second;
            // With a tile for a lone cell missing, an edge set shows an end piece there, which no neighbour continues.
            const Map map = expect_any_order(map_with(set, {8, 8}, 1, grid), water, random);
            if (kind != WangSet::Kind::edge) {
                EXPECT_EQ(seams(map), 0);
            }
        }
        EXPECT_EQ(seams(expect_any_order(map_with(blob_set(), {8, 8}, 0, grid), 1, random)), 0);
    }
}

TEST(Wang, NeighboursOnStaggeredGridsTouchAsOnAnIsometricOne) {
    const Grid isometric{.kind = GridKind::isometric, .cell = {8, 4}};
    for (const Stagger stagger : {Stagger::rows, Stagger::columns})
        for (const Parity shifted : {Parity::odd, Parity::even})
            for (const Cell cell : {Cell{0, 0}, Cell{-3, 5}, Cell{2, -1}, Cell{1, 4}})
                for (int place = 0; place < 8; ++place) {
                    const Grid grid{
                        .kind = GridKind::staggered, .cell = {8, 4}, .stagger = stagger, .shifted = shifted};
                    EXPECT_EQ(grid.center(wang_neighbor(grid, cell, place)) - grid.center(cell),
                              isometric.center(wang_neighbor(isometric, {}, place)) - isometric.center({}));
                }
}

TEST(Wang, TerrainsWithoutATransitionGiveWayToThoseBetween) {
    WangSet set{"ground", WangSet::Kind::corner, {{"grass"}, {"water"}, {"sand"}}};
    add_all(set, {1, 3, 5, 7}, 1, 3);
    add_all(set, {1, 3, 5, 7}, 3, 2);
    Map map = map_with(set, {7, 7}, 1);
    paint(map, {{3, 3}}, water);
    EXPECT_EQ(labels_at(map, {2, 3}), (WangSet::Labels{0, 2, 0, 2, 0, 3, 0, 3}));
    EXPECT_EQ(labels_at(map, {1, 3}), (WangSet::Labels{0, 3, 0, 3, 0, 1, 0, 1}));
    std::mt19937 random(2);
    for (int i = 0; i < 3; ++i) EXPECT_EQ(seams(expect_any_order(map_with(set, {16, 16}, 1), water, random)), 0);
}

TEST(Wang, OrderDoesNotMatterWhereTheSetLacksATile) {
    WangSet set = complete_set(WangSet::Kind::corner);
    set.tiles.erase(5);
    set.tiles.erase(10);
    std::mt19937 random(3);
    for (int i = 0; i < 6; ++i) expect_any_order(map_with(set, {10, 10}, 1), water, random);
}

TEST(Wang, TurnedAndFlippedCopiesFillGapsOnlyIfAllowed) {
    WangSet set = complete_set(WangSet::Kind::corner);
    std::erase_if(set.tiles, [](const auto& entry) { return !std::set{0U, 1U, 3U, 15U}.contains(entry.first); });
    set.may_turn = true;
    Map map = map_with(set, {3, 3}, 1);
    paint(map, {{1, 1}}, water);
    constexpr std::uint32_t quarter = Tile::transpose | Tile::flip_x;
    constexpr std::uint32_t half = Tile::flip_x | Tile::flip_y;
    constexpr std::uint32_t three_quarters = Tile::transpose | Tile::flip_y;
    EXPECT_THAT(tiles_of(map), testing::ElementsAre(2 | quarter, 4 | quarter, 2 | half, 4, 16, 4 | half, 2,
                                                    4 | three_quarters, 2 | three_quarters));
    paint(map, {{1, 1}}, grass);
    EXPECT_THAT(tiles_of(map), testing::Each(1));

    set.may_turn = false;
    set.may_flip_x = true;
    map = map_with(set, {3, 3}, 1);
    paint(map, {{1, 1}}, water);
    EXPECT_EQ(tiles_of(map)[5], 4 | Tile::flip_x);
    for (const std::uint32_t bits : tiles_of(map)) EXPECT_EQ(bits & three_quarters, 0);
}

TEST(Wang, VariantsFollowTheirProbabilities) {
    WangSet set = complete_set(WangSet::Kind::corner);
    set.tiles[20] = set.tiles[21] = set.tiles[15];
    Map map = map_with(set, {30, 30}, 0, {}, {{20, {.probability = 0.25}}, {21, {.probability = 0}}});
    std::vector<Cell> all(900);
    for (int i = 0; i < 900; ++i) all[i] = {i % 30, i / 30};
    paint(map, all, water);
    EXPECT_NEAR(std::ranges::count(tiles_of(map), 21), 180, 40);
    EXPECT_EQ(std::ranges::count(tiles_of(map), 22), 0);
}

TEST(Wang, LeavesEmptyAndForeignNeighboursAloneWithoutTransitionsToThem) {
    Map map = map_with(complete_set(WangSet::Kind::corner), {3, 1}, 0);
    map.layers[0].cells()->tiles.set({2, 0}, {200});
    paint(map, {{1, 0}}, water);
    EXPECT_THAT(tiles_of(map), testing::ElementsAre(0, 16, 200));
    paint(map, {{1, 0}, {2, 0}}, std::nullopt);
    EXPECT_THAT(tiles_of(map), testing::Each(0));
}

TEST(Wang, ErasingPartOfABlobClosesItsEdge) {
    Map map = map_with(blob_set(), {5, 3}, 0);
    Map smaller = map;
    paint(map, {{1, 1}, {2, 1}, {3, 1}}, 1);
    paint(map, {{3, 1}}, std::nullopt);
    paint(smaller, {{1, 1}, {2, 1}}, 1);
    EXPECT_EQ(tiles_of(map), tiles_of(smaller));
    EXPECT_EQ(labels_at(map, {2, 1}), (WangSet::Labels{0, 0, 0, 0, 0, 0, 1, 0}));
}

TEST(Wang, ARoadJoinsAlongItsStrokeOnly) {
    Map map = map_with(complete_set(WangSet::Kind::edge), {5, 3}, 1);
    for (const int x : {1, 3, 2}) paint(map, {{x, 1}}, water);
    EXPECT_EQ(labels_at(map, {2, 1}), (WangSet::Labels{1, 0, 2, 0, 1, 0, 2, 0}));
    EXPECT_EQ(seams(map), 0);
}

TEST(Wang, AStrokeReadsOnlyTheCellsAroundIt) {
    const Map map = map_with(complete_set(WangSet::Kind::corner), {1, 1}, 1);
    const WangTable table = wang_table(map.tilesets[0], map.tilesets[0].tileset->wang_sets[0], GridKind::square);
    CellRect read;
    const Cell cell{100'000, -100'000};
    const auto changes = paint_wang(table, {}, {.cells = {&cell, 1}, .terrain = water}, [&](Cell at) {
        read = read.united(CellRect::at(at, {1, 1}));
        return WangCell{WangCell::Kind::labelled, {0, 1, 0, 1, 0, 1, 0, 1}};
    });
    EXPECT_EQ(changes.size(), 9);
    EXPECT_EQ(read, CellRect::at(cell, {1, 1}).grown(2));
}

TEST(Wang, ListsPicksAndExplainsTerrains) {
    Map map = map_with(complete_set(WangSet::Kind::corner), {1, 1}, 8);
    const std::vector<Terrain> terrains = wang_rules()->terrains(map, map.layers[0]);
    ASSERT_EQ(terrains.size(), 2);
    EXPECT_EQ(terrains[1].name, "water");
    EXPECT_EQ(terrains[1].sample, Tile{16});
    EXPECT_EQ(wang_rules()->terrain_at(map, map.layers[0], {}), terrains[1].id);
    EXPECT_THAT(wang_rules()->explain(map, map.layers[0], {}), testing::HasSubstr("water, water, water"));
    DirectWriter writer(map);
    EXPECT_FALSE(wang_rules()->paint_terrain(writer, 1, {}, 3));
}

}  // namespace

}  // namespace tw::wang::tests
