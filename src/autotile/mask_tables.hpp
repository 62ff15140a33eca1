// What MaskTiler compiles its terrains to.
#pragma once

#include <bitset>
#include <vector>

#include "mask_kernels.hpp"

namespace tw::masks {

using ScanBits = std::bitset<most_scan_cells>;

/// Fills the table of a terrain that a table cannot hold. Its cells are then matched one at a time.
inline constexpr Pool untabled{~0U};

struct BitRule {
    struct Letter {
        std::uint8_t cell;
        char symbol;
    };
    ScanBits fixed;  ///< Where the mask has `0` or `1`.
    ScanBits ones;
    std::vector<Letter> letters;
};

struct CompiledTerrain {
    std::vector<BitRule> rules;
    std::vector<Pool> pools;
};

}  // namespace tw::masks

namespace tw {

struct MaskTiler::Tables {
    std::vector<MaskTerrain> terrains;
    std::vector<masks::CompiledTerrain> compiled;
    std::vector<std::uint32_t> tiles;  ///< All pools, end to end. An empty one, and no pool, each hold a 0.
    std::vector<Pool> entries;         ///< A table for air, then one for each terrain.
    std::vector<masks::TerrainBits> own_kinds;
    std::vector<masks::TerrainBits> joins;
    bool all_tabled = true;
    int reach = 1;
};

}  // namespace tw
