// Writing a Godot 4 TileSet resource (.tres), with Wang sets as its terrain sets.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <tilewright/world/tileset.hpp>

namespace tw {

struct GodotTileSet {
    std::string text;
    std::vector<std::string> losses;  ///< What the resource does not hold, a line each.
};

/// The tileset must be cut from one sheet, with no composed tiles. `image_path` leads from the resource to that sheet,
/// or starts with `res://`.
[[nodiscard]] Result<GodotTileSet> encode_godot_tileset(const Tileset& tileset, std::string_view image_path);

}  // namespace tw
