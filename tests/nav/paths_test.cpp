#include <atomic>
#include <cstdlib>
#include <map>
#include <numbers>
#include <random>
#include <set>
#include <thread>

#include <tilewright/nav/field.hpp>
#include <tilewright/nav/pathfinder.hpp>

#include "maps.hpp"

namespace tw::nav_test {

namespace {

std::atomic<std::size_t> allocations = 0;

/// The neighbours that can be stepped to, with what each step costs.
std::vector<std::pair<Cell, double>> moves_from(const Passage& passage, Cell cell) {
    std::vector<std::pair<Cell, double>> moves;
    const Neighbours around = neighbours(passage.grid(), cell, passage.touching());
    for (std::size_t way = 0; way < around.size(); ++way)
        if (passage.steps(cell) >> way & 1)
            moves.emplace_back(
                passage.wrapped(around[way]),
                passage.at(around[way]).cost * (around.size() == 8 && way >= 4 ? std::numbers::sqrt2 : 1));
    return moves;
}

std::map<Cell, double> plain_dijkstra(const Passage& passage, Cell from) {
    std::map<Cell, double> costs;
    std::set<std::pair<double, Cell>> queue;
    if (passage.at(from).is_open()) queue.emplace(0, from);
    while (!queue.empty()) {
        const auto [cost, cell] = queue.extract(queue.begin()).value();
        if (!costs.emplace(cell, cost).second) continue;
        for (const auto& [next, step] : moves_from(passage, cell))
            if (!costs.contains(next)) queue.emplace(cost + step, next);
    }
    return costs;
}

/// Infinite if it makes a step that is not allowed.
double cost_of(const Passage& passage, const std::vector<Cell>& cells) {
    double cost = 0;
    for (std::size_t i = 1; i < cells.size(); ++i) {
        double step = no_limit;
        for (const auto& [next, price] : moves_from(passage, cells[i - 1]))
            if (next == cells[i]) step = std::min(step, price);
        cost += step;
    }
    return cost;
}

struct Setting {
    std::string name;
    Grid grid;
    Diagonals diagonals = Diagonals::none;
    std::string_view clutter = "#";
    bool wraps = false;
};

std::ostream& operator<<(std::ostream& out, const Setting& setting) { return out << setting.name; }

class Paths : public testing::TestWithParam<Setting> {
protected:
    int below(int end) { return static_cast<int>(random() % end); }
    Cell anywhere(const Map& map) { return map.cells.origin() + Cell{below(map.cells.width), below(map.cells.height)}; }
    Tile clutter() { return tile_for(GetParam().clutter[random() % GetParam().clutter.size()]); }

    /// Wider than a block of regions and a word of bits, and partly at negative coordinates.
    Map scattered(int round) {
        Map map = Map::blank(GetParam().grid, {});
        map.cells = round % 2 ? CellRect{-5, -3, 70, 9} : CellRect{0, -41, 10, 67};
        if (round % 3 == 2) map.cells = {1, 1, 34, 26};
        map.movement.wraps_x = map.movement.wraps_y = GetParam().wraps;
        map.add_tileset(test_tiles());
        CellStore<Tile>& tiles = map.add_tile_layer("ground").cells()->tiles;
        for (int patch = 5 + below(90); patch > 0; --patch) {
            const CellRect area = CellRect::at(anywhere(map), {1 + below(2 + round % 3), 1 + below(2)});
            tiles.write(area, std::vector(area.size().area(), clutter()));
        }
        return map;
    }

    void expect_optimal(const Map& map, const Pathfinder& finder) {
        const Cell from = anywhere(map);
        const std::map<Cell, double> best = plain_dijkstra(finder.passage(), from);
        for (int query = 0; query < 25; ++query) {
            const Cell to = query == 0 ? from : anywhere(map);
            const std::optional<Path> path = finder.find(from, to);
            ASSERT_EQ(path.has_value(), best.contains(to)) << from << " to " << to;
            if (!path) continue;
            ASSERT_NEAR(path->length, best.at(to), 1e-5) << from << " to " << to << '\n'
                                                         << open_cells(finder.passage());
            ASSERT_NEAR(cost_of(finder.passage(), path->cells), path->length, 1e-5);
            ASSERT_EQ(std::pair(path->cells.front(), path->cells.back()), std::pair(from, to));
        }
    }

