// Writing Godot 4 scenes (.tscn) and TileSet resources (.tres).
#pragma once

#include <string>
#include <string_view>

#include <tilewright/formats/converted.hpp>
#include <tilewright/formats/save.hpp>
#include <tilewright/world/tileset.hpp>

namespace tw {

/// A scene for Godot 4.3 or later that holds its TileSets. Pictures inside the Godot project around `path` are named
/// where they lie, and all others go into the folder `<stem>-tiles`. Only `force` replaces a different scene.
[[nodiscard]] Result<Converted> write_godot_scene(const Map& map, const std::string& path,
                                                  const SaveOptions& options = {});

/// The tileset must be cut from one sheet, with no composed tiles. `image_path` leads from the resource to that sheet,
/// or starts with `res://`.
[[nodiscard]] Result<std::string> encode_godot_tileset(const Tileset& tileset, std::string_view image_path,
                                                       Losses& losses);

}  // namespace tw
