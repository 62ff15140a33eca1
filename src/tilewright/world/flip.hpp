// A tile's picture as a cell shows it.
#pragma once

#include <cstdint>

#include <tilewright/core/image.hpp>

namespace tw {

/// `flips` are a Tile's bits: the axes are swapped first, and then the picture is mirrored.
Image flipped(Image image, std::uint32_t flips);

}  // namespace tw
