// Autotiling a random grid, variants included, beside a memcpy of as many tiles. One thread.
#include <cstring>
#include <random>

#include <tilewright/autotile/mask_tiler.hpp>

#include "timing.hpp"

namespace tw::bench::autotile {

namespace {

constexpr int side = 4096;
constexpr std::uint32_t seed = 7;

/// The usual 47 cases, with four variants of each.
MaskTerrain blob_terrain(std::uint32_t& next_tile) {
    const auto variants = [&] { return std::vector{next_tile++, next_tile++, next_tile++, next_tile++}; };
    MaskTerrain terrain{.interior = {variants(), variants()}};
    for (unsigned bits = 0; bits < 511; ++bits) {
        std::string mask;
        for (int i = 0; i < 9; ++i) mask += (bits >> i & 1) != 0 ? '1' : '0';
        for (const int corner : {0, 2, 6, 8})
            if (mask[corner / 3 * 3 + 1] == '0' || mask[3 + corner % 3] == '0') mask[corner] = 'x';
        if (mask[4] == '1' && !std::ranges::contains(terrain.rules, mask, &MaskRule::mask))
            terrain.rules.push_back({mask, variants()});
    }
    return terrain;
}

/// Holds a sample of the cells against a first-match loop.
bool agrees(const MaskTiler& tiler, const TerrainGrid& grid, std::span<const std::uint32_t> tiles) {
    for (std::size_t i = 0; i < tiles.size(); i += 997) {
        const Cell cell{static_cast<int>(i % side), static_cast<int>(i / side)};
        const TerrainId self = grid.at(cell);
        if (self == 0) {
            if (tiles[i] != 0) return false;
            continue;
        }
        const MaskTerrain& terrain = tiler.terrains()[self - 1];
        std::vector<TerrainId> scan(9);
        for (std::size_t k = 0; k < scan.size(); ++k) scan[k] = grid.at(cell + terrain.offset_of(k));
        std::size_t number = *pool_for_scan(terrain, scan);
        const auto joined = [&](int dx, int dy) { return terrain.connects(self, grid.at(cell + Cell{dx, dy})); };
        if (number == terrain.rules.size() && joined(-2, 0) && joined(2, 0) && joined(0, -2) && joined(0, 2)) ++number;
        if (tiles[i] != tiler.variant(tiler.pool(self, number), cell, seed)) return false;
    }
    return true;
}

void random_grid(benchmark::State& state) {
    const auto count = static_cast<TerrainId>(state.range(0));
    std::uint32_t next_tile = 1;
    std::vector<MaskTerrain> terrains(count);
    for (MaskTerrain& terrain : terrains) terrain = blob_terrain(next_tile);
    // About as choosy as the game's own tilesets.
    for (std::size_t i = 3; i < terrains.size(); i += 10) {
        terrains[i].ignores_all = true;
        terrains[i - 1].ignores = {1};
    }
    const MaskTiler tiler = require(MaskTiler::compile(terrains));

    std::mt19937 random(seed);
    std::vector<TerrainId> cells(std::size_t{side} * side);
    for (TerrainId& cell : cells) cell = random() % 10 < 6 ? 1 + random() % count : 0;
    const TerrainGrid grid{{0, 0, side, side}, cells};
    std::vector<std::uint32_t> tiles(cells.size());
    std::vector<std::uint32_t> copy(cells.size());

    for ([[maybe_unused]] auto turn : state) {
        const auto best = best_milliseconds(
            {[&] { tiler.tile(grid, seed, tiles); }, [&] { std::memcpy(copy.data(), tiles.data(), tiles.size() * 4); }},
            5, 3);
        state.SetIterationTime(best[0] / 1000);
        state.counters["memcpy_ms"] = best[1];
        state.counters["times_memcpy"] = best[0] / best[1];
        state.counters["million_cells_per_s"] = static_cast<double>(cells.size()) / best[0] / 1000;
    }
    if (!agrees(tiler, grid, copy)) state.SkipWithError("the tiles differ from those of a first-match loop");
}

BENCHMARK(random_grid)
    ->ArgName("terrains")
    ->Arg(1)
    ->Arg(4)
    ->Arg(24)
    ->Iterations(1)
    ->UseManualTime()
    ->Unit(benchmark::kMillisecond);

}  // namespace

}  // namespace tw::bench::autotile

BENCHMARK_MAIN();
