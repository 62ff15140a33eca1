#include <algorithm>
#include <random>
#include <set>

#include <tilewright/autotile/mask_coverage.hpp>
#include <tilewright/autotile/mask_tiler.hpp>

#include "support/support.hpp"

namespace tw::mask_test {

namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using Tiles = std::vector<std::uint32_t>;
using Rooms = std::optional<std::span<const CellRect>>;

class Dice {
public:
    explicit Dice(unsigned seed) : random_(seed) {}
    int below(int count) { return static_cast<int>(random_() % count); }
    TerrainId id(int last) { return static_cast<TerrainId>(below(last + 1)); }

private:
    std::mt19937 random_;
};

MaskTerrain random_terrain(Dice& dice, int count, bool fancy, std::uint32_t& next_tile) {
    const auto tiles = [&] {
        Tiles pool(1 + dice.below(5));
        for (std::uint32_t& tile : pool) tile = next_tile++;
        return pool;
    };
    MaskTerrain terrain{.ignores_all = dice.below(3) == 0};
    if (fancy) terrain.scan = {1 + 2 * dice.below(3), 1 + 2 * dice.below(3)};
    if (dice.below(2) == 0) terrain.ignores = {dice.id(count), dice.id(count)};
    if (dice.below(3) == 0) terrain.exceptions = {dice.id(count)};
    terrain.filters['a'] = {{dice.id(count), dice.id(count)}, dice.below(2) == 0};
    const std::string_view symbols = fancy ? "xxxxxxxx1110ya" : "xxxxx1110";
    for (int rule = dice.below(14); rule > 0; --rule) {
        std::string mask(terrain.scan.area(), 'x');
        for (char& symbol : mask) symbol = symbols[dice.below(static_cast<int>(symbols.size()))];
        terrain.rules.push_back({mask, tiles()});
    }
    for (int depth = dice.below(fancy ? 5 : 3); depth > 0; --depth) terrain.interior.push_back(tiles());
    return terrain;
}

// The oracle shares no code with the tiler.

bool plainly_connects(const MaskTerrain& terrain, TerrainId self, TerrainId other) {
    const bool ignored = terrain.ignores_all || std::ranges::contains(terrain.ignores, other);
    return other != 0 && (other == self || !ignored || std::ranges::contains(terrain.exceptions, other));
}

bool plainly_passes(const MaskTerrain& terrain, char symbol, TerrainId self, TerrainId other) {
    const bool solid = plainly_connects(terrain, self, other);
    switch (symbol) {
        case '0': return !solid;
        case '1': return solid;
        case 'y': return other != self;
        case 'a':
            return (std::ranges::contains(terrain.filters.at('a').terrains, other)) != terrain.filters.at('a').inverted;
        default: return true;
    }
}

Tiles plain_first_match(const std::vector<MaskTerrain>& terrains, const TerrainGrid& grid, Cell cell, Rooms rooms) {
    const TerrainId self = grid.at(cell);
    if (self == 0) return {};
    const MaskTerrain& terrain = terrains[self - 1];
    const Cell half{terrain.scan.width / 2, terrain.scan.height / 2};
    std::vector<TerrainId> scan;
    for (int y = -half.y; y <= half.y; ++y)
        for (int x = -half.x; x <= half.x; ++x) scan.push_back(grid.at(cell + Cell{x, y}));

    if (!terrain.interior.empty() &&
        std::ranges::all_of(scan, [&](TerrainId id) { return plainly_connects(terrain, self, id); })) {
        const auto joined = [&](Cell offset) {
            const auto holds = [&](CellRect room) { return room.contains(cell) && room.contains(cell + offset); };
            return plainly_connects(terrain, self, grid.at(cell + offset)) ||
                   (rooms && std::ranges::none_of(*rooms, holds));
        };
        int depth = 1;
        while (depth < std::ssize(terrain.interior) && joined({half.x + depth, 0}) && joined({-half.x - depth, 0}) &&
               joined({0, half.y + depth}) && joined({0, -half.y - depth}))
            ++depth;
        return terrain.interior[depth - 1];
    }
    for (const MaskRule& rule : terrain.rules)
        if (std::ranges::equal(rule.mask, scan,
                               [&](char symbol, TerrainId id) { return plainly_passes(terrain, symbol, self, id); }))
            return rule.tiles;
    return {};
}

void compare_with_oracle(unsigned seed) {
    Dice dice(seed);
    // Forty terrains are more than the tables can tell apart.
    const int count = seed % 4 == 0 ? 40 : 1 + dice.below(4);
    std::uint32_t next_tile = 1;
    std::vector<MaskTerrain> terrains(count);
    for (MaskTerrain& terrain : terrains)
        terrain = random_terrain(dice, count, seed % 3 == 0 && dice.below(2) == 0, next_tile);
    const MaskTiler tiler = require(MaskTiler::compile(terrains));

    const CellRect area{dice.below(20) - 10, dice.below(20) - 10, 1 + dice.below(75), 1 + dice.below(30)};
    std::vector<TerrainId> cells(area.size().area());
    const int noise = 2 + dice.below(30);
    for (TerrainId& cell : cells) cell = dice.below(noise) == 0 || count == 40 ? dice.id(count) : 1;
    const TerrainGrid grid{area, cells};
    const std::vector<CellRect> halves{{area.x, area.y, 9, 40}, {area.x + 9, area.y + 2, 70, 11}};
    const Rooms rooms = seed % 2 == 0 ? Rooms(halves) : std::nullopt;

    const CellRect part{area.x + dice.below(5) - 3, area.y + dice.below(5) - 3, area.width + 2, area.height + 1};
    std::vector<Pool> pools(part.size().area());
    Tiles tiles(pools.size());
    tiler.choose_pools(grid, part, pools, rooms);
    tiler.choose_variants(pools, part, seed, tiles);
    for (int i = 0; i < std::ssize(pools); ++i) {
        const Cell cell = part.origin() + Cell{i % part.width, i / part.width};
        const Tiles expected = plain_first_match(terrains, grid, cell, rooms);
        ASSERT_TRUE(std::ranges::equal(tiler.tiles_of(pools[i]), expected)) << "seed " << seed << ", cell " << cell;
        ASSERT_EQ(tiles[i], tiler.variant(pools[i], cell, seed));
        ASSERT_TRUE(expected.empty() ? tiles[i] == 0 : std::ranges::contains(expected, tiles[i]));
    }
}

TEST(MaskTiler, AgreesWithAPlainFirstMatchLoopOnEachVectorTarget) {
    for (unsigned seed = 0; seed < 60; ++seed) compare_with_oracle(seed);
}

TEST(MaskTiler, TilesAGridFromCodeAlone) {
    const MaskTerrain rock{.rules = {{"x0x-x1x-xxx", {1}}, {"xxx-x1x-xxx", {2}}}, .interior = {{3}, {4}}};
    const std::vector<TerrainId> cells{0, 1, 1, 1, 1, 9};
    Tiles tiles(cells.size());
    require(MaskTiler::compile({rock})).tile({{0, 0, 1, 6}, cells}, 0, tiles);
    EXPECT_THAT(tiles, ElementsAre(0, 1, 3, 3, 2, 0));
}

TEST(MaskTiler, TheManualsExampleRuns) {
    const tw::MaskTerrain rock{
        .rules = {{"x0x-x1x-xxx", {1, 1, 2}},  // air above: tile 1, or now and then 2
                  {"xxx-x1x-xxx", {3}}},       // any other edge
        .interior = {{4}, {5}},                // the rim, then the core
    };
    const auto tiler = tw::MaskTiler::compile({rock});  // rock is terrain 1

    const std::vector<tw::TerrainId> cells{0, 0, 0, 0, 1, 1, 0, 1, 1};
    std::vector<std::uint32_t> tiles(cells.size());
    tiler->tile({.area = {0, 0, 3, 3}, .cells = cells}, /*seed=*/7, tiles);
    EXPECT_THAT(tiles, ElementsAre(0, 0, 0, 0, testing::AnyOf(1, 2), testing::AnyOf(1, 2), 0, 3, 4));
}

TEST(MaskTiler, RepeatsRaiseTheOddsAndSeedsChangeThePicks) {
    const MaskTiler tiler = require(MaskTiler::compile({{.interior = {{1, 1, 1, 2}}}}));
    const std::vector<TerrainId> cells(10'000, 1);
    Tiles first(cells.size());
    Tiles second(cells.size());
    tiler.tile({{0, 0, 100, 100}, cells}, 1, first);
    tiler.tile({{0, 0, 100, 100}, cells}, 2, second);
    EXPECT_NEAR(static_cast<double>(std::ranges::count(first, 2U)), 2500, 150);
    EXPECT_NE(first, second);
}

TEST(MaskTiler, RefusesRulesThatMakeNoSense) {
    EXPECT_EQ(MaskTiler::compile({{.rules = {{"x1x", {1}}}}}).error().code, "bad-mask");
    EXPECT_EQ(MaskTiler::compile({{.scan = {4, 3}}}).error().code, "bad-scan-size");
    EXPECT_EQ(MaskTiler::compile({{.interior = {Tiles(5000, 1)}}}).error().code, "too-large");
}

TEST(MaskCoverage, FindsTheOneGapInALargeScan) {
    // Each rule takes the scans whose first air is at one cell; the rule for the last cell is left out.
    MaskTerrain terrain{.scan = {7, 7}, .interior = {{1}}};
    for (int cell = 0; cell < 48; ++cell)
        if (cell != 24) terrain.rules.push_back({std::string(cell, '1') + '0' + std::string(48 - cell, 'x'), {1}});
    const MaskCoverage coverage = mask_coverage(terrain, 1, 1);
    EXPECT_THAT(coverage.uncovered, ElementsAre(std::string(48, '1') + 'x'));
    EXPECT_THAT(coverage.dead_rules, IsEmpty());
    EXPECT_TRUE(coverage.exhaustive);
}

TEST(MaskCoverage, AgreesWithTryingEveryNeighbourhood) {
    for (unsigned seed = 0; seed < 24; ++seed) {
        Dice dice(seed);
        std::uint32_t next_tile = 1;
        MaskTerrain terrain = random_terrain(dice, 2, false, next_tile);
        if (seed % 2 == 0)
            for (MaskRule& rule : terrain.rules) rule.mask[dice.below(9)] = dice.below(2) == 0 ? 'y' : 'a';
        const MaskCoverage coverage = mask_coverage(terrain, 1, 2);
        std::set<std::size_t> winners;
        std::vector<TerrainId> scan(9, 1);
        for (int number = 0; number < 6561; ++number) {
            for (int i = 0, rest = number; i < 8; ++i, rest /= 3) scan[i < 4 ? i : i + 1] = rest % 3;
            const auto pool = pool_for_scan(terrain, scan);
            const bool offered = std::ranges::any_of(coverage.uncovered, [&](const std::string& mask) {
                return std::ranges::equal(mask, scan,
                                          [&](char symbol, TerrainId id) { return terrain.passes(symbol, 1, id); });
            });
            if (pool) winners.insert(*pool);
            ASSERT_TRUE(pool || offered || !coverage.exhaustive) << "seed " << seed;
            ASSERT_FALSE(seed % 2 == 1 && offered && pool && *pool < terrain.rules.size()) << "seed " << seed;
        }
        for (std::size_t rule = 0; rule < terrain.rules.size(); ++rule)
            EXPECT_EQ(!std::ranges::contains(coverage.dead_rules, rule), winners.contains(rule)) << "seed " << seed;
    }
}

}  // namespace

}  // namespace tw::mask_test
