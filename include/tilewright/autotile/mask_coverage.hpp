// What a terrain's masks leave out and where they collide, found by reasoning over the masks, not by trying grids.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include <tilewright/autotile/mask_rules.hpp>

namespace tw {

struct MaskCoverage {
    /// An earlier rule takes some cells that a later one would get without it.
    struct Overlap {
        std::size_t winner = 0;
        std::size_t loser = 0;
    };

    /// Masks of `0`, `1` and `x`, without dashes, that together hold every neighbourhood that no rule matches.
    /// Each fixes the cell's four sides. Where `y` or a filter makes the gap, a mask also holds some covered ones.
    std::vector<std::string> uncovered;
    std::vector<std::size_t> dead_rules;  ///< Those that can never win.
    std::vector<Overlap> overlaps;
    /// False if there were too many gaps to list, or the masks were too tangled to follow to the end.
    bool exhaustive = true;
};

/// For a valid terrain among `terrain_count` of them. Only rules of equal `ranks` are searched for overlaps.
MaskCoverage mask_coverage(const MaskTerrain& terrain, TerrainId self, std::size_t terrain_count,
                           std::span<const int> ranks = {});

}  // namespace tw
