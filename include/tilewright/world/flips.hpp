#pragma once

#include <cstdint>

#include <tilewright/core/image.hpp>

namespace tw {

/// The picture as a tile with these `Tile::flips` shows it on a square grid.
Image with_flips(Image image, std::uint32_t flips);

}  // namespace tw
