// The three ways in which Tiled compresses cells.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "../text/base64.hpp"

namespace tw::tiled {

enum class Compression { none, zlib, gzip, zstd };

/// The most that so many bytes can unpack to, which bounds what a small file can make the reader allocate.
std::size_t most_unpacked(Compression compression, std::size_t packed_size);
/// False unless the bytes are sound and fill `out` exactly.
bool unpack(Compression compression, std::string_view packed, std::span<std::byte> out);
/// As Tiled itself would, so that the same cells give the same bytes, unless zlib would be slow over so many. `level`
/// is the map's `compressionlevel`.
std::string pack(Compression compression, std::string_view bytes, int level);

}  // namespace tw::tiled
