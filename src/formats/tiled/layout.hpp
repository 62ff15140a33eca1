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
bool holds_tiles(const CellStore<Tile>& cells, CellRect area);
/// The blocks of `block_side` cells a side that are not empty, in reading order.
std::vector<CellRect> filled_blocks(const CellStore<Tile>& cells);

/// The picture that these cells fill.
Rect plain_canvas(const Grid& grid, CellRect cells);
/// The same with room for image layers and for the offsets of tile layers, as since Tiled 1.9.
Rect full_canvas(const Map& map);

/// Refuses cells whose pixels would lie beyond the limit.
void check_reach(const Grid& grid, CellRect cells, const Place& place);

}  // namespace tw::tiled
