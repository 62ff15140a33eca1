#include "workloads.hpp"

#include <functional>
#include <random>

#include <tilewright/formats/loader.hpp>

namespace tw::bench {

namespace {

constexpr int map_side = 512;

enum Terrain : std::uint32_t { plain = 1, wall, forest, marsh };

Workload generated(std::string name, Family family, GridKind kind, const std::function<Terrain(Cell)>& terrain_at) {
    Workload made{std::move(name), family, Map::blank({.kind = kind, .hex_side = 8}, {map_side, map_side})};
    made.map.movement.diagonals = true;
    made.options.blocks = {{.tile = std::to_string(wall)}};
    made.options.costs = {{{.tile = std::to_string(forest)}, 2}, {{.tile = std::to_string(marsh)}, 5}};
    CellStore<Tile>& tiles = made.map.add_tile_layer("ground").cells()->tiles;
    for (Cell cell; cell.y < map_side; ++cell.y)
        for (cell.x = 0; cell.x < map_side; ++cell.x) tiles.set(cell, {terrain_at(cell)});
    return made;
}

/// From 0 to 1, the same for the same cell and seed.
double scatter(Cell cell, std::uint32_t seed) {
    std::uint32_t bits = (cell.x + 1024U * cell.y + seed * 0x632be5abU) * 0x9e3779b1U;
    for (int round = 0; round < 2; ++round) bits = (bits ^ bits >> 15) * 0x85ebca6bU;
    return (bits >> 8) / static_cast<double>(1 << 24);
}

/// Rolling heights from 0 to 1.
double hills(Cell cell, std::uint32_t seed) {
    const auto octave = [&](int size) {
        const Cell corner{cell.x / size, cell.y / size};
        const auto along = [&](int down) {
            return std::lerp(scatter(corner + Cell{0, down}, seed + size), scatter(corner + Cell{1, down}, seed + size),
                             1.0 * (cell.x % size) / size);
        };
        return std::lerp(along(0), along(1), 1.0 * (cell.y % size) / size);
    };
    return 0.7 * octave(32) + 0.3 * octave(9);
}

Terrain caves(Cell cell) { return hills(cell, 1) > 0.57 ? wall : plain; }

Terrain country(Cell cell) {
    const double growth = hills(cell, 2);
    if (hills(cell, 1) > 0.66) return wall;
    return growth > 0.62 ? marsh : (growth > 0.48 ? forest : plain);
}

/// Rooms of 15x15 cells, with a door in most walls.
Terrain rooms(Cell cell) {
    const Cell room{cell.x / 16, cell.y / 16};
    const Cell within = cell - room * 16;
    if (within.x != 0 && within.y != 0) return plain;
    const int door = 1 + static_cast<int>(scatter(room, within.x == 0 ? 3 : 4) * 19);
    return within.x + within.y == door ? plain : wall;
}

/// Corridors 8 cells wide, dug by a walk that backs up at dead ends.
std::function<Terrain(Cell)> maze() {
    constexpr int pitch = 9;
    constexpr CellRect junctions{0, 0, map_side / pitch, map_side / pitch};
    CellStore<int> dug;  // In half steps: junctions lie on even cells, and the walls between them on odd ones.
    std::mt19937 random(5);
    dug.set({}, 1);
    for (std::vector<Cell> trail{Cell{}}; !trail.empty();) {
        std::vector<Cell> fresh;
        for (const Cell next : neighbours({}, trail.back()))
            if (junctions.contains(next) && dug.at(next * 2) == 0) fresh.push_back(next);
        if (fresh.empty()) {
            trail.pop_back();
            continue;
        }
        const Cell next = fresh[random() % fresh.size()];
        dug.set(trail.back() + next, 1);
        dug.set(next * 2, 1);
        trail.push_back(next);
    }
    return [dug](Cell cell) {
        const auto half_step = [](int at) { return at / pitch * 2 + (at % pitch == pitch - 1 ? 1 : 0); };
        return dug.at({half_step(cell.x), half_step(cell.y)}) != 0 ? plain : wall;
    };
}

}  // namespace

std::vector<Workload> moving_ai_workloads(const std::string& folder) {
    std::vector<Workload> all;
    for (const File& file : require(File::open(folder)).children()) {
        const std::optional<File> scenarios = file.parent().find(file.name() + ".scen");
        if (!scenarios) continue;
        all.push_back({file.stem(),
                       file.name().starts_with("random") ? Family::random : Family::structured,
                       require(Loader().open(file))->map(),
                       {},
                       require(load_scenarios(*scenarios))});
    }
    if (all.empty()) refuse("usage", {folder}, "this folder holds no NAME.map with a NAME.map.scen beside it");
    return all;
}

std::vector<Workload> generated_square_workloads() {
    return {generated("caves", Family::structured, GridKind::square, caves),
            generated("rooms", Family::structured, GridKind::square, rooms),
            generated("maze", Family::structured, GridKind::square, maze()),
            generated("random", Family::random, GridKind::square,
                      [](Cell cell) { return scatter(cell, 6) < 0.2 ? wall : plain; })};
}

std::vector<Workload> weighted_and_hex_workloads() {
    return {generated("weighted", Family::weighted, GridKind::square, country),
            generated("hex", Family::hexagonal, GridKind::hexagonal, caves),
            generated("weighted hex", Family::hexagonal, GridKind::hexagonal, country)};
}

}  // namespace tw::bench
