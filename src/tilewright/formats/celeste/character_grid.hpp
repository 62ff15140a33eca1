// Text with one character for each cell, which is how a Celeste room holds its tiles.
#pragma once

#include <string>
#include <vector>

#include <tilewright/formats/celeste/rule_file.hpp>
#include <tilewright/formats/converted.hpp>
#include <tilewright/world/map.hpp>

namespace tw::celeste {

/// Any cell layer as a character grid; an empty cell is `0`. A tile's character is, in this order: its `terrain`
/// property or that of its tileset; the id in `rules` whose path or name is that of its Wang terrain, sheet or
/// tileset; or else a free character for each Wang terrain or tileset.
[[nodiscard]] Result<std::string> write_character_grid(const Map& map, LayerId layer, Losses& losses,
                                                       const RuleFile* rules = nullptr);

}  // namespace tw::celeste
