// The tileset of automapping's special tiles, which Tiled carries inside itself.
#pragma once

#include <string_view>

#include <tilewright/world/tileset.hpp>

namespace tw::tiled {

/// As maps name it.
inline constexpr std::string_view built_in_path = ":/automap-tiles.tsx";

/// A tileset file in memory, with the same tiles and properties as Tiled's and with pictures of our own.
const File& built_in_tileset();

inline bool is_built_in(const Tileset& tileset) {
    // Only a tileset that is not on the disk makes the file worth building.
    return tileset.file && !tileset.file->disk_path() && *tileset.file == built_in_tileset();
}

}  // namespace tw::tiled
