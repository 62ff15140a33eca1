// What `check` looks for in rule files and maps.
#pragma once

#include <span>

#include <tilewright/formats/celeste/mod.hpp>

#include "decorations.hpp"

namespace tw::celeste {

/// All but the file's `errors`, by line. There is a sheet for each tileset.
Findings check_rules(const RuleFile& file, std::span<const SheetPtr> sheets);

/// Undefined ids, invisible walls and cells that stop the game: one finding for each room and cause.
Findings check_cells(const TerrainLayer& rules, const Map& map, const std::string& file);
/// The element tree, the rooms and what the metadata names.
Findings check_structure(const MapTree& tree, std::span<const Level> levels, const Layout& layout,
                         const Chapter& chapter, const File& file);

/// The start, the rooms' names and places, spawns, berries and tile types.
Findings check_rooms(const Element& root, std::span<const Level> levels, const Characters& solids,
                     const TerrainSet& terrains, const std::string& file);

struct ModNeeds {
    File mod;
    std::optional<File> manifest;
    bool has_game = false;  ///< Whether the game's own art was at hand.
    std::vector<MissingDecal> missing_decals;
};
/// The manifest, the helpers that it leaves out, and the decals that nothing has.
Findings check_needs(const Element& root, const ModNeeds& needs, const std::string& file);

/// A mask's rows as a picture, side by side with the line that would cover it.
std::string offer_for(std::string_view symbols, Size scan);

}  // namespace tw::celeste
