// A PNG made in memory by the tile-aware encoder.
#pragma once

#include <string>

#include <tilewright/codec/png_writer.hpp>
#include <tilewright/core/image.hpp>

namespace tw {

/// Much quicker than `encode_png`, and marked as Tilewright's own.
std::string sealed_png(const Image& image);
/// The same for colours or indexes, as `format` says, in rows with no gap between them.
std::string sealed_png(const void* pixels, const PngFormat& format);

}  // namespace tw
