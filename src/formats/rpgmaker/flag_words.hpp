// Tile flags and sets of tiles, to words and from them.
#pragma once

#include "tileset_record.hpp"

namespace tw::rpg {

/// Such as "blocked left+up, ladder, no boat/ship".
std::string in_words(const Traits& traits);
/// A line for each meaning that occurs on the sheets in use, naming its tiles.
Properties tiles_by_meaning(const TilesetRecord& record);

/// The ids that `8`, `8-15`, `A2:3`, `A2:0-7` or `B` stands for. Refuses anything else.
std::vector<std::uint32_t> tiles_named(const TilesetRecord& record, std::string_view text);
/// All the shapes of an autotile; a plain tile alone.
std::vector<std::uint32_t> family_of(Engine engine, std::uint32_t tile);

}  // namespace tw::rpg
