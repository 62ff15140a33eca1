#include <map>
#include <random>
#include <set>

#include <tilewright/grid/cell_store.hpp>
#include <tilewright/grid/hex.hpp>
#include <tilewright/grid/neighbours.hpp>

#include "support/support.hpp"

namespace tw::grid_test {

using testing::Contains;
using testing::ElementsAre;

namespace {

std::vector<Grid> every_grid() {
    std::vector<Grid> grids{{.cell = {16, 12}, .origin = {5, -3}},
                            {.kind = GridKind::isometric, .cell = {64, 32}, .origin = {96, 0}},
                            {.kind = GridKind::oblique, .cell = {32, 24}, .skew = {8, 0}},
                            {.kind = GridKind::oblique, .cell = {32, 24}, .skew = {-10, 6}}};
    for (const GridKind kind : {GridKind::staggered, GridKind::hexagonal})
        for (const Stagger stagger : {Stagger::rows, Stagger::columns})
            for (const Parity parity : {Parity::odd, Parity::even})
                grids.push_back(
                    {.kind = kind, .cell = {28, 32}, .stagger = stagger, .shifted = parity, .hex_side = 14});
    return grids;
}

/// Calls `check(grid, touching)` for each layout and both kinds of touching.
template <class Check>
void on_every_grid(Check check) {
    int number = 0;
    for (const Grid& grid : every_grid()) {
        SCOPED_TRACE("grid " + std::to_string(number++));
        for (const Touching touching : {Touching::sides, Touching::corners_too}) check(grid, touching);
    }
}

std::vector<Cell> cells_of(CellRect area) {
    std::vector<Cell> cells;
    for (int y = area.y; y < area.bottom(); ++y)
        for (int x = area.x; x < area.right(); ++x) cells.push_back({x, y});
    return cells;
}

std::map<Cell, int> breadth_first(const Grid& grid, Cell start, int depth, Touching touching) {
    std::map<Cell, int> steps{{start, 0}};
    std::vector<Cell> queue{start};
    for (std::size_t i = 0; i < queue.size() && steps[queue[i]] < depth; ++i)
        for (const Cell next : neighbours(grid, queue[i], touching))
            if (steps.emplace(next, steps[queue[i]] + 1).second) queue.push_back(next);
    return steps;
}

}  // namespace

TEST(Grid, PointsJustInsideAnOutlineLieInItsCell) {
    for (const Grid& grid : every_grid())
        for (const Cell cell : cells_of({-3, -3, 6, 6})) {
            const Vec2 middle = grid.center(cell);
            const std::vector<Vec2> corners = grid.outline(cell);
            ASSERT_EQ(grid.cell_at(middle), cell);
            for (std::size_t i = 0; i < corners.size(); ++i)
                for (const Vec2 edge : {corners[i], (corners[i] + corners[(i + 1) % corners.size()]) * 0.5}) {
                    ASSERT_EQ(grid.cell_at(middle + (edge - middle) * 0.99), cell);
                    ASSERT_NE(grid.cell_at(middle + (edge - middle) * 1.01), cell);
                }
        }
}

TEST(Grid, CentresLieInTheirCellsWithOddSizesToo) {
    for (Grid grid : every_grid()) {
        grid.cell = {27, 31};
        grid.hex_side = 12;
        for (const Cell cell : cells_of({-30, -30, 60, 60})) ASSERT_EQ(grid.cell_at(grid.center(cell)), cell);
    }
}

TEST(Grid, TheCanvasIsTheOneTiledDraws) {
    const CellRect cells{0, 0, 5, 4};
    EXPECT_EQ((Grid{.cell = {16, 12}}.canvas(cells)), (Rect{0, 0, 80, 48}));
    EXPECT_EQ((Grid{.kind = GridKind::isometric, .cell = {64, 32}, .origin = {96, 0}}.canvas(cells)),
              (Rect{0, 0, 288, 144}));
    EXPECT_EQ((Grid{.kind = GridKind::oblique, .cell = {16, 12}, .skew = {4, 0}}.canvas(cells)), (Rect{0, 0, 96, 48}));
    for (const Parity parity : {Parity::odd, Parity::even}) {
        Grid grid{.kind = GridKind::hexagonal, .cell = {28, 32}, .shifted = parity, .hex_side = 14};
        EXPECT_EQ(grid.canvas(cells), (Rect{0, 0, 5 * 28 + 14, 4 * 23 + 9}));
        EXPECT_EQ(grid.canvas({0, 0, 5, 1}).size(), (Size{5 * 28, 32}));
        grid.stagger = Stagger::columns;
        EXPECT_EQ(grid.canvas(cells), (Rect{0, 0, 5 * 21 + 7, 4 * 32 + 16}));
        grid.kind = GridKind::staggered;
        EXPECT_EQ(grid.canvas(cells), (Rect{0, 0, 5 * 14 + 14, 4 * 32 + 16}));
    }
}

TEST(Grid, CellsNearAnAreaIncludeEveryBoxThatTouchesIt) {
    std::mt19937 random(1);
    const auto below = [&](int end) { return static_cast<int>(random() % end); };
    for (const Grid& grid : every_grid())
        for (int round = 0; round < 10; ++round) {
            const Rect area{below(160) - 80, below(160) - 80, 1 + below(60), 1 + below(60)};
            const CellRect near = grid.cells_near(area);
            for (const Cell cell : cells_of({-14, -14, 28, 28}))
                ASSERT_TRUE(!grid.box(cell).overlaps(area) || near.contains(cell)) << cell << " at " << area;
        }
}

TEST(Hex, NegativeRowsAreShiftedLikePositiveOnes) {
    const Grid grid{.kind = GridKind::hexagonal};
    std::vector<int> distances;
    for (const Cell cell : {Cell{1, 1}, Cell{3, 3}, Cell{-1, -1}, Cell{1, -1}, Cell{-2, -3}})
        distances.push_back(distance(grid, {}, cell));
    EXPECT_THAT(distances, ElementsAre(2, 5, 1, 2, 3));
}

TEST(Hex, CoordinatesConvertBothWays) {
    for (const Grid& grid : every_grid())
        for (const Cell cell : cells_of({-4, -4, 8, 8})) {
            const Cube cube = to_cube(to_axial(grid, cell));
            EXPECT_EQ(cube.q + cube.r + cube.s, 0);
            EXPECT_EQ(to_cell(grid, to_axial(cube)), cell);
            EXPECT_EQ(from_lattice(grid, to_lattice(grid, cell)), cell);
        }
}

TEST(Neighbours, AreTheCellsThatShareCornersInThePicture) {
    on_every_grid([](const Grid& grid, Touching touching) {
        for (const Cell cell : cells_of({-2, -2, 3, 3})) {
            const std::vector<Vec2> corners = grid.outline(cell);
            std::vector<Cell> expected;
            for (const Cell other : cells_of(CellRect::at(cell, {1, 1}).grown(2))) {
                const auto shared = std::ranges::count_if(
                    grid.outline(other), [&](Vec2 corner) { return std::ranges::contains(corners, corner); });
                if (shared == 2 || (shared == 1 && touching == Touching::corners_too)) expected.push_back(other);
            }
            EXPECT_THAT(neighbours(grid, cell, touching).size(), expected.size());
            for (const Cell other : neighbours(grid, cell, touching)) EXPECT_THAT(expected, Contains(other));
        }
    });
}

TEST(Neighbours, DistancesRingsAndRangesAgreeWithBreadthFirstSearch) {
    on_every_grid([](const Grid& grid, Touching touching) {
        for (const Cell start : {Cell{0, 0}, Cell{-3, -1}, Cell{2, -5}}) {
            const std::map<Cell, int> steps = breadth_first(grid, start, 5, touching);
            for (const auto& [cell, count] : steps) ASSERT_EQ(distance(grid, start, cell, touching), count);
            const std::vector<Cell> within = range(grid, start, 5, touching);
            EXPECT_EQ(within.size(), steps.size());
            EXPECT_EQ(std::set(within.begin(), within.end()).size(), steps.size());
            for (const Cell cell : ring(grid, start, 3, touching)) EXPECT_EQ(steps.at(cell), 3);
        }
    });
}

TEST(Neighbours, ALineIsAShortestChainAndTheSameBackwards) {
    on_every_grid([](const Grid& grid, Touching touching) {
        const Cell from{-1, -3};
        for (const Cell to : cells_of({-7, -8, 13, 12})) {
            std::vector<Cell> cells = line(grid, from, to, touching);
            ASSERT_EQ(std::ssize(cells), distance(grid, from, to, touching) + 1);
            ASSERT_EQ(cells.front(), from);
            ASSERT_EQ(cells.back(), to);
            for (std::size_t i = 1; i < cells.size(); ++i)
                ASSERT_EQ(distance(grid, cells[i - 1], cells[i], touching), 1);
            std::ranges::reverse(cells);
            ASSERT_EQ(cells, line(grid, to, from, touching));
        }
    });
    EXPECT_THAT(line({}, {0, 0}, {4, 1}), ElementsAre(Cell{0, 0}, Cell{1, 0}, Cell{2, 1}, Cell{3, 1}, Cell{4, 1}));
}

TEST(Neighbours, RotationGoesClockwiseAndKeepsDistance) {
    on_every_grid([](const Grid& grid, Touching touching) {
        const Cell centre{-1, -3};
        const int whole = grid.kind == GridKind::hexagonal ? 6 : 4;
        for (const Cell cell : ring(grid, centre, 3, touching)) {
            const Cell turned = rotated(grid, cell, centre, 1);
            const Vec2 before = grid.center(cell) - grid.center(centre);
            const Vec2 after = grid.center(turned) - grid.center(centre);
            EXPECT_GT(before.x * after.y - before.y * after.x, 0);
            EXPECT_EQ(distance(grid, centre, turned, touching), 3);
            EXPECT_EQ(rotated(grid, turned, centre, -1), cell);
            EXPECT_EQ(rotated(grid, turned, centre, whole - 1), cell);
        }
    });
}

TEST(CellStore, BehavesLikeAMapOfCells) {
    std::mt19937 random(2);
    const auto anywhere = [&] {
        return Cell{static_cast<int>(random() % 140) - 70, static_cast<int>(random() % 80) - 40};
    };
    CellStore<int> store;
    std::map<Cell, int> model;
    for (int round = 0; round < 300; ++round) {
        std::vector<int> row(1 + random() % 70);
        std::ranges::generate(row, [&] { return static_cast<int>(random() % 3); });
        const Cell start = anywhere();
        store.write_row(start, row);
        for (int i = 0; i < std::ssize(row); ++i) model[start + Cell{i, 0}] = row[i];
        const Cell cell = anywhere();
        store.set(cell, model[cell] = round % 4);

        const Cell read = anywhere();
        store.read_row(read, row);
        for (int i = 0; i < std::ssize(row); ++i) ASSERT_EQ(row[i], (model[read + Cell{i, 0}]));
    }
    std::erase_if(model, [](const auto& entry) { return entry.second == 0; });
    std::map<Cell, int> visited;
    store.for_each([&](Cell cell, int value) { visited[cell] = value; });
    EXPECT_EQ(visited, model);
    CellRect bounds;
    for (const auto& entry : model) bounds = bounds.united(CellRect::at(entry.first, {1, 1}));
    EXPECT_EQ(store.used_bounds(), bounds);
    EXPECT_TRUE(store.extent().contains(bounds));
}

TEST(CellStore, ACopyKeepsItsCellsAndListsTheDifferences) {
    CellStore<int> store;
    store.set({-1, -1}, 7);
    const CellStore<int> copy = store;
    store.set({-1, -1}, 8);
    store.set({100, -40}, 9);
    EXPECT_EQ(copy.at({-1, -1}), 7);
    EXPECT_THAT(copy.differences(store), ElementsAre(Cell{100, -40}, Cell{-1, -1}));
    store.set({-1, -1}, 7);
    store.set({100, -40}, 0);
    EXPECT_TRUE(store == copy);
}

}  // namespace tw::grid_test
