// Where a tileset's tiles lie for Godot, which needs the frames of an animation side by side and used for nothing else.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "../export/sheet_files.hpp"

namespace tw::godot {

struct Atlas {
    std::string name;
    std::string texture;
    Size tile;
    int margin = 0;
    int spacing = 0;
    std::map<std::uint32_t, Cell> tiles;  ///< By their numbers in the tileset.
};

/// For a plain cut or a plain collection: its own sheets, and then new ones for the tiles that move.
std::vector<Atlas> atlases_of(const Tileset& tileset, exporting::SheetFiles& sheets);

/// In seconds, and never 0.
double seconds_of(const Animation::Frame& frame);

}  // namespace tw::godot
