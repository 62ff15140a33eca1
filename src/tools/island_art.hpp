// The art that a new map gets when it is given none, drawn to fit any grid.
#pragma once

#include <tilewright/grid/grid.hpp>
#include <tilewright/world/tileset.hpp>

namespace tw::island {

/// The tiles of the two tilesets, in order. Grounds rise from the sea to the summit.
enum class Ground { deep_water, water, sand, grass, forest, rock, snow, count };
enum class Thing { tree, pine, boulder, house, flowers, campfire, count };

/// Each tile has exactly the shape of a cell.
Tileset ground_tileset(const Grid& grid);
Tileset things_tileset(const Grid& grid);

}  // namespace tw::island
