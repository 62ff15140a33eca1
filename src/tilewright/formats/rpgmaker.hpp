// How RPG Maker VX and its successors lay out their sheets of autotiles.
#pragma once

#include <string_view>
#include <vector>

#include <tilewright/autotile/quarter_tiles.hpp>
#include <tilewright/core/time.hpp>

namespace tw::rpg {

inline constexpr Time water_frame_time = std::chrono::milliseconds(500);

struct AutotileSheet {
    struct Autotile {
        QuarterBlock block = QuarterBlock::floor;
        Cell origin;              ///< Of its first frame's block, in tiles.
        Cell step;                ///< From one frame's block to the next.
        std::vector<int> frames;  ///< In the order in which they are shown. Just 0 if it is still.
    };

    std::string_view name;
    Size tiles;
    std::vector<Autotile> autotiles;  ///< In the order of the editor's palette.
};

/// A1 to A4.
std::vector<AutotileSheet> autotile_sheets();

}  // namespace tw::rpg
