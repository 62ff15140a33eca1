// Terrains whose tiles are chosen by masks over the cells around them. `MaskTiler` runs them.
//
//     const tw::MaskTerrain rock{.rules = {{"x0x-x1x-xxx", {top, mossy_top}}, {"xxx-x1x-xxx", {side}}},
//                                .interior = {{rim}, {core}}};
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <tilewright/core/geometry.hpp>

namespace tw {

/// 0 is air, and n is the nth terrain of a list.
using TerrainId = std::uint16_t;

inline constexpr int most_scan_cells = 256;
inline constexpr int most_interior_pools = 64;

struct MaskRule {
    /// One symbol for each cell of the scan, row by row: `1` connected, `0` not connected, `x` either, `y` anything
    /// but this terrain. Another letter names a filter. Dashes and spaces are skipped.
    std::string mask;
    std::vector<std::uint32_t> tiles;  ///< One is picked. A repeat raises its odds.
};

/// Passes the listed terrains, or all but them. 0 stands for air.
struct TerrainFilter {
    std::vector<TerrainId> terrains;
    bool inverted = false;
};

/// Its pools are numbered: one for each rule, then those of the interior.
struct MaskTerrain {
    Size scan{3, 3};              ///< Odd numbers.
    std::vector<MaskRule> rules;  ///< The first that matches wins. With none, the cell shows nothing.
    /// Used instead of the rules where the whole scan is connected. Each further pool also needs the four cells
    /// straight out, one step further, to be connected. If there are none, the rules decide there too.
    std::vector<std::vector<std::uint32_t>> interior;

    /// A neighbour is connected unless it is air or ignored. A terrain never ignores itself or its exceptions.
    bool ignores_all = false;
    std::vector<TerrainId> ignores;
    std::vector<TerrainId> exceptions;
    std::map<char, TerrainFilter> filters;  ///< A letter that has none passes everything.

    /// These two take the terrain's own id.
    bool connects(TerrainId self, TerrainId neighbour) const;
    bool passes(char symbol, TerrainId self, TerrainId neighbour) const;
    /// Where a mask's nth symbol looks, from the cell itself.
    Cell offset_of(std::size_t symbol) const;
};

/// A mask without its dashes and spaces, and with a dash between its rows.
std::string mask_symbols(std::string_view mask);
std::string dashed_mask(std::string_view symbols, int width);

/// The pool for a cell whose scan holds these terrains, row by row; the first of the interior if all are connected.
std::optional<std::size_t> pool_for_scan(const MaskTerrain& terrain, std::span<const TerrainId> scan);

/// A rectangle of terrains, row after row. A cell outside it counts as the nearest one inside.
struct TerrainGrid {
    CellRect area;
    std::span<const TerrainId> cells;

    TerrainId at(Cell cell) const {
        const int x = std::clamp(cell.x - area.x, 0, area.width - 1);
        return cells[static_cast<std::size_t>(std::clamp(cell.y - area.y, 0, area.height - 1)) * area.width + x];
    }
};

}  // namespace tw
