// A tile at half its size, as a vector loop.
#pragma once

#include "tile_encoder.hpp"

namespace tw::site {

/// Writes into a quarter of another tile.
void halve(const TilePixels& pixels, Pixel* quarter);

}  // namespace tw::site
