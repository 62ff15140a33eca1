// Choosing how to filter and compress a picture, by trying samples of it.
#pragma once

#include "band_encoder.hpp"

namespace tw {

Packing choose_packing(const PngFormat& format, const PixelSource& source);

}  // namespace tw
