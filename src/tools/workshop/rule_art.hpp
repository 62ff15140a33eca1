// Terrain art from Celeste rules, and the rules for a layout.
#pragma once

#include <span>

#include <tilewright/formats/celeste/rule_file.hpp>

#include "layout.hpp"

namespace tw::workshop {

inline constexpr Size celeste_tile{celeste::tile_side, celeste::tile_side};
/// From a mod's folder.
inline constexpr std::string_view celeste_sheets = "Graphics/Atlases/Gameplay/tilesets";

/// What a cell with these neighbours, all of its own id, chooses from; deep inside, if it is enclosed. Further cells
/// of a larger scan count as the nearest of the neighbours. Null if no rule matches.
const celeste::TilePool* pool_for(const celeste::TilesetRules& rules, Around around);
/// A cell beyond the sheet wraps, as in the game.
Image celeste_picture(const Image& sheet, Cell cell);

/// Outlines that no rule covers are left out.
TerrainArt art_from_rules(const celeste::TilesetRules& rules, const Image& sheet, Losses& losses);

/// Whether the tileset's own rules are the layout's, with nothing more that a copy would inherit.
bool has_layout(const celeste::TilesetRules& rules, const Layout& layout);

struct TilesetElement {
    char32_t id = 0;
    std::string path;
    std::optional<char32_t> copy;
    std::optional<int> sound;
    const Layout* layout = nullptr;  ///< Its own rules, if it has any.
};

/// A rule file with these appended. `name` is for messages.
std::string with_tilesets(std::string bytes, const std::string& name, const std::vector<TilesetElement>& elements);
/// A whole file. Lönn loads nothing from one with a single tileset, so that becomes a template and a copy of it.
std::string rule_file_text(std::vector<TilesetElement>& elements);

/// The first character that is not taken, and that the game's own tilesets do not use.
char32_t free_id(std::u32string_view taken);

}  // namespace tw::workshop
