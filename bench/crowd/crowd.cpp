// A thousand walkers chase a hero through rooms of 16x16 cells, while one of the doors opens or shuts each second.
#include <algorithm>
#include <array>
#include <ctime>
#include <numeric>
#include <random>
#include <vector>

#include <fmt/format.h>

#include <tilewright/game/walker.hpp>
#include <tilewright/game/world.hpp>
#include <tilewright/nav/field.hpp>

namespace tw::bench {

namespace {

constexpr int room_side = 16;

bool is_on_wall(Cell cell) { return cell.x % room_side == 0 || cell.y % room_side == 0; }
bool is_doorway(Cell cell) { return is_on_wall(cell) && cell.x % room_side + cell.y % room_side == room_side / 2; }

World rooms(int side, std::vector<EntityId>& doors) {
    Map map = Map::blank({.cell = {16, 16}}, {side, side});
    Tileset tiles = Tileset::cut("tiles", Sheet::from_image("tiles", Image({32, 16})), {16, 16});
    tiles.traits = {{}, {.blocked = side::all}};
    map.add_tileset(std::move(tiles));
    std::vector rows(side, std::vector<std::uint32_t>(side));
    for (int y = 0; y < side; ++y)
        for (int x = 0; x < side; ++x) rows[y][x] = is_on_wall({x, y}) && !is_doorway({x, y}) ? 2 : 1;
    map.add_tile_layer("ground", rows);
    World world = require(World::make(std::move(map)));
    for (int y = 1; y < side; ++y)
        for (int x = 1; x < side; ++x)
            if (is_doorway({x, y})) doors.push_back(world.add({.box = world.box_of({x, y}).grown(-3)}));
    return world;
}

void chase(int side) {
    std::vector<EntityId> doors;
    World world = rooms(side, doors);
    std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): every run does the same work
    const auto any_open_cell = [&] {
        for (;;)
            if (const Cell cell{static_cast<int>(random() % side), static_cast<int>(random() % side)};
                !is_on_wall(cell))
                return cell;
    };
    Walker hero(world.passage(), any_open_cell());
    hero.speed = 7;
    std::vector<Walker> crowd;
    while (crowd.size() < 1000) crowd.emplace_back(world.passage(), any_open_cell());

    Pursuit flow;
    std::vector<double> times;
    std::size_t strides = 0;
    for (int step = 0; step < 1800; ++step) {
        // Processor time, so that other programs do not show in the worst step.
        const std::clock_t start = std::clock();
        if (step % 60 == 0) world.set_solid(doors[step / 120 * 7 % doors.size()], step % 120 == 0);
        if (!hero.is_moving() && hero.route().empty())
            if (const auto path = world.paths().find(hero.cell(), any_open_cell())) hero.follow(path->cells);
        hero.update({}, 1.0 / 60);
        flow.update(world.passage(), std::array{hero.cell()});
        for (Walker& walker : crowd) {
            if (const auto next = walker.is_moving() ? std::nullopt : flow.next(walker.cell()))
                walker.follow({&*next, 1});
            strides += walker.update({}, 1.0 / 60).arrived ? 1 : 0;
        }
        times.push_back(1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
    }
    std::ranges::sort(times);
    fmt::print(
        "{0}x{0} cells, {1} doors, {2} cells walked: {3:.3f} ms a step, {4:.3f} at the 99th percentile, {5:.3f} at "
        "worst\n",
        side, doors.size(), strides, std::reduce(times.begin(), times.end()) / static_cast<double>(times.size()),
        times[times.size() * 99 / 100], times.back());
}

}  // namespace

}  // namespace tw::bench

int main() {
    for (const int side : {64, 128, 256}) tw::bench::chase(side);
}
