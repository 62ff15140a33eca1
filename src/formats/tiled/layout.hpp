// Tiled's geometry: its grids, its canvas, and the space in which it stores objects.
#pragma once

#include <tilewright/core/transform.hpp>

#include "element.hpp"

namespace tw::tiled {

Grid read_grid(const Element& map);
/// Where Tiled puts the box of cell 0,0 in a map of so many rows.
Point tiled_origin(const Grid& grid, int rows);

/// From an object's x and y as they are stored to the map's pixels. The grid has its `tiled_origin`.
Affine object_projection(const Grid& grid);

inline bool in_reading_order(CellRect a, CellRect b) { return a.y != b.y ? a.y < b.y : a.x < b.x; }
template <class T>
bool holds_tiles(const CellStore<T>& cells, CellRect area) {
    std::vector<T> row(area.width);
    for (int y = area.y; y < area.bottom(); ++y)
        if (cells.read_row({area.x, y}, row) && std::ranges::any_of(row, [](T tile) { return tile != T{}; }))
            return true;
    return false;
}
/// The same cells as a record holds them.
CellStore<std::uint32_t> numbers_of(const CellStore<Tile>& tiles);
/// The blocks of `block_side` cells a side that are not empty, in reading order.
std::vector<CellRect> filled_blocks(const CellStore<Tile>& cells);

/// The picture that these cells fill.
Rect plain_canvas(const Grid& grid, CellRect cells);
/// The same with room for image layers and for the offsets of tile layers, as since Tiled 1.9.
Rect full_canvas(const Map& map);

/// Drops the noise that projecting a position and back leaves.
inline double tidy(double value) { return std::round(value * 1e6) / 1e6; }
inline Vec2 tidy(Vec2 v) { return {tidy(v.x), tidy(v.y)}; }

/// Refuses cells whose pixels would lie beyond the limit.
void check_reach(const Grid& grid, CellRect cells, const Place& place);

}  // namespace tw::tiled