    std::mt19937 random{static_cast<unsigned>(testing::GTEST_FLAG(random_seed))};
};

constexpr Grid pointy_hexes{.kind = GridKind::hexagonal, .hex_side = 8};
constexpr Grid flat_hexes{
    .kind = GridKind::hexagonal, .stagger = Stagger::columns, .shifted = Parity::even, .hex_side = 8};

INSTANTIATE_TEST_SUITE_P(
    On, Paths,
    testing::Values(Setting{"FourWays"}, Setting{"EightWays", {}, Diagonals::no_corner_cutting},
                    Setting{"CutCorners", {}, Diagonals::past_one_corner}, Setting{"Squeezing", {}, Diagonals::always},
                    Setting{"Weights", {}, Diagonals::no_corner_cutting, "#~"},
                    Setting{"OneWaySteps", {}, Diagonals::past_one_corner, "#~]v-_/"},
                    Setting{"Looping", {}, Diagonals::no_corner_cutting, "##~v", true},
                    Setting{"Isometric", {.kind = GridKind::isometric}, Diagonals::no_corner_cutting},
                    Setting{"Staggered", {.kind = GridKind::staggered}, Diagonals::no_corner_cutting, "#~"},
                    Setting{"PointyHexes", pointy_hexes}, Setting{"FlatHexes", flat_hexes, Diagonals::none, "#~v"}),
    testing::PrintToStringParamName());

TEST_P(Paths, AreOptimalWithAndWithoutPreparation) {
    for (int round = 0; round < 3; ++round) {
        const Map map = scattered(round);
        Pathfinder finder = require(Pathfinder::make(map, {.diagonals = GetParam().diagonals}));
        expect_optimal(map, finder);
        finder.prepare();
        EXPECT_TRUE(finder.is_prepared());
        for (int start = 0; start < 2; ++start) expect_optimal(map, finder);
    }
}

TEST_P(Paths, StayOptimalAsCellsChange) {
    Map map = scattered(below(6));
    const PassageOptions options{.diagonals = GetParam().diagonals};
    Pathfinder finder = require(Pathfinder::make(map, options));
    finder.prepare();
    for (int round = 0; round < 4; ++round) {
        for (int change = 0; change < 12; ++change) {
            const Cell cell = anywhere(map);
            map.layers[0].cells()->tiles.set(cell,
                                             round == 0 ? clutter() : tile_for(round == 3 ? '~' : "#."[below(2)]));
            finder.update(map, CellRect::at(cell, {1, 1}));
        }
        expect_optimal(map, finder);
    }
    const Passage fresh = require(Passage::make(map, options));
    const Regions regions(fresh);
    for (Cell cell = map.cells.origin(); cell.y < map.cells.bottom(); ++cell.y)
        for (cell.x = map.cells.x; cell.x < map.cells.right(); ++cell.x) {
            ASSERT_EQ(finder.passage().steps(cell), fresh.steps(cell)) << cell;
            ASSERT_EQ(finder.regions().at(cell), regions.at(cell)) << cell;
        }
}

TEST_P(Paths, FieldsHoldTheSameCosts) {
    const Map map = scattered(2);
    const Passage passage = require(Passage::make(map, {.diagonals = GetParam().diagonals}));
    const Cell from = anywhere(map);
    std::map<Cell, double> best = plain_dijkstra(passage, from);
    std::erase_if(best, [](const auto& entry) { return entry.second > 12 + 1e-9; });
    const Field range = reach(passage, from, 12);
    ASSERT_EQ(range.cells().size(), best.size());
    for (const auto& [cell, cost] : best) ASSERT_NEAR(cost_of(passage, range.route(cell)), cost, 1e-5);
    if (best.empty()) return;

    Field flow;
    const Cell goal = range.cells().back();
    flow.flow_to(passage, {&goal, 1});
    EXPECT_NEAR(flow.distance(from).value(), best.at(goal), 1e-5);
    EXPECT_NEAR(cost_of(passage, flow.route(from)), best.at(goal), 1e-5);
    EXPECT_EQ(flow.next(goal), std::nullopt);
}

TEST(Pursuit, TurnsTheNearestCellsFirstAndFollowsADoor) {
    Passage passage = require(Passage::make(drawn("......")));
    Pursuit pursuit(2);
    const auto arrows_after_update = [&](Cell goal) {
        pursuit.update(passage, {&goal, 1});
        std::string arrows;
        for (Cell cell; cell.x < 6; ++cell.x) {
            const int toward = pursuit.next(cell).value_or(cell).x - cell.x;
            arrows += "<.>"[toward + 1];
        }
        return arrows;
    };
    for (const std::string_view arrows : {".<....", ".<<<..", ".<<<<<", ".<<<<<"})
        EXPECT_EQ(arrows_after_update({0, 0}), arrows);
    for (const std::string_view arrows : {".<<<>.", ".<>>>.", ">>>>>."}) EXPECT_EQ(arrows_after_update({5, 0}), arrows);
    passage.set({2, 0}, Ground::wall());
    for (const std::string_view arrows : {">>>>>.", "...>>."}) EXPECT_EQ(arrows_after_update({5, 0}), arrows);
    passage = require(Passage::make(drawn("......\n......")));
    EXPECT_EQ(arrows_after_update({0, 1}), "......");
}

TEST(Pathfinder, FindsTheCheapestPathAmongCostsThatAreAlmostEqualOrFarApart) {
    std::mt19937 random(testing::GTEST_FLAG(random_seed));
    for (const double spread : {1.001, 1e6}) {
        Pathfinder finder =
            require(Pathfinder::make(Map::blank({}, {40, 40}), {.diagonals = Diagonals::no_corner_cutting}));
        for (Cell cell; cell.y < 40; ++cell.y)
            for (cell.x = 0; cell.x < 40; ++cell.x)
                finder.set(
                    cell, Ground::floor(static_cast<float>(std::pow(spread, static_cast<double>(random() % 16) / 16))));
        finder.prepare();
        const std::map<Cell, double> best = plain_dijkstra(finder.passage(), {});
        for (int x = 0; x < 40; x += 3) EXPECT_NEAR(finder.find({}, {x, 39})->length / best.at({x, 39}), 1, 1e-8);
    }
}

TEST(Regions, CountThePartsThatWallsCutOff) {
    Pathfinder finder = require(Pathfinder::make(drawn("..#..\n..#.#\n..##.")));
    EXPECT_EQ(finder.regions().count(), 3);
    EXPECT_EQ(finder.regions().at({2, 0}), 0);
    EXPECT_FALSE(finder.regions().joined({0, 0}, {3, 0}));
    finder.set({2, 0}, Ground::floor());
    EXPECT_EQ(finder.regions().count(), 2);
    EXPECT_TRUE(finder.regions().joined({0, 0}, {3, 0}));
}

TEST(Pathfinder, PreparationSurvivesADoorThatClosesAndOpensAgain) {
    Pathfinder finder =
        require(Pathfinder::make(drawn(".....\n.###.\n....."), {.diagonals = Diagonals::no_corner_cutting}));
    finder.prepare();
    finder.set({2, 0}, Ground::wall());
    EXPECT_TRUE(finder.is_prepared());
    EXPECT_EQ(finder.find({0, 0}, {4, 0})->length, 8);
    finder.set({2, 1}, Ground::floor());
    EXPECT_FALSE(finder.is_prepared());
    finder.set({2, 1}, Ground::wall());
    finder.set({2, 0}, Ground::floor());
    EXPECT_TRUE(finder.is_prepared());
    EXPECT_EQ(finder.find({0, 0}, {4, 0})->length, 4);
}

TEST(Pathfinder, AWarmQueryAllocatesNothing) {
    for (const std::string_view lines : {"..#...\n..#.#.\n....#.", "..#...\n..#~#.\n....#."})
        for (const bool prepared : {false, true}) {
            Pathfinder finder = require(Pathfinder::make(drawn(lines), {.diagonals = Diagonals::no_corner_cutting}));
            if (prepared) finder.prepare();
            Path path;
            Field field;
            const auto count = [&] {
                const std::size_t before = allocations;
                finder.find({0, 0}, {5, 2}, path);
                field.spread_from(finder.passage(), path.cells, 2);
                return allocations - before;
            };
            EXPECT_GT(count() + count(), 0);
            EXPECT_EQ(count(), 0);
        }
}

TEST(Pathfinder, ThreadsShareOne) {
    const Pathfinder finder = require(Pathfinder::make(drawn("..#...\n..#.#.\n....#.")));
    std::atomic<int> right = 0;
    std::array<std::thread, 4> threads;
    for (std::thread& thread : threads)
        thread = std::thread([&] {
            for (int i = 0; i < 200; ++i) right += finder.find({0, 0}, {5, 2})->length == 11 ? 1 : 0;
        });
    for (std::thread& thread : threads) thread.join();
    EXPECT_EQ(right, 800);
}

TEST(Pathfinder, MapsWithNowhereToStandHaveNoPaths) {
    for (const Map& map : {Map::blank({}, {}), drawn("#")})
        for (const Diagonals diagonals : {Diagonals::none, Diagonals::no_corner_cutting}) {
            Pathfinder finder = require(Pathfinder::make(map, {.diagonals = diagonals}));
            finder.prepare();
            EXPECT_FALSE(finder.find({0, 0}, {0, 0}));
            EXPECT_FALSE(finder.find({-9, 4}, {1 << 27, 0}));
        }
}

}  // namespace

}  // namespace tw::nav_test

[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    ++tw::nav_test::allocations;
    return std::malloc(size);
}
[[gnu::noinline]] void* operator new(std::size_t size) {
    if (void* block = operator new(size, std::nothrow)) return block;
    throw std::bad_alloc();
}
[[gnu::noinline]] void operator delete(void* block) noexcept { std::free(block); }
[[gnu::noinline]] void operator delete(void* block, std::size_t /*size*/) noexcept { std::free(block); }
